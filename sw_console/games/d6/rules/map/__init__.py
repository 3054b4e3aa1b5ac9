"""Distances, arcs, walls, cover and doors."""
