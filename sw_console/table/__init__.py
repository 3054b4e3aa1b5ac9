"""The Table that runs a campaign, with its bots, its host and the commands of every game."""
