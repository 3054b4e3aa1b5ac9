"""What the scenario editor needs of the game."""
