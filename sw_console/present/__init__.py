"""Presenters: a game describes what a seat sees as plain models, and each front end draws them."""
