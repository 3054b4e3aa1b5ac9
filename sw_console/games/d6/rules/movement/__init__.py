"""Paths, speeds and moves."""
