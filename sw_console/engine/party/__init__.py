"""The campaign's records: who is in the party, where each figure is, and how it gets from scene to scene."""
