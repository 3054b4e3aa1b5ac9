"""Characters from scene to scene."""
