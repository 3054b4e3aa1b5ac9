"""Ships from scene to scene."""
