"""Values for the shell's events that read in any language, whichever their sender used."""

import contextvars
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sw_console.engine.command import Context
from sw_console.engine.event import GM
from sw_console.engine.seats.roles import is_parted, seat_name
from sw_console.i18n.language import LANGUAGES, current_language, use_language
from sw_console.i18n.translate import _, side_title


def _in_language(language: str, make: Callable[[], str]) -> str:
    def run() -> str:
        use_language(language)
        return make()

    return contextvars.copy_context().run(run)


def seat_names(context: Context, **seats: str | Sequence[str]) -> dict[str, Any]:
    """Return an event's values that name seats, in English. Those that name a side are also given as `seats`."""
    game, view = context.game, context.view

    def described(seat: str) -> dict[str, str]:
        # The figure that has a parted seat's id may be one that the seat must not know of.
        parted = context.seat == GM and is_parted(game, context.campaign, seat)
        name = _in_language("en", lambda: side_title(seat) if parted else seat_name(game, view, seat))
        is_person = seat == GM or (seat not in game.sides(view) and game.side_of(view, seat))
        return {"name": name} if is_person else {"name": name, "id": seat}

    found = {key: [*map(described, [each] if isinstance(each, str) else each)] for key, each in seats.items()}
    values: dict[str, Any] = {key: ", ".join(each["name"] for each in named) for key, named in found.items()}
    sides = {key: named for key, named in found.items() if any("id" in each for each in named)}
    return values | {"seats": sides} if sides else values


def in_every_language(key: str, make: Callable[[], str]) -> dict[str, Any]:
    """Return an event's value for a sentence that only the rules can word, such as an objection."""
    english, *others = (_in_language(language, make) for language in LANGUAGES)
    return {key: english, "translations": {each: {key: text} for each, text in zip(LANGUAGES[1:], others, strict=True)}}


def _seat_words(seat: Mapping[str, str]) -> str:
    if "id" not in seat:
        return seat["name"]
    return (
        side_title(seat["id"])
        if seat["name"] == _in_language("en", lambda: side_title(seat["id"]))
        else _(seat["name"])
    )


def in_readers_language(values: Mapping[str, Any]) -> dict[str, str]:
    """Return the values that `seat_names` and `in_every_language` made, in the reader's language."""
    names = {key: ", ".join(map(_seat_words, seats)) for key, seats in values.get("seats", {}).items()}
    return names | dict(values.get("translations", {}).get(current_language(), {}))
