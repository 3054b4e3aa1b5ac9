"""A replay's menus: where to go, and which seat's view to show."""

from collections.abc import Callable, Iterator
from functools import partial

from sw_console.engine.event import GM, TABLE
from sw_console.engine.plugins import load_game
from sw_console.export.timeline import TimelineStep, seats_of
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.store.journal.sessions import date_words
from sw_console.tui.replay.replay_seat import ReplaySeat
from sw_console.tui.widgets.menu import Menu


def _places(replay_seat: ReplaySeat, go: Callable[[int], object]) -> Iterator[Item]:
    timeline, here, seat = replay_seat.timeline, replay_seat.step.stamp.scene, replay_seat.step.seat
    boundaries, scenes = timeline.outline.boundaries, timeline.journal.campaign.scenes

    def item(label: str, detail: str, number: int) -> Item:
        return Item(label, detail, partial(go, timeline.index(number)))

    def session(number: int) -> str:
        return _("Session {number}").format(number=number)

    def was_there(number: int, scene: str) -> bool:
        """Return whether the seat was in the scene of an entry, and not waiting in another."""
        return seat == GM or timeline.at(number, seat).stamp.scene == scene

    def heard_bookmark(number: int) -> bool:
        return seat == GM or any(each.type == "bookmark" for each in timeline.at(number, seat).events)

    if bookmarks := {number: name for number, name in timeline.outline.bookmarks.items() if heard_bookmark(number)}:
        yield Item(_("Bookmarks"))
        for number, name in bookmarks.items():
            yield item(name, session(max(each.stamp.session for each in boundaries if each.number <= number)), number)
    yield Item(_("Sessions and scenes"))
    listed = None
    for before, (number, stamp) in zip([None, *boundaries], boundaries, strict=False):
        if before is None or before.stamp.session != stamp.session:
            yield item(session(stamp.session), date_words(stamp.time), number)
        is_new = before is None or before.stamp.scene != stamp.scene
        if is_new and stamp.scene != listed and was_there(number, stamp.scene):
            listed, scene = stamp.scene, scenes.get(stamp.scene)
            yield item(
                f"  {_(scene.title) if scene else stamp.scene}", _(load_game(scene.game).title) if scene else "", number
            )
    yield Item(_("This scene"))
    rounds = {stamp.round: number for number, stamp in reversed(boundaries) if stamp.scene == here}
    for round, number in sorted(rounds.items()):
        if was_there(number, here):
            yield item(_(replay_seat.step.game.round_words).format(number=round), "", number)


def places_menu(replay_seat: ReplaySeat, go: Callable[[int], object]) -> Menu:
    items = list(_places(replay_seat, go))
    return Menu(_("Go to"), lambda: items)


def seat_label(step: TimelineStep, seat: str) -> str:
    """Return a seat's name as the console's header shows it."""
    with_gm = {GM: _("GM"), TABLE: _("Players' view")}
    names = with_gm if step.game.has_gm else {GM: _("All secrets"), TABLE: _("No secrets")}
    return names.get(seat) or step.game.name_of(step.view.scene.state, seat)


def seats_menu(replay_seat: ReplaySeat, sit: Callable[[str], object]) -> Menu:
    """Return the menu of seats. It lists only those that the present view knows of, so as to keep secrets."""
    step = replay_seat.step
    items = [Item(seat_label(step, seat), seat, partial(sit, seat)) for seat in (TABLE, GM, *seats_of(step.view))]
    return Menu(_("See it as"), lambda: items)
