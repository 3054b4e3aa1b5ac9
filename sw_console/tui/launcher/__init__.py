"""The first screen: go on with a campaign, or set up a scenario."""
