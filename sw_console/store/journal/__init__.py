"""The journal on disk: the save, the undo and the recorded log in one file."""
