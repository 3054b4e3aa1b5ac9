"""Seats: what each controls and may know, and what the GM has arranged for them."""
