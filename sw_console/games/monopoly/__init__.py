"""Monopoly Star Wars, in teams."""
