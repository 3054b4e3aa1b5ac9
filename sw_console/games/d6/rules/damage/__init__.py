"""Damage, wounds, healing and repairs."""
