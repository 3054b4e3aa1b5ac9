"""The screen. It knows no game: it draws each one's presenter, or its own Desk."""
