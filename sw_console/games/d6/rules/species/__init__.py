"""The abilities of a species that change numbers (pp281-309)."""
