"""Squares: 0,0 is the north-west, x runs east and y south."""

from typing import NamedTuple

FARTHEST = 1_000_000
"""No coordinate that a user gives may be larger, either way."""


class Square(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x},{self.y}"

    def moved(self, east: int, south: int) -> "Square":
        return Square(self.x + east, self.y + south)
