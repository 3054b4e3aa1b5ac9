"""Replaying a campaign on screen, and recording it."""
