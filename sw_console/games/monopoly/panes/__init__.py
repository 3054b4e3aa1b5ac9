"""The screen: the ring, the players, the hand and the keys."""
