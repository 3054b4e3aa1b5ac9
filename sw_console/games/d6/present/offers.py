"""Commands as the items of a menu."""

from collections.abc import Iterator

from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.rounds.actions import is_bystander, out_of_fight
from sw_console.games.d6.rules.species.traits import rage_of
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import EffectKind, Mode
from sw_console.games.d6.translation import _
from sw_console.present.forms import Item
from sw_console.present.intents import do

Offer = tuple[str, str]
"""A label and a line. A line that ends in a space is finished on the command line, and one with braces on the map.

With no line, it is a heading.
"""
_AT_ANY_TIME = ("improve", "rest")
_FOR_BYSTANDERS = ("aid", "act", "board", "call", "combine", "jump")
"""The commands, among those that are finished on the map or the command line, that need no place in the fight."""


def resting(battle: Battle, figure: Figure) -> Iterator[Offer]:
    """Yield the offer of rest, to a figure whose wound can heal."""
    if figure.harm.condition in battle.tables["healing"] and not figure.sheet.is_droid:
        yield _("Choose how to rest"), f"rest {figure.id} "


def raging(battle: Battle, figure: Figure) -> Iterator[Offer]:
    """Yield the offer to begin or end a rage, to a figure whose species has one."""
    if figure.has(EffectKind.ENRAGED):
        yield _("Try to calm down"), f"calm {figure.id}"
    elif rage_of(battle, figure):
        yield _("Fly into a rage"), f"rage {figure.id}"


def _is_whole(line: str) -> bool:
    return "{" not in line and not line.endswith(" ")


def offer_item(screen: BattleScreen, label: str, line: str, *, is_action: bool = False) -> Item:
    """Return an item that shows its command."""
    if not line:
        return Item(label)
    command = screen.frontend.echo(line.split(" {")[0]).strip()
    rest = "" if _is_whole(line) else "…"
    return Item(label + rest, f"{command} {rest}".strip(), do("carry_out", label, line, is_action))


def _barred(screen: BattleScreen, line: str) -> str:
    """Return why an order that is still to be finished is not this figure's to give."""
    word, id = line.split()[:2]
    why = out_of_fight(screen.battle, figure := screen.battle.figures[id])
    if why and not (word in _AT_ANY_TIME or (word in _FOR_BYSTANDERS and is_bystander(screen.battle, figure))):
        return _("{name} is out of the fight: {why}.").format(name=figure.name, why=why)
    stand_in = {"scan": f"scan {id} {Mode.SCAN}", "jump": f"jump {id}"}.get(word)
    return screen.preview(stand_in).problem if stand_in else ""


def action_item(screen: BattleScreen, label: str, line: str) -> Item:
    """Return an item for the acting figure, which shows what it would roll or why it cannot be done."""
    item = offer_item(screen, label, line, is_action=True)
    if not line:
        return item
    if not _is_whole(line):
        reason = _barred(screen, line)
        return item._replace(label=label, detail=reason, dim=True) if reason else item
    preview = screen.preview(line)
    if preview.problem:
        return item._replace(detail=preview.problem.strip(), dim=True)
    working = preview.plan.explain() if preview.plan else []
    return item._replace(detail=working[:2][-1].strip()) if working else item
