"""The figures of a battle as the map shows them: their labels, their styles, and who stands where."""

from collections import Counter
from functools import cached_property

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.geometry import Box, box, size
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Condition
from sw_console.games.d6.state.labels import map_labels
from sw_console.present.map_text import extent_cells
from sw_console.present.maps import HIDDEN, HURT, Cell, MapFigure
from sw_console.present.palette import side_style
from sw_console.present.text import Span, width_of

_NAMES_MEASURED = 60
_OPEN_GROUND = ". ,:_"
"""The ground that a figure's number may cover."""


def side_style_of(battle: Battle, figure: Figure) -> str:
    return side_style(battle.sides.index(figure.side)) if figure.side in battle.sides else "warn bold"


def _takes_part(battle: Battle, figure: Figure) -> bool:
    """Return whether it is in the fight, or is a contact, which may be."""
    return battle.in_fight(figure) or figure.blur is not None


def style_of(battle: Battle, figure: Figure) -> str:
    return side_style_of(battle, figure) if _takes_part(battle, figure) else "dim"


def newsworthy(before: Battle, after: Battle) -> list[Figure]:
    """Return those who have moved, dodged, been hurt or come into sight."""

    def has_news(was: Figure | None, now: Figure) -> bool:
        if was is None:
            return True
        dodged = was.doings.dodge is None and now.doings.dodge is not None
        return was is not now and (dodged or was.at != now.at or was.harm != now.harm)

    return [each for each in after.everyone if has_news(before.figures.get(each.id), each)]


class Placement:
    """Where the figures of one position are, and what each is labelled."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.labels = map_labels(battle)
        self._counts = Counter(label[0] for label in self.labels.values())
        self.examples: dict[str, Figure] = {}
        """The first figure with each letter."""
        for figure in battle.everyone:
            if not figure.aboard:
                self.examples.setdefault(self.labels[figure.id][0], figure)
        self.present = [each for each in battle.everyone if battle.on_map(each)] if battle.board.mapped else []
        self.standing: dict[Square, list[Figure]] = {}
        """Whoever acts comes first on a square, and then those who are in the fight."""
        for figure in self.present:
            self.standing.setdefault(figure.at, []).append(figure)
        for stack in self.standing.values():
            if len(stack) > 1:
                stack.sort(key=lambda each: (each.id != battle.turn, not battle.in_fight(each)))
        large = (each for each in self.present if not each.blur and size(battle.board, each.sheet) != (1, 1))
        self._hulls: list[tuple[Box, Figure]] = [(box(battle.board, each), each) for each in large]

    @cached_property
    def longest_name(self) -> int:
        return max(width_of([Span(each.name)]) for each in self.battle.everyone[:_NAMES_MEASURED])

    def at(self, square: Square) -> list[Figure]:
        """Return those who stand on a square, and then the large figures that cover it."""
        large = [each for hull, each in self._hulls if hull.nearest(square) == square and each.at != square]
        return [*self.standing.get(square, ()), *large]

    def map_figures(self) -> list[MapFigure]:
        return [self._describe(each, self._badge(each)) for each in self.present]

    def _describe(self, figure: Figure, badge: str = "") -> MapFigure:
        battle, takes_part = self.battle, _takes_part(self.battle, figure)
        marks = []
        if figure.harm.condition is not Condition.UNHARMED and battle.in_fight(figure):
            marks.append(HURT)
        if figure.hidden:
            marks.append(HIDDEN)
        style = style_of(battle, figure)
        return MapFigure(
            figure.id,
            self.labels[figure.id],
            figure.name,
            figure.side,
            style,
            figure.at,
            figure.facing.value,
            size(battle.board, figure.sheet),
            tuple(marks),
            Cell(badge, f"{style} plain") if badge else None,
            figure.trail,
            acting=figure.id == battle.turn,
            out=not takes_part,
            spread=figure.blur,
            landmark=takes_part,
        )

    def _badge(self, figure: Figure) -> str:
        """Return its number and marks, if it is the only one on its square that takes part.

        They go on the open square to its east. A number of three digits or more needs two such squares.
        """
        battle, stack, label = self.battle, self.standing[figure.at], self.labels[figure.id]
        if stack[0] is not figure or not _takes_part(battle, figure) or not self._is_open(figure.at.moved(1, 0)):
            return ""
        if any(_takes_part(battle, each) for each in stack[1:]):
            return ""
        number = label[1:] if self._counts[label[0]] > 1 or figure.blur is not None else ""
        holding = {"+": len(stack) > 1, "!": figure.harm.condition is not Condition.UNHARMED, "?": figure.hidden}
        signs = "".join(sign for sign, holds in holding.items() if holds)
        if len(number) < 3:
            return (number + signs)[:2]
        return (number + signs)[:4] if self._is_open(figure.at.moved(2, 0)) else signs[:2]

    def _is_open(self, at: Square) -> bool:
        return at not in self.standing and at not in self._covered and self.battle.board.symbol(*at) in _OPEN_GROUND

    @cached_property
    def _covered(self) -> set[Square]:
        """The squares that are drawn as a hull, or as where a contact may be."""
        spread = [*(figure for _hull, figure in self._hulls), *(each for each in self.present if each.blur)]
        return {at for figure in spread for at in extent_cells(self._describe(figure))}
