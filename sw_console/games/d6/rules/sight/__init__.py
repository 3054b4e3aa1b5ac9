"""What each side sees and knows."""
