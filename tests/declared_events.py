"""Checks events against the keys that the shell and the games declare. `conftest` does so in every test."""

from sw_console.engine.event_keys import read_event_keys
from sw_console.engine.plugins import load_game
from sw_console.table.event_text import is_shell_event
from tests.support import ROOT

GAMES = ("d6", "monopoly", "trafalgar")


def declared(game):
    """Return the declarations of a built-in game, or with None those of the shell."""
    return read_event_keys(load_game(game).event_keys_folder if game else ROOT / "sw_console/table/event_keys")


def entry_faults(entry, campaign):
    """Return what is undeclared in an entry's events, and in the question that is open after it."""
    events = [(None if is_shell_event(event) else event.game, event) for event in entry.events]
    if campaign.pause:
        events.append((campaign.scene.game, campaign.pause.question.about))
    faults = (declared(game).event_fault(event.type, event.values) for game, event in events if game in (None, *GAMES))
    return list(filter(None, faults))
