"""Commands that report on the battle and change nothing."""

import re
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from sw_console.engine.command import Context, Query, Report
from sw_console.engine.house_rule_commands import ListTables
from sw_console.engine.parsing.amounts import whole_number
from sw_console.engine.parsing.grammar import LABEL, TEXT, Argument, argument
from sw_console.engine.patch import plain
from sw_console.games.d6.commands.base import CODE, FIGURE, FIGURE_OR_CONTACT, require_map
from sw_console.games.d6.commands.gm.gm_roster import users_templates
from sw_console.games.d6.rules.dice.odds import chance
from sw_console.games.d6.rules.dice.rolls import wild_one_drops
from sw_console.games.d6.rules.map.geometry import arc_of, box, range_between
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.codes import MOST_NUMBER, Code, Rating
from sw_console.games.d6.state.enums import Level, translate_term
from sw_console.games.d6.state.tables import shipped_entries
from sw_console.games.d6.text.events import captioned
from sw_console.games.d6.text.sheet import sheet_lines
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean, folded, percent
from sw_console.i18n.translate import N_


@frozen
class Range(Query):
    word = "range"
    summary = N_("How far B is from A, and in which of A's arcs.")

    a: str = argument(FIGURE_OR_CONTACT._replace(name="A"))
    b: str = argument(FIGURE_OR_CONTACT._replace(name="B"))

    def report(self, context: Context) -> Report:
        battle: Battle = context.view
        require_map(battle)
        a, b = (battle.carrier(battle.figures[id]) for id in (self.a, self.b))
        away, arc = range_between(battle.board, a, b), arc_of(box(battle.board, a), a.facing, box(battle.board, b))
        line = _("Range {range}, in the {arc} arc.") if arc else _("Range {range}, in no arc.")
        return Report({"range": away, "arc": plain(arc)}, [line.format(range=away, arc=translate_term(arc or ""))])


def _read_difficulty(text: str, context: Context) -> int:
    """Return the number that a difficulty stands for. It may follow a `vs`."""
    text = re.sub(r"(?i)^vs\.?\s+", "", text)
    if any(map(str.isdigit, text)):
        return whole_number(text, -MOST_NUMBER, MOST_NUMBER)
    battle: Battle = context.view
    return battle.tables.number(Rating.parse(text))


@frozen
class Odds(Query):
    word = "odds"
    summary = N_("The exact chance that a code rolls N or more, with the wild die.")
    example = "odds 5D+2 20"

    dice: Code = argument(CODE)
    needed: int = argument(Argument("N", _read_difficulty, lambda context, earlier: [*Level, "vs"], rest=True))
    label: str = argument(LABEL, "")

    def report(self, context: Context) -> Report:
        odds = chance(self.dice, self.needed, (), wild_one_drops(context.view)) if self.dice.dice else 0.0
        line = _("{pool} against {difficulty}: {odds}").format(
            pool=self.dice, difficulty=self.needed, odds=percent(odds)
        )
        return Report({"odds": odds}, [captioned(line, self.label)])


@frozen
class ShowSheet(Query):
    word = "sheet"
    summary = N_("A figure's whole sheet.")

    id: str = argument(FIGURE)

    def report(self, context: Context) -> Report:
        figure = context.view.figures[self.id]
        return Report(plain(figure.sheet), sheet_lines(context.view, figure))


def search_library(context: Context, text: str) -> list[tuple[str, str, bool]]:
    """Return the key, the title and whether it is a hand weapon, for each entry that has all of the words."""
    battle: Battle = context.view
    found = [
        (key, f"{sheet.title and _(sheet.title)} ({translate_term(sheet.scale)})", False)
        for key, sheet in battle.templates.items()
    ]
    users = {key: data for key, data in users_templates(context).items() if key not in templates.shipped()}
    for key, data in (templates.listed() | users).items():
        title, scale = _(clean(str(data.get("title", key)))), translate_term(clean(str(data.get("scale", "character"))))
        if key not in battle.templates:
            found.append((key, f"{title} ({scale})", False))
    found += [
        (key, f"{translate_term(data['name'])} {data['damage']}", True)
        for key, data in templates.hand_weapons().items()
    ]
    return [each for each in found if all(word in folded(f"{each[0]} {each[1]}") for word in folded(text).split())]


@frozen
class Library(Query):
    word = "library"
    summary = N_('Search the templates for "add" and the hand weapons for "give".')

    text: str = argument(TEXT._replace(name="WORDS"), "")

    def report(self, context: Context) -> Report:
        found = search_library(context, self.text)
        data = {
            kind: [key for key, _title, weapon in found if weapon == (kind == "weapons")]
            for kind in ("templates", "weapons")
        }
        return Report(data, [f"{key}: {title}" for key, title, _weapon in found] or [_("Nothing in the library fits.")])


class ShowTables(ListTables):
    example = "tables difficulty"

    def shipped(self) -> Mapping[str, Any]:
        return shipped_entries()


COMMANDS = (Range, Odds, ShowSheet, Library, ShowTables)
