"""A game that is played on a map: its models, its presenter, and their drawing as text."""
