"""A game that is played on a ring of spaces: its models, its presenter, and their drawing as text."""
