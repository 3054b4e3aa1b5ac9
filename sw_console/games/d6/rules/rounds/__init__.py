"""Initiative, turns, actions and what ends a round or a scene."""
