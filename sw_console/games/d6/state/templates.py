"""Templates and hand weapons: from the data files, a scenario's own, the user's own, and changes to either."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from attrs import fields

from sw_console.engine.parsing.names import as_stored
from sw_console.engine.patch import plain
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.d6.state.book_templates import book_key, book_templates
from sw_console.games.d6.state.sheet import Sheet
from sw_console.games.d6.state.sheet_checks import sheet_faults
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean, quoted, suggestion

GAME = "d6"
SHEET_KEYS = tuple(each.name for each in fields(Sheet))
_INDIVIDUALS = ("millennium-falcon", "slave-1")
_MERGED = ("attributes", "skills", "sensors", "armor")


@cache
def shipped() -> dict[str, dict[str, Any]]:
    """Return the data of the templates that come with the game, by key."""
    return data_file("starships") | data_file("vehicles") | data_file("characters")


def is_proper_name(title: str) -> bool:
    """Return whether a sheet's title may name one individual. A shipped title names a type, but for two ships."""
    return bool(title) and all(data["title"] != title for key, data in shipped().items() if key not in _INDIVIDUALS)


def listed() -> dict[str, dict[str, Any]]:
    """Return the shipped templates and then the compendium's. It is for lists, since it reads them all."""
    return shipped() | book_templates()


def hand_weapons() -> dict[str, dict[str, Any]]:
    return data_file("weapons")


def key_for(name: str) -> str:
    """Return a name as a key: in lower case, with hyphens between its words."""
    return "-".join(name.lower().replace("_", " ").split())


def _weapon(entry: Any, reader: Reader, place: str) -> Any:
    """Return a weapon's whole table, given a hand weapon's key, a table with such a key as `like`, or a whole table."""
    like = entry.get("like") if isinstance(entry, dict) else entry
    if not isinstance(like, str):
        return entry
    if key_for(like) not in hand_weapons():
        complaint = _("There is no hand weapon {name}.").format(name=quoted(like))
        reader.fault(place, f"{complaint} {suggestion(like, hand_weapons())}")
        return hand_weapons()[next(iter(hand_weapons()))]
    return whole_weapon(entry)


def whole_weapon(entry: Any) -> Any:
    """Return a template's weapon as a whole table. Any hand weapon that it names must exist."""
    like = entry.get("like") if isinstance(entry, dict) else entry
    if like is None:
        return entry
    changes = {key: value for key, value in entry.items() if key != "like"} if isinstance(entry, dict) else {}
    return hand_weapons()[key_for(like)] | changes


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Return a sheet's data with these changes. Attributes, skills, sensors and armor change entry by entry."""
    data = dict(base)
    for key, value in changes.items():
        if key in _MERGED and isinstance(value, dict):
            old = data.get(key, {})
            data[key] = old | {as_stored(" ".join(name.lower().split()), old): item for name, item in value.items()}
        else:
            data[key] = value
    return data


def read_sheet(data: Mapping[str, Any], reader: Reader, place: str) -> Sheet | None:
    """Return the sheet that the data describes, or None if it has faults, which the reader records."""
    before = len(reader.faults)
    whole = dict(data)
    if isinstance(weapons := whole.get("weapons"), list):
        whole["weapons"] = [_weapon(each, reader, f"{place}.weapons[{index}]") for index, each in enumerate(weapons)]
    sheet = reader.read(whole, Sheet, place)
    for key, message in sheet_faults(sheet) if sheet else ():
        reader.fault(f"{place}.{key}".lstrip("."), message)
    return sheet if len(reader.faults) == before else None


def users_own(reader: Reader) -> dict[str, Any]:
    """Return the templates of the user's library, as plain data."""
    return {key_for(name): data for name, data in reader.library(GAME).items()}


def _resolve_like(
    name: str, entry: Mapping[str, Any], own: Mapping[str, Sheet], reader: Reader | None
) -> dict[str, Any]:
    base = template_data(str(entry["like"]), own, reader) if "like" in entry else {"title": name}
    if "like" in entry and base.get("piloting") and not base.get("model"):  # specializations go by the craft's type
        base = base | {"model": base.get("title", "")}
    return merged(base, {key: value for key, value in entry.items() if key != "like"})


def template_data(name: str, own: Mapping[str, Sheet], reader: Reader | None = None) -> dict[str, Any]:
    """Return a template's data: the campaign's own, else a shipped one, else with `reader` the user's, else the book's.

    Raise ValueError if there is none of that name.
    """
    key = key_for(name)
    if key in own:
        data: dict[str, Any] = plain(own[key])
        return data
    if key in shipped():
        return shipped()[key]
    users = users_own(reader) if reader else {}
    if key in users:
        return _resolve_like(name, users[key], {}, None)
    if in_book := book_key(name):
        return book_templates()[in_book]
    complaint = _("There is no template {name}.").format(name=quoted(name))
    raise ValueError(f"{complaint} {suggestion(key, [*own, *listed(), *users])}")


def name_in_book(name: Any, own: Mapping[str, Sheet], reader: Reader | None) -> Any:
    """Return the key of the compendium's template for a name that no other template has, and otherwise the name."""
    if not isinstance(name, str) or key_for(name) in own or key_for(name) in shipped():
        return name
    return name if reader and key_for(name) in users_own(reader) else book_key(name) or name


def with_copy(own: dict[str, Sheet], name: str, sheet: Sheet) -> dict[str, Sheet]:
    """Return the campaign's templates with a copy of one from the library or the book, to play the same anywhere."""
    return own if name in own or name in shipped() else own | {name: sheet}


def with_user_templates(own: dict[str, Sheet], names: Iterable[object], reader: Reader) -> dict[str, Sheet]:
    """Return a scenario's templates, with a copy of each of the user's or the compendium's that is named."""
    wanted = dict.fromkeys(key_for(name) for name in names if isinstance(name, str))
    missing = [key for key in wanted if key not in own and key not in shipped()]
    users = users_own(reader) if missing else {}
    for key in missing:
        if key in users:
            own = own | {key: read_template(key, users[key], {}, reader, f"library.{key}") or Sheet()}
        elif key in book_templates():
            own = own | {key: read_sheet(book_templates()[key], reader, key) or Sheet()}
    return own


def read_template(
    name: str, entry: Mapping[str, Any], own: Mapping[str, Sheet], reader: Reader, place: str
) -> Sheet | None:
    try:
        return read_sheet(_resolve_like(name, entry, own, reader), reader, place)
    except ValueError as error:
        reader.fault(f"{place}.like".lstrip("."), str(error))
        return None


def read_templates(data: object, reader: Reader) -> dict[str, Sheet]:
    """Return the sheets of a file's `[templates.NAME]` tables. Each may be `like` an earlier one or a library's."""
    own: dict[str, Sheet] = {}
    for name, entry in (reader.read(data, dict[str, dict[str, Any]], "templates") or {}).items():
        own[key_for(name)] = read_template(name, entry, own, reader, f"templates.{clean(name)}") or Sheet()
    return own
