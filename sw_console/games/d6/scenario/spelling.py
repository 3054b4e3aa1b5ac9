"""The names in a scenario as people type them: in any letter case, with or without accents, and in Spanish."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from sw_console.engine.errors import Fault, Refusal
from sw_console.engine.parsing.names import find, same_name
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.state.templates import hand_weapons, key_for, shipped
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.text import clean, quoted

_TYPO_SIMILARITY = 0.88
"""An unknown skill that is at least this similar to a known one is reported as a typing error."""


def _find_key(text: Any, entries: Mapping[str, Mapping[str, Any]], label: str) -> Any:
    """Return the key of the entry that the text names, by its key or its `label` field; or else the text."""
    if not isinstance(text, str) or key_for(text) in entries:
        return text
    titles = {key: str(entry[label]) for key, entry in entries.items()}
    with suppress(Refusal):  # an ambiguous name is left for the reader of the file to report
        if found := find(text, entries, titles):
            return found
    return {title: key for key, title in titles.items()}.get(match_keyword(text, titles.values(), "d6") or "", text)


def template_key(text: Any, own: Collection[str] = ()) -> Any:
    """Return the key of the template that the text names, the scenario's `own` first; or else the text."""
    if not isinstance(text, str) or key_for(text) in own:
        return text
    return next((key for key in own if same_name(key, text)), None) or _find_key(text, shipped(), "title")


def weapon_key(text: Any) -> Any:
    """Return the key of the hand weapon that the text names, or else the text."""
    return _find_key(text, hand_weapons(), "name")


def _weapon(entry: Any) -> Any:
    if isinstance(entry, dict):
        return entry | {"like": weapon_key(entry["like"])} if "like" in entry else entry
    return weapon_key(entry)


def _skill(name: str) -> str:
    base, colon, subject = (" ".join(each.lower().split()) for each in name.partition(":"))
    known = data_file("tables")["skills"]
    base = base if base in known else match_keyword(base, known, "d6") or base
    return f"{base}: {subject}" if colon else base


def normalise_entry(entry: dict[str, Any], own: Collection[str] = ()) -> dict[str, Any]:
    """Return a figure's or a template's entry with its template, weapons and skills spelt as they are stored.

    `own` are the keys of the scenario's own templates.
    """
    entry = entry | {key: template_key(entry[key], own) for key in ("template", "like") if key in entry}
    if isinstance(weapons := entry.get("weapons"), list):
        entry["weapons"] = list(map(_weapon, weapons))
    if isinstance(skills := entry.get("skills"), dict):
        entry["skills"] = {_skill(name): dice for name, dice in skills.items()}
    return entry


def misspelt_skills(entry: Mapping[str, Any], added: Iterable[str]) -> Iterator[Fault]:
    """Yield a fault for each unknown skill that is very like a known one. Any other is the campaign's own.

    `added` are the paths of the house rules, which can add skills.
    """
    if not isinstance(skills := entry.get("skills"), dict):
        return
    known = [*data_file("tables")["skills"], *(path.removeprefix("skills.") for path in added)]
    for name in (each for each in skills if each.partition(":")[0] not in known):
        from difflib import get_close_matches

        for like in get_close_matches(name.partition(":")[0][:80], known, 1, _TYPO_SIMILARITY):
            message = _('There is no skill {name}. Did you mean {like}? A new one goes under "skills" in [tables].')
            yield Fault(f"skills.{clean(name)}", message.format(name=quoted(name), like=quoted(like)))
