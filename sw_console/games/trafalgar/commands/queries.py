"""Questions that change nothing."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from sw_console.engine.command import Context, Query, Report
from sw_console.engine.house_rule_commands import ListTables
from sw_console.engine.parsing.grammar import argument
from sw_console.engine.patch import plain
from sw_console.games.trafalgar.commands.base import SHIP
from sw_console.games.trafalgar.rules.geometry import distance, flank_bearing, rake
from sw_console.games.trafalgar.rules.gunnery import band_at
from sw_console.games.trafalgar.rules.working import rake_words
from sw_console.games.trafalgar.state.battle import SeaBattle
from sw_console.games.trafalgar.state.tables import shipped_entries
from sw_console.games.trafalgar.text.sheet import standing, standing_words
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import N_


@frozen
class Range(Query):
    word = "range"
    summary = N_("How far B is from A, which of A's broadsides bears, and whether it would rake.")

    a: str = argument(SHIP._replace(name="A"))
    b: str = argument(SHIP._replace(name="B"))

    def report(self, context: Context) -> Report:
        battle: SeaBattle = context.view
        a, b = battle.ships[self.a], battle.ships[self.b]
        away, flank = distance(a.at, b.at), flank_bearing(a.at, a.heading, b.at)
        raking = rake(b.at, b.heading, a.at)
        data = {"range": away, "band": band_at(battle, away), "broadside": flank, "rake": raking}
        line = _("Range {range}, to {flank}.") if flank else _("Range {range}; neither broadside bears.")
        raked = f" ({rake_words(raking)})" if raking and flank else ""
        return Report(plain(data), [line.format(range=away, flank=_(flank or "") + raked)])


class Score(Query):
    word = "score"
    summary = N_("The score so far, the wind, and the turns that are left.")

    def report(self, context: Context) -> Report:
        return Report(standing(context.view), [standing_words(context.view)])


class ShowTables(ListTables):
    example = "tables class frigate"

    def shipped(self) -> Mapping[str, Any]:
        return shipped_entries()


COMMANDS = (Range, Score, ShowTables)
