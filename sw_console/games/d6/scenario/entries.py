"""The GM's own entries of the compendium, as a scenario and the library bring them into a campaign."""

from typing import Any

from sw_console.engine.scenarios.reader import Reader
from sw_console.games.d6.state.campaign import CampaignState
from sw_console.games.d6.state.sheet import Sheet
from sw_console.games.d6.state.templates import GAME

KEY = "compendium"


def opening_entries(data: dict[str, Any], reader: Reader) -> tuple[CampaignState, dict[str, Sheet]]:
    """Return a campaign's state with the library's entries and the scenario's, and the sheets of their combatants.

    `compendium` is a table of entries, or the name of a file that has one.
    """
    if KEY not in data and not reader.library_entries(GAME)[0]:
        return CampaignState(), {}
    # Imported here, so that the compendium costs nothing at start-up.
    from sw_console.games.d6.compendium.campaign import as_stored
    from sw_console.games.d6.compendium.catalog import BOOK
    from sw_console.games.d6.compendium.combatants import Combatant
    from sw_console.games.d6.compendium.library import read_entries, read_library

    book, _faults = read_library(BOOK, reader)
    name, table = KEY, data.get(KEY, {})
    if isinstance(table, str):
        name, table = table, (reader.include(table, KEY) or {}).get(KEY, {})
    book, faults = read_entries({name: table}, reader, book)
    sheets = {entry.key: entry.sheet for entry in book.own if isinstance(entry, Combatant)}
    return CampaignState(entries=as_stored(book.own), entry_faults=faults), sheets
