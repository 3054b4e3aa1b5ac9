"""In place of a map: everybody in the scene, with what a GM would look up to call for a roll."""

from collections.abc import Iterator
from itertools import chain

from sw_console.games.d6.present.map.figures import style_of
from sw_console.games.d6.rules.dice.abilities import attribute
from sw_console.games.d6.rules.rounds.action_order import sequence
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Attribute, translate_term
from sw_console.games.d6.state.labels import map_labels
from sw_console.games.d6.text.sheet import location_text, side_name, state_words
from sw_console.games.d6.translation import _
from sw_console.present.intents import do
from sw_console.present.text import Line, Span, paragraphs, wrapped

_LISTED = 60
_NO_BREAK = "\N{NO-BREAK SPACE}"


def _points(figure: Figure) -> Iterator[str]:
    sheet = figure.sheet
    if sheet.character_points:
        yield _("CP {count}").format(count=sheet.character_points)
    if sheet.force_points:
        yield _("FP {count}").format(count=sheet.force_points)
    if sheet.credits:
        yield _("{count} credits").format(count=sheet.credits)


def _details(battle: Battle, figure: Figure, width: int, *, as_prose: bool) -> list[list[list[Span]]]:
    """Return its paragraphs, the most useful first."""
    sheet = figure.sheet
    known = (
        {} if figure.is_craft or figure.skills_hidden else {each: attribute(battle, figure, each) for each in Attribute}
    )
    between, within = (" · ", _NO_BREAK) if as_prose else ("  ", " ")
    codes = between.join(f"{translate_term(each)[:3].title()}{within}{dice}" for each, dice in known.items() if dice)
    skills = ", ".join(f"{translate_term(name)}{within}{dice}" for name, dice in sorted(sheet.skills.items()))
    arms = ", ".join(
        f"{translate_term(each.name)} {_('STR+') if each.strength else ''}{each.damage}" for each in sheet.weapons
    )
    return [
        paragraphs(filter(None, [codes]), width, "", 4),
        paragraphs(filter(None, (skills, arms)), width, "dim", 4, 1),
        paragraphs(filter(None, [sheet.notes and _(sheet.notes)]), width, "hint", 4),
    ]


def cast_lines(
    battle: Battle, focus: str | None, width: int, height: int, *, as_prose: bool = False
) -> tuple[list[Line], int]:
    """Return the focus in full and the others in as much detail as fits, with the line on which the focus starts.

    With `as_prose`, nothing is lined up by spaces, as a browser sets it in proportional type.
    """
    figures, labels = sequence(battle), map_labels(battle)
    start = max(0, next((index for index, each in enumerate(figures) if each.id == focus), 0) - _LISTED // 2)

    def listed(detail: int) -> tuple[list[Line], int]:
        lines: list[Line] = []
        side, first = None, 0
        for figure in figures[start : start + _LISTED]:
            if figure.side != side:
                lines.append([Span(side_name(side := figure.side), "title")])
            first, click = len(lines) if figure.id == focus else first, do("choose_figure", figure.id)
            notes = filter(
                None,
                (
                    location_text(battle, figure),
                    *_points(figure),
                ),
            )
            head = [
                Span("" if as_prose else "> " if figure.id == focus else "  ", "key", click),
                Span(f"{labels[figure.id]} {figure.name}", style_of(battle, figure), click),
                Span("".join(f" · {each}" for each in notes) if as_prose else f"  {' · '.join(notes)}", "dim", click),
                Span("".join(f" · {each}" for each in state_words(battle, figure)), "warn", click),
            ]
            lines += wrapped(head, width, 4)
            lines += chain(
                *_details(battle, figure, width, as_prose=as_prose)[: None if figure.id == focus else detail]
            )
        return lines, first

    return next((each for each in map(listed, (3, 1)) if len(each[0]) <= height), None) or listed(0)
