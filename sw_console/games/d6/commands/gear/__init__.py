"""The commands for items, trade and the compendium."""
