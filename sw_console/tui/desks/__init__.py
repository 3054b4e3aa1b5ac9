"""The panes that draw a game: its map or board, its tracker and its pages."""
