"""Pasting a stat block, and the preview of what was read."""
