"""The GM's tools: figures, modifiers, hazards, the map and what is prepared on it."""
