"""Reading a GM's own entries, which are written as the book's are, under their kind: `[weapon.my-gun]`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sw_console.engine.errors import Refusal
from sw_console.engine.parsing.names import name_key
from sw_console.engine.patch import plain
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.d6.compendium.catalog import BOOK, Compendium, kind_named
from sw_console.games.d6.compendium.combatants import Combatant
from sw_console.games.d6.compendium.entry import Entry
from sw_console.games.d6.compendium.kinds import KINDS
from sw_console.games.d6.state import templates
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean

MOST_OWN_ENTRIES = 2000
_NOT_INHERITED = ("name", "aliases", "es", "page", "text")


def with_own_entries(files: Mapping[str, object], reader: Reader, base: Compendium = BOOK) -> Compendium:
    """Return the compendium with the entries of these files, given as each file's name and its plain data.

    A broken entry is left out, with any that depends on it, and the rest are kept. Each fault goes to the reader,
    with a place such as `guns.toml: weapon.my-gun.damage`. A later file's entry replaces an earlier one's.
    """
    read: dict[str, Entry] = {}
    for count, (place, kind, name, table) in enumerate(_tables(files, reader)):
        if count == MOST_OWN_ENTRIES:
            reader.fault(place, _("Only the first {most} entries of your own are read.").format(most=count))
            break
        if entry := _read_entry(kind, name, table, read.values(), base, reader, place):
            read[place] = entry
    while True:
        merged = Compendium((*base.own, *read.values()))
        faults = [(place, key, cause) for place, entry in read.items() for key, cause in entry.faults(merged)]
        if not faults:
            return merged
        for place, key, cause in faults:
            reader.fault(f"{place}.{key}", cause)
            read.pop(place, None)


def _tables(files: Mapping[str, object], reader: Reader) -> Iterator[tuple[str, str, str, dict[str, Any]]]:
    """Yield the place, kind, name and data of each entry, and report whatever is not laid out as one."""
    for file, data in files.items():
        for word, section in (reader.read(data, dict[str, Any], clean(file)) or {}).items():
            place = f"{clean(file)}: {word}"
            try:
                kind = kind_named(word)
            except Refusal as refusal:
                reader.fault(place, refusal.message)
                continue
            for name, value in (reader.read(section, dict[str, Any], place) or {}).items():
                if (table := reader.read(value, dict[str, Any], f"{place}.{name}")) is not None:
                    yield f"{place}.{name}", kind, name, table


def _read_entry(
    kind: str, name: str, table: dict[str, Any], earlier: Iterable[Entry], base: Compendium, reader: Reader, place: str
) -> Entry | None:
    """Return one entry, over the figures of the one that it is `like`, or None if it has faults."""
    inherited: dict[str, Any] = {}
    if (like := table.get("like")) is not None:
        wanted = name_key(str(like))
        own = [entry for entry in earlier if entry.kind == kind and entry.key == wanted]
        try:
            model = own[-1] if own else base.look_up(str(like), kind)
        except Refusal as refusal:
            reader.fault(f"{place}.like", refusal.message)
            return None
        dropped = () if model.key == name_key(name) else _NOT_INHERITED
        inherited = {key: value for key, value in plain(model).items() if key not in dropped}
    if not any(map(str.isalnum, name)):
        reader.fault(place, _("An entry's key needs a letter or a digit."))
        return None
    given = {key: value for key, value in table.items() if key != "like"}
    if isinstance(given.get("attributes"), dict):
        given["attributes"] = inherited.get("attributes", {}) | given["attributes"]
    whole = {"name": name.replace("-", " ")} | inherited | given | {"key": name_key(name)}
    if issubclass(KINDS[kind], Combatant) and isinstance(changes := given.get("sheet", {}), dict):
        titled = inherited.get("sheet", {}) | {"title": str(whole["name"])}
        if (sheet := templates.read_sheet(templates.merged(titled, changes), reader, f"{place}.sheet")) is None:
            return None
        whole["sheet"] = plain(sheet)
    return reader.read(whole, KINDS[kind], place)
