"""Crews, shields, tractor beams and hyperspace."""
