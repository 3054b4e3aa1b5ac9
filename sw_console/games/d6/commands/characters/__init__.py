"""The commands that make, improve and carry over characters."""
