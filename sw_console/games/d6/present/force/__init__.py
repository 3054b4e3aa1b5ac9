"""Using and learning Force powers."""
