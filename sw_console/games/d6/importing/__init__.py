"""Stat blocks and maps from elsewhere."""
