"""The screen. It knows no game: each gives it a Desk."""
