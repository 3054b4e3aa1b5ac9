"""A terminal console for running tabletop campaigns."""
