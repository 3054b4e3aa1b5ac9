"""Lists of names as a sentence gives them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from sw_console.i18n.language import current_language
from sw_console.i18n.translate import _

_NUMBER_AT_END = re.compile(r"\s+\d+$")
_SOUND_OF_I = re.compile(r"h?[ií](?![aeo])", re.IGNORECASE)
"""Before this, the Spanish «y» becomes «e»."""
_FEWEST_COUNTED = 4
_REGULAR_PLURAL = {
    "en": re.compile(r"(?!.* of )([\w /-]*[a-gi-rtw](?<!man))()"),
    "es": re.compile(r"(\w*[aeo])( de .*| [A-Z]+|)"),
}
"""The names whose plural is certain to be made by an s after the first group."""


def listed(parts: Sequence[str]) -> str:
    """Return "A", "A and B" or "A, B and C"."""
    if len(parts) < 2:
        return "".join(parts)
    most, last = ", ".join(parts[:-1]), parts[-1]
    if current_language() == "es" and _SOUND_OF_I.match(last):
        return f"{most} e {last}"
    return _("{most} and {last}").format(most=most, last=last)


def _counted(kind: str, count: int) -> str:
    regular = _REGULAR_PLURAL.get(current_language())
    found = regular.fullmatch(kind) if regular else None
    return f"{count} {found[1]}s{found[2]}" if found else f"{count} × {kind}"


def names_in_short(names: Sequence[str], kinds: Mapping[str, str], most: int = 5) -> str:
    """Return names as a list in which many of one kind are counted, as in "Dresk and 12 stormtroopers".

    A name that is not in `kinds` is of one kind with those that differ from it only in a number at the end.
    """
    kind_of = {name: kinds.get(name) or _NUMBER_AT_END.sub("", name) for name in names}
    counts = Counter(kind_of[name] for name in names)
    parts: dict[str, int] = {}
    for name, same in Counter(names).items():
        if (count := counts[kind_of[name]]) >= _FEWEST_COUNTED:
            parts[_counted(kind_of[name], count)] = count
        else:
            parts[_counted(name, same) if same > 1 else name] = same
    if len(parts) <= most:
        return listed(list(parts))
    rest = sum(list(parts.values())[most - 1 :])
    return listed([*list(parts)[: most - 1], _("{count} more").format(count=rest)])
