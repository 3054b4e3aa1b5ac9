"""Star Wars D6 on a map."""
