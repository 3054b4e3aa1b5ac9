"""The scenario editor: the console's drawing mode."""
