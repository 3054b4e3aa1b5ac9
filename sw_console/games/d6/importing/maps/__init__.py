"""Maps from other programs, as scenarios."""
