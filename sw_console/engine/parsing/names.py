"""The one look-up for whatever a user names: a figure, a seat, a skill, a card, a scene."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Any, Protocol

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.splitting import unquoted
from sw_console.i18n.keywords import key_of, localise_keyword, match_keyword
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import _

MOST_WORDS = 12
"""A name of more words than this needs quotes or hyphens."""
_MOST_LISTED = 20
_NONE: Mapping[str, str] = MappingProxyType({})


class HasMembers(Protocol):
    """The methods of a `Game` that say who is in a view, and what they are called."""

    def sides(self, view: Any, /) -> Sequence[str]: ...

    def members(self, view: Any, /) -> Iterable[str]: ...

    def name_of(self, view: Any, id: str, /) -> str: ...

    def map_labels(self, view: Any, /) -> Mapping[str, str]: ...


@lru_cache(16384)
def name_key(text: str) -> str:
    """Return what two spellings of a name share: its words without case, accents or punctuation, joined by hyphens."""
    key = key_of(text)
    return "-".join(re.findall(r"[^\s!-*,-/:-@\[-`{-~“”«»]+", key)) or key


def first_name(name: str) -> str:
    """Return the first word of a name, as `name_key` spells it."""
    return name_key(name).partition("-")[0]


def same_name(one: str, other: str) -> bool:
    """Return whether two texts spell the same name."""
    return name_key(one) == name_key(other)


def as_stored(name: str, stored: Iterable[str]) -> str:
    """Return the spelling that this name already has among the stored ones, or else the name as it is."""
    known = list(stored)
    return name if name in known else next((each for each in known if key_of(each) == key_of(name)), name)


def new_id(text: str, stored: Iterable[str] = ()) -> str:
    """Return a typed name in the form of an id, spelt as it already is if it is among the stored ones."""
    return as_stored("-".join(unquoted(text).lower().split()), stored)


def ambiguous(text: str, candidates: Sequence[str]) -> Refusal:
    """Return the refusal for a text that fits all of these."""
    listed = ", ".join(candidates[:_MOST_LISTED]) + (", …" if len(candidates) > _MOST_LISTED else "")
    return Refusal(Kind.AMBIGUOUS, _("{text} could mean any of: {names}.").format(text=quoted(text), names=listed))


def _matches(text: str, ids: list[str], titles: Mapping[str, str], labels: Mapping[str, str]) -> Iterator[list[str]]:
    """Yield the ids that fit the text by each way of matching, the strictest way first."""
    yield [id for id in ids if id == text]
    yield [id for id in ids if id == text.lower()]
    key, loose = key_of(text), name_key(text)
    yield [id for id in ids if key_of(id) == key]
    # Letter case tells two sides' labels apart, so it is ignored only when no label has the case that was typed.
    labelled = {id for id, label in labels.items() if text in (label, *label.split())}
    labelled = labelled or {id for id, label in labels.items() if key in map(key_of, (label, *label.split()))}
    yield [id for id in ids if id in labelled or (id in titles and key_of(titles[id]) == key)]
    if (translated := match_keyword(text, ids)) is not None:
        yield [translated]
    spellings = {id: (name_key(id), name_key(titles.get(id, id))) for id in ids}
    yield [id for id in ids if loose in spellings[id]]
    yield [id for id in ids if any(loose == each.replace("-", "") for each in spellings[id])]
    # A figure's name may end in a number that only tells it from its like: "Stormtrooper 375".
    yield [id for id in ids if id in labels and re.sub(r"-[0-9]+$", "", spellings[id][1]) == loose]


def find(
    text: str, ids: Iterable[str], titles: Mapping[str, str] = _NONE, labels: Mapping[str, str] = _NONE
) -> str | None:
    """Return the id that the text means, or None. Raise an `ambiguous` Refusal if it fits several equally well.

    `titles` and `labels` give, by id, the name that is shown and the label on the map, or several labels with
    spaces between. An id wins over both.
    """
    found = next(filter(None, _matches(unquoted(text.strip()), list(dict.fromkeys(ids)), titles, labels)), [])
    if len(found) > 1:
        raise ambiguous(text, [str(id) for id in found])
    return found[0] if found else None


def named(
    text: str,
    names: Iterable[str],
    missing: str,
    titles: Mapping[str, str] = _NONE,
    labels: Mapping[str, str] = _NONE,
    domain: str = "",
) -> str:
    """Return the one of `names` that the text means, as `find` does, or raise an `unknown` Refusal.

    `missing` is the complaint, with `{name}` in it. The nearest of `names` is suggested after it, as a word of the
    game whose translation `domain` is given.
    """
    known = list(names)
    if text in known:
        return text
    if (found := find(text, known, titles, labels)) is not None:
        return found
    nearest = suggestion(text, (localise_keyword(each, domain).lower() for each in known))
    raise Refusal(Kind.UNKNOWN, f"{missing.format(name=quoted(text))} {nearest}")


def titles_in(game: HasMembers, view: Any, ids: Iterable[str]) -> dict[str, str]:
    """Return the shown name of each of these ids. One that is no side or member in the view has its id."""
    present = {*game.sides(view), *game.members(view)}
    return {id: game.name_of(view, id) if id in present else id for id in ids}


def named_in(game: HasMembers, view: Any, text: str, ids: Collection[str], missing: str) -> str:
    """Return the one of these sides, members or seats that the text means, by id, name or label in this view."""
    if text in ids:
        return text
    return named(text, ids, missing, titles_in(game, view, ids), game.map_labels(view))


def name_lengths(words: Sequence[str], titles: Mapping[str, str]) -> list[int]:
    """Return how many of the first words could be one name, the likeliest count first. It always includes 1.

    The longest name is the likeliest. But a first word that is an id comes before the longer name of anything else,
    so `move argo 2` moves `argo`, though there is an `argo-2`.
    """
    if len(words) < 2:
        return [1]
    start = f"{name_key(words[0])}-{name_key(words[1])}"
    longer = [
        (key, id) for id, title in titles.items() for key in (name_key(id), name_key(title)) if key.startswith(start)
    ]
    if not longer:
        return [1]
    counts = {name_key(" ".join(words[:count])): count for count in range(min(len(words), MOST_WORDS), 1, -1)}
    found = sorted(((counts[key], id) for key, id in longer if key in counts), reverse=True)
    first = words[0].lower()
    likelier = [count for count, id in found if id == first or first not in titles]
    return list(dict.fromkeys([*likelier, 1, *(count for count, _id in found)]))


def listed_names(words: Sequence[str], titles: Mapping[str, str]) -> Iterator[str]:
    """Yield each name in a list of words, taking the likeliest length for each."""
    start = 0
    while start < len(words):
        count = name_lengths(words[start : start + MOST_WORDS], titles)[0]
        yield " ".join(words[start : start + count])
        start += count
