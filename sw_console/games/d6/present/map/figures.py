"""The figures of a battle as the map shows them: their labels, their styles, and who stands where."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map.geometry import Box, box, size
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Condition
from sw_console.games.d6.state.labels import map_labels
from sw_console.present.map.map_text import extent_cells
from sw_console.present.map.maps import HIDDEN, HURT, YOU, Cell, MapFigure
from sw_console.present.palette import side_styles
from sw_console.present.text import Span, width_of

USUAL_SIDES = ("rebels", "empire")
_NAMES_MEASURED = 60
_OPEN_GROUND = ". ,:_"
"""The ground that a figure's number may cover."""


def side_style_of(battle: Battle, figure: Figure) -> str:
    return side_styles(battle.sides, USUAL_SIDES).get(figure.side, "warn bold")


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
        return dodged or was.at != now.at or was.harm != now.harm

    earlier = before.figures
    return [each for each in after.everyone if (was := earlier.get(each.id)) is not each and has_news(was, each)]


class Placement:
    """Where the figures of one position are, and what each is labelled."""

    def __init__(self, battle: Battle, own: Collection[str] = (), before: "Placement | None" = None) -> None:
        """`own` are the ids of the player's figures. Whatever has not changed since `before` is taken from it."""
        self.battle, self.own = battle, own
        self.labels = map_labels(battle)
        self.present = [each for each in battle.everyone if battle.on_map(each)] if battle.board.mapped else []
        self.standing: dict[Square, list[Figure]] = {}
        """Whoever acts comes first on a square, and then those who are in the fight."""
        for figure in self.present:
            self.standing.setdefault(figure.at, []).append(figure)
        for stack in self.standing.values():
            if len(stack) > 1:
                stack.sort(key=lambda each: (each.id != battle.turn, not battle.in_fight(each)))
        known = self._unchanged_since(before) if before else {}
        self._large = [
            each
            for each in self.present
            if each.blur or (known[each.id].size if each.id in known else size(battle.board, each.sheet)) != (1, 1)
        ]
        self._hulls: list[tuple[Box, Figure]] = [
            (box(battle.board, each), each) for each in self._large if not each.blur
        ]
        if before and self._large != before._large:  # a hull may now cover a badge, or leave room for one
            known = {}
        self._models: dict[str, MapFigure] = {
            each.id: known.get(each.id) or self._labelled(each) for each in self.present
        }

    def _unchanged_since(self, before: "Placement") -> dict[str, MapFigure]:
        """Return the earlier models that still hold: those of figures that are the same, with the same neighbours."""
        now, then = self.battle, before.battle
        if self.labels is not before.labels or (now.board, self.own) != (then.board, before.own):
            return {}
        # A player's view may hold new copies of figures that have not changed.
        changed = [id for id, each in now.figures.items() if (was := then.figures[id]) is not each and was != each]
        known = dict(before._models)
        for id in filter(None, (*changed, now.turn, then.turn)):
            known.pop(id, None)
            for at in {each.figures[id].at for each in (now, then) if id in each.figures}:
                for neighbour in (each for east in range(-2, 2) for each in self.standing.get(at.moved(east, 0), ())):
                    known.pop(neighbour.id, None)
        return known

    @cached_property
    def _counts(self) -> Counter[str]:
        """How many figures have each letter."""
        return Counter([label[0] for label in self.labels.values()])

    @cached_property
    def examples(self) -> list[Figure]:
        """List the figures on the map whose label is a letter, and the first with each letter and a number."""
        kinds: dict[tuple[str, bool], Figure] = {}
        for figure in self.present:
            label = self.labels[figure.id]
            kinds.setdefault((label[0], len(label) > 1), figure)
        return list(kinds.values())

    @cached_property
    def longest_name(self) -> int:
        return max(width_of([Span(each.name)]) for each in self.battle.everyone[:_NAMES_MEASURED])

    def at(self, square: Square) -> list[Figure]:
        """Return those who stand on a square, and then the large figures that cover it."""
        large = [each for hull, each in self._hulls if hull.nearest(square) == square and each.at != square]
        return [*self.standing.get(square, ()), *large]

    def map_figures(self) -> list[MapFigure]:
        return list(self._models.values())

    def _describe(self, figure: Figure, badge: str = "", packed: bool = False) -> MapFigure:
        battle, takes_part = self.battle, _takes_part(self.battle, figure)
        marks = []
        if figure.harm.condition is not Condition.UNHARMED and battle.in_fight(figure):
            marks.append(HURT)
        if figure.hidden:
            marks.append(HIDDEN)
        if self._is_own(figure):
            marks.append(YOU)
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
            packed=packed,
        )

    def _is_own(self, figure: Figure) -> bool:
        """Return whether it is the player's figure, or the craft that they are aboard."""
        return any(id in self.battle.figures and figure.id in (id, self.battle.figures[id].aboard) for id in self.own)

    def _labelled(self, figure: Figure) -> MapFigure:
        """Describe a figure with its number and signs, if it is the only one on its square that takes part.

        They go on the open square to its east, and a number of three digits or more needs two such squares. In a
        rank, where there is no room, the number takes the place of its facing.
        """
        battle, stack, label = self.battle, self.standing[figure.at], self.labels[figure.id]
        if stack[0] is not figure:
            return self._describe(figure)
        if not _takes_part(battle, figure):
            return self._describe(figure, "@" if self._is_own(figure) and self._is_open(figure.at.moved(1, 0)) else "")
        if any(_takes_part(battle, each) for each in stack[1:]):
            return self._describe(figure)
        number = label[1:] if self._counts[label[0]] > 1 or figure.blur is not None else ""
        holding = {
            "@": self._is_own(figure),
            "+": len(stack) > 1,
            "!": figure.harm.condition is not Condition.UNHARMED,
            "?": figure.hidden,
        }
        signs = "".join(sign for sign, holds in holding.items() if holds)
        room = 2 if self._is_open(figure.at.moved(1, 0)) else 0
        if room and len(number) > 2 and self._is_open(figure.at.moved(2, 0)):
            room = 4
        ends_a_rank = figure.at.moved(-1, 0) in self.standing and not figure.is_craft
        if number and (len(number) > room or ends_a_rank):
            return self._describe(figure, signs[: min(room, 2)], packed=figure.blur is None)
        return self._describe(figure, (number + signs)[:room])

    def _is_open(self, at: Square) -> bool:
        return at not in self.standing and at not in self._covered and self.battle.board.symbol(*at) in _OPEN_GROUND

    @cached_property
    def _covered(self) -> set[Square]:
        """The squares that are drawn as a hull, or as where a contact may be."""
        return {at for figure in self._large for at in extent_cells(self._describe(figure))}
