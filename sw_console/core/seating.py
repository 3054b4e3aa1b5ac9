"""What the GM has arranged for the seats, as stored with the campaign."""

from attrs import frozen

PHRASES: dict[str, str] = {}
"""For the events of `tableside`."""


@frozen
class Seating:
    pass
