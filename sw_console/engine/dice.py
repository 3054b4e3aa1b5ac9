"""A die is a hash of the seed, the roller and that roller's count."""

from hashlib import blake2b

from attrs import field, frozen

SIDES = 6
MOST_QUEUED = 1000


@frozen
class Queued:
    """A real die's face, or a whole roll's total."""

    value: int
    total: bool = False

    def __str__(self) -> str:
        return f"={self.value}" if self.total else str(self.value)


@frozen
class Dice:
    """The stored state of the dice: the seed, how often each stream was drawn on, and the real dice that wait."""

    seed: int | None = None
    """None in every view: with it, a seat could foretell the rolls."""
    counts: dict[str, int] = field(factory=dict)
    queue: tuple[Queued, ...] = ()


def draw(seed: int | None, stream: str, count: int) -> int:
    """Return the count-th 64-bit number of a stream."""
    return int.from_bytes(blake2b(f"{seed}\n{stream}\n{count}".encode(), digest_size=8).digest(), "big")
