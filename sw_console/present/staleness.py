"""When a dialog has outlived what it asked about. Each front end asks this of what is open, at every new position."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from sw_console.engine.command import Context
from sw_console.engine.event import GM
from sw_console.engine.preview import Preview
from sw_console.engine.seats.roles import is_among, role
from sw_console.engine.step import turn_key, who_decides
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.intents import Intent, sending

Previewer = Callable[[str, Context], Preview]


class Dialog(NamedTuple):
    """What a form, a menu or a confirmation offered when it was last drawn."""

    intents: Sequence[Intent]
    confirms: bool = False
    stays: bool = False


def dialog_of(items: Iterable[Item], *, confirms: bool, stays: bool) -> Dialog:
    return Dialog([item.action for item in items if isinstance(item.action, Intent)], confirms, stays)


def confirming(line: str) -> Dialog:
    """Return the dialog that asks whether to send one line."""
    return Dialog([sending(line)], confirms=True)


def _was_deciding(context: Context) -> bool:
    """Return whether the next decision was this seat's. The GM's are those that no player takes."""
    game, scene, who = context.game, context.campaign.scene, who_decides(context.campaign)
    if who is None:
        return False
    if context.seat == GM:
        return who == GM or is_among(game, scene.state, who, scene.not_players)
    own = role(game, context.campaign, context.seat)
    return own.commands(game, scene.state, who) if own.parts else not game.has_gm  # a keyboard that players share


def _belongs_to_a_phase(found: Preview, context: Context) -> bool:
    word = found.command.word if found.command else None
    return any(word in phase.commands for phase in context.game.phases.values())


def is_outdated(dialog: Dialog, before: Context, now: Context, preview: Previewer) -> bool:
    """Return whether a dialog must close, as a choice in it would no longer do what it said.

    That is so if the turn that it was for has passed, if a command in it is now refused, or if the one that it asks
    to confirm now reads differently. Another seat's command that changes none of these leaves it open. One that stays
    after a choice, such as a sheet, follows the position instead, and one that only takes text keeps what was typed.
    """
    if before.campaign.current != now.campaign.current:
        return True
    is_same = (before.campaign.scene, before.campaign.pause) == (now.campaign.scene, now.campaign.pause)
    if dialog.stays or not dialog.intents or is_same:
        return False
    is_new_turn = turn_key(before.campaign) != turn_key(now.campaign)
    if is_new_turn and (dialog.confirms or _was_deciding(before)):
        return True
    for line in (str(each.arguments[0]) for each in dialog.intents if each.action == "send" and each.arguments):
        was, found = preview(line, before), preview(line, now)
        if (is_new_turn and _belongs_to_a_phase(was, before)) or (found.problem and not was.problem):
            return True
        if dialog.confirms and list(was.lines) != list(found.lines):
            return True
    return False


def closed_words() -> str:
    """Return what to tell a user whose dialog has been closed."""
    return _("The position has changed. Look again, then repeat it.")
