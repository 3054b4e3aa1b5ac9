"""Words for the events that every game has. A game words its own."""

from typing import Any

from sw_console.engine.event import GM, Event
from sw_console.engine.game import Game
from sw_console.engine.parsing.echo import echo
from sw_console.engine.plugins import load_game
from sw_console.engine.seats.seat_settings import PHRASES as SEATING_PHRASES
from sw_console.i18n.keywords import localise_keyword
from sw_console.i18n.translate import N_, _, ngettext
from sw_console.table.commands.basic import commands_of
from sw_console.table.commands.questions import WAITING_PHRASE
from sw_console.table.event_values import in_readers_language
from sw_console.table.notebook.phrases import PHRASES as NOTEBOOK_PHRASES

_PHRASES = {
    "opened": N_("{title}"),
    "briefing": N_("{text}"),
    "said": N_("{name}: {text}"),
    "noted": N_("GM's note: {text}"),
    "queued": N_("Real dice for the next rolls: {dice}."),
    "unqueued": N_("The queue of real dice is empty."),
    "forced": N_("The GM overrules: {rule}"),
    "undone": N_("Undone: {command}"),
    "redone": N_("Redone: {command}"),
    "rewound": N_("The last command was taken back."),
    "replayed": N_("The command that was taken back stands again."),
    "bots": N_("Bots play: {sides}."),
    "no-bots": N_("No side is played by a bot."),
    "option": N_("The option {key} is now {value}."),
    "waiting": WAITING_PHRASE,
    "lost": N_("(A damaged entry of the journal was here.)"),
    "recovered": N_("The journal was damaged here, and play goes on from the last good position."),
    "bot-easy": N_("The bot is easy to beat as {sides}."),
    "bot-normal": N_("The bot plays normally as {sides}."),
    "bot-hard": N_("The bot is hard to beat as {sides}."),
    "bots-stopped": N_("The bots have stopped. {cause}"),
    "session": N_("A new session begins."),
    "bookmark": N_("Bookmark: {name}"),
    "scene": N_("Scene: {title}"),
    "scene-prepared": N_("{title} is prepared. To enter it: scene go {id}"),
    "scene-dropped": N_("The prepared scene {title} is discarded."),
    "namesakes": N_(
        "{names}: this is somebody new, and not the party's member of that name, who keeps their record and their"
        ' place. To play the party here, "undo", and add "--party" to the command.'
    ),
    "left-behind": N_("Left behind, and kept as they were: {names}."),
    "scene-waits": N_("The GM turns to another scene. Yours waits as it is."),
    "party-joined": N_("{who} joins the party."),
    "party-retired": N_("{who} retires from the party."),
    "party-brought": N_("{who} arrives."),
    "retitled": N_("This scene is now called {title}."),
    "campaign-named": N_("The campaign is now called {title}."),
    "summed-up": N_("In short: {text}"),
    "handout": N_("Handout, {title}: {text}"),
    "handout-withdrawn": N_("The handout {title} is taken back."),
    **SEATING_PHRASES,
    **NOTEBOOK_PHRASES,
}
_SHIPPED_WORDS = dict.fromkeys(("opened", "scene", "scene-prepared", "scene-dropped"), ("title",)) | {
    "briefing": ("text",)
}
"""The values that are in the catalogue, if they come from a shipped scenario."""


def duration(hours: int, minutes: int = 0) -> str:
    """Return a length of time in words, as days, hours and minutes."""
    days, hours = divmod(hours, 24)
    parts = (
        ngettext("{count} day", "{count} days", days),
        ngettext("{count} hour", "{count} hours", hours),
        ngettext("{count} minute", "{count} minutes", minutes),
    )
    counts = (days, hours, minutes)
    return ", ".join(part.format(count=count) for part, count in zip(parts, counts, strict=True) if count)


def _translated(game: Game[Any], event: Event) -> dict[str, str]:
    """Return, translated, those values of a shell event that are themselves the console's words."""
    values = event.values
    if event.type == "option":
        return {key: localise_keyword(values[key], game.name) for key in ("key", "value")}
    if event.type in ("undone", "redone", "proposed", "seat-watches"):
        return {"command": echo(values["command"], commands_of(game))}
    return {key: _(values[key]) for key in _SHIPPED_WORDS.get(event.type, ())}


def is_shell_event(event: Event) -> bool:
    """Return whether the shell words an event. A game may use any type but `forced`, which its referee tells."""
    return event.game is None or event.type == "forced"


def shown_values(game: Game[Any], event: Event) -> dict[str, Any]:
    """Return the values of one of the shell's events, in the reader's language."""
    the_gm = {key: _("GM") for key in ("name", "to", "by") if event.values.get(key) == GM.upper()}
    the_gm = {} if event.type == "bookmark" else the_gm
    return event.values | in_readers_language(event.values) | the_gm | _translated(game, event)


def event_text(game: Game[Any], event: Event) -> str:
    """Return an event in the reader's language. `game` words the questions, which name no game."""
    if event.game and not is_shell_event(event):
        return load_game(event.game).words(event)
    if event.type == "time-passed":
        return _("Time passes: {length}.").format(
            length=duration(event.values["hours"], event.values.get("minutes", 0))
        )
    is_worded_request = event.type == "proposed" and "request" in event.values
    phrase = N_("{name} asks to {request}.") if is_worded_request else _PHRASES.get(event.type)
    if phrase is None:
        return game.words(event)
    return _(phrase).format(**shown_values(game, event))
