"""What is made from a journal: replays, recaps and recordings."""
