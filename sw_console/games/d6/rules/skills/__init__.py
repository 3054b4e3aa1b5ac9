"""What the book says of a skill's roll: its difficulties, its modifiers and the meaning of its result."""
