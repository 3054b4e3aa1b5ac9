"""The fourth step: each field of a block is read by the type of its value."""
