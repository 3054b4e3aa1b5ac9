"""The frozen state of a match, and what is in the box."""
