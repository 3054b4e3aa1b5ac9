"""The notebook in the terminal: its search, the editor of a page, and the pane of preparation."""
