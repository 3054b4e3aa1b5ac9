"""The terminal's screens. Only this package imports Textual."""
