"""The console: the log, the command line, the menus and the layout around a game's panes."""
