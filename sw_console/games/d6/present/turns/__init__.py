"""A turn on screen: aiming a move or a shot, the turn's page, the tracker and the suggested action."""
