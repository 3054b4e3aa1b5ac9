"""The compendium of a campaign: the book, with the entries of the GM's that the campaign keeps."""

import json
from collections.abc import Iterable
from functools import lru_cache

from sw_console.engine.patch import plain
from sw_console.games.d6.compendium.catalog import BOOK, Compendium
from sw_console.games.d6.compendium.entry import Entry
from sw_console.games.d6.compendium.kinds import KINDS
from sw_console.games.d6.compendium.shipped import built
from sw_console.games.d6.state.battle import Battle


def compendium_of(battle: Battle) -> Compendium:
    """Return the book with the campaign's own entries. A player's view lacks the GM's NPCs, creatures and craft."""
    entries = battle.campaign.entries
    return _with_entries(tuple(entries.items())) if entries else BOOK


@lru_cache(maxsize=8)
def _with_entries(entries: tuple[tuple[str, str], ...]) -> Compendium:
    return Compendium(built(json.loads(text), KINDS[name.partition(".")[0]]) for name, text in entries)


def as_stored(entries: Iterable[Entry]) -> dict[str, str]:
    """Return entries as `CampaignState.entries` holds them."""
    return {f"{entry.kind}.{entry.key}": json.dumps(plain(entry), ensure_ascii=False) for entry in entries}
