"""A seat's log in the shape that the page draws, and what in it is news: a ping, a roll, a whisper."""

from collections.abc import Iterator, Sequence
from functools import partial

from sw_console.engine.event import Event
from sw_console.i18n.text import clean
from sw_console.present.log import CALLING, PASSAGES, event_style
from sw_console.present.outcomes import Cast, LogLine, log_lines
from sw_console.table.event_text import event_text
from sw_console.table.seats.seat_log import LogItem
from sw_console.web.screen import SeatScreen
from sw_console.web.text_models import Json, present_only

_LONGEST_ECHO = 160
_CHAT = ("said", "whispered")


def _row(screen: SeatScreen, line: LogLine, *, is_news: bool) -> Json:
    game, event = screen.frontend.context.game, line.lead
    row: Json = {"text": clean(line.text, lines=True)}
    is_shells = event.game is None
    row |= present_only(
        style=event_style(event, game.name, screen.presenter.tone),
        chat=is_shells and event.type in _CHAT,
        working=[clean(each) for each in line.working],
    )
    if not is_news:
        return row
    rolls = (screen.presenter.shown_roll(each) for each in line.events if each.game == game.name)
    roll = next(filter(None, rolls), None)
    return row | present_only(
        ping=[event.values["x"], event.values["y"]] if is_shells and event.type == "pinged" else None,
        calls=is_shells and event.type in CALLING,
        passage=is_shells and event.type in PASSAGES,
        roll=roll and present_only(faces=list(roll.faces), special=list(roll.special), total=roll.total),
    )


def _stretches(items: Sequence[LogItem]) -> list[tuple[str, list[Event]]]:
    """Return each command of the seat's own with all that it heard until its next, since an action spans entries."""
    found: list[tuple[str, list[Event]]] = []
    for item in items:
        is_chat = any(each.type in _CHAT for each in item.events)
        if not found or item.command:
            found.append(("" if is_chat else item.command, []))
        found[-1][1].extend(item.events)
    return found


def log_rows(screen: SeatScreen, items: Sequence[LogItem], *, is_news: bool) -> Iterator[Json]:
    """Yield a row for each command that the seat gave, and for each action that it heard of."""
    context = screen.frontend.context
    cast = Cast().add(context.campaign.scene) if items else Cast()
    for command, events in _stretches(items):
        if command:
            yield {"text": clean(screen.frontend.echo(command))[:_LONGEST_ECHO], "style": "echo"}
        lines = log_lines(events, partial(event_text, context.game), cast)
        yield from (_row(screen, line, is_news=is_news) for line in lines if line.text)
