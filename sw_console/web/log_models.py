"""A seat's log in the shape that the page draws, and what in it is news: a ping, a roll, a whisper."""

from collections.abc import Iterator, Sequence

from sw_console.engine.event import Event
from sw_console.i18n.text import clean
from sw_console.present.log import CALLING, event_style
from sw_console.table.event_text import event_text
from sw_console.table.seats.seat_log import LogItem
from sw_console.web.screen import SeatScreen
from sw_console.web.text_models import Json, present_only

_LONGEST_ECHO = 160
_CHAT = ("said", "whispered")


def _event_row(screen: SeatScreen, event: Event, *, is_news: bool) -> Json:
    game = screen.frontend.context.game
    row: Json = {"text": clean(event_text(game, event), lines=True)}
    is_shells = event.game is None
    row |= present_only(
        style=event_style(event, game.name, screen.presenter.tone), chat=is_shells and event.type in _CHAT
    )
    if not is_news:
        return row
    roll = screen.presenter.shown_roll(event) if event.game == game.name else None
    return row | present_only(
        ping=[event.values["x"], event.values["y"]] if is_shells and event.type == "pinged" else None,
        calls=is_shells and event.type in CALLING,
        roll=roll and present_only(faces=list(roll.faces), special=list(roll.special), total=roll.total),
    )


def log_rows(screen: SeatScreen, items: Sequence[LogItem], *, is_news: bool) -> Iterator[Json]:
    """Yield a row for each command that the seat gave, and for each event that it heard."""
    for item in items:
        if item.command and not any(each.type in _CHAT for each in item.events):
            yield {"text": clean(screen.frontend.echo(item.command))[:_LONGEST_ECHO], "style": "echo"}
        rows = (_event_row(screen, event, is_news=is_news) for event in item.events)
        yield from (row for row in rows if row["text"])
