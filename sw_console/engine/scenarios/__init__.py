"""What a game provides to have its scenarios read, edited and imported."""
