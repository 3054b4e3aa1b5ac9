"""Shots, melee, grenades and reactions."""
