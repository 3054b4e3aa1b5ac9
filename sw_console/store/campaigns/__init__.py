"""The saves folder: finding, copying, verifying and archiving campaigns."""
