"""Trafalgar: ships of the line, in the wind."""
