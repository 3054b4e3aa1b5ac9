"""Sums that show their working: a pool of dice, a difficulty, and a roll of one against the other."""

from typing import Any, NamedTuple

from sw_console.games.d6.rules.dice.odds import chance
from sw_console.games.d6.state.codes import NO_DICE, PIPS, Code, of_pips
from sw_console.games.d6.state.enums import Use


class Part(NamedTuple):
    """One named term of a sum: dice, plain points, or both."""

    label: str
    """In English: it is translated when it is shown."""
    dice: Code = NO_DICE
    points: int = 0
    is_cover: bool = False
    """Whether it is what cover adds to a difficulty. A shot that misses by no more than this hits the cover (§8)."""


class Pool(NamedTuple):
    """A sum of named parts, which is a roll's dice or a difficulty."""

    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, *parts: Part) -> "Pool":
        """Return a pool of the parts that add something. The first is always kept, since it names the roll."""
        kept = [*parts[:1]]
        for part in parts[1:]:
            if part.dice.pips or part.points:
                kept.append(part)
        return cls(tuple(kept))

    def plus(self, *parts: Part) -> "Pool":
        """Return the pool with these parts added."""
        return Pool.of(*self.parts, *parts)

    @property
    def code(self) -> Code:
        pips = 0
        for part in self.parts:
            pips += part.dice.pips
        return of_pips(pips)

    @property
    def points(self) -> int:
        points = 0
        for part in self.parts:
            points += part.points
        return points

    def __str__(self) -> str:
        return self.code.in_full() if self.code.pips > 0 else "0D"

    def stored(self) -> dict[str, Any]:
        """Return the pool as the log stores it."""
        return {"parts": [[str(part.label), str(part.dice), part.points] for part in self.parts]}


class Check(NamedTuple):
    """A pool, and what it must meet. Dice in the difficulty are rolled and added to it."""

    pool: Pool
    against: Pool | None = None
    use: Use = Use.SKILL
    untrained: int = 0
    """What lacking the skill adds to any difficulty that it is given (p77)."""

    @property
    def difficulty(self) -> int:
        """Return the difficulty's points, without any dice that are still to be rolled."""
        return self.against.points if self.against else 0

    def harder(self, *parts: Part) -> "Check":
        """Return the check with these parts added to its difficulty."""
        return self.with_difficulty((self.against or Pool()).plus(*parts))

    def with_difficulty(self, against: Pool) -> "Check":
        """Return the check against another difficulty."""
        return Check(self.pool, against, self.use, self.untrained)

    def odds(self, drop: bool, dodge: Pool | None = None) -> float:
        """Return the chance of success. With `dodge`, that roll replaces the difficulty's first part (§6)."""
        if not (code := self.pool.code).dice:
            return 0.0
        parts = self.against.parts if self.against else ()
        if dodge:
            parts = (Part("", dodge.code, dodge.points), *parts[1:])
        points, rolled = -self.pool.points, []
        for part in parts:
            points += part.points
            if part.dice.pips >= PIPS:
                rolled.append(part.dice)
        return chance(code, points, tuple(rolled), drop)


class Roll(NamedTuple):
    """A pool that has been rolled, with its faces."""

    pool: Pool
    total: int
    wild: tuple[int, ...] = ()
    """The wild die and its re-rolls. With no wild die and no others, the total came from real dice."""
    dice: tuple[int, ...] = ()
    dropped: bool = False
    bought: tuple[int, ...] = ()
    """What each Character Point added."""
    complication: str = ""
    """Whose wild 1 the GM is to hear of, once the roll has been told."""
    roller: str = ""
    """The id of the figure whose own dice these are."""

    def total_alone(self) -> "Roll":
        """Return the roll without its working or its faces, which would tell how many dice there were."""
        return Roll(Pool(), self.total)

    def stored(self) -> dict[str, Any]:
        """Return the roll as the log stores it."""
        faces = {"wild": self.wild, "dice": self.dice, "dropped": self.dropped, "bought": self.bought}
        return self.pool.stored() | {"total": self.total} | {key: value for key, value in faces.items() if value}
