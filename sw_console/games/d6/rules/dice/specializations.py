"""Whether a specialization, such as `space transports: YT-1300`, covers the craft or weapon in use (§1)."""

import re
from functools import lru_cache

from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.tables import Tables, data_file


def craft_names(craft: Figure) -> str:
    """Return every name by which a specialization may know a craft's type."""
    sheet = craft.sheet
    model = sheet.model or data_file("starships").get(craft.template, {}).get("model", "")
    return " ".join((craft.template, sheet.title, model, sheet.piloting.partition(":")[2]))


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    """Split a name into words and numbers, so that letter case, accents, punctuation and plurals do not count."""
    return tuple(re.sub(r"(?<=..)(es|e|s)$", "", word) for word in re.findall(r"\d+|[^\W\d_]+", name_key(text)))


@lru_cache(maxsize=1024)
def _is_within(part: tuple[str, ...], whole: tuple[str, ...]) -> bool:
    """Return whether some run of the words of `whole` spells `part`, so that `xwing` is within `x wing`."""
    wanted = "".join(part)
    for start in range(len(whole)):
        run = ""
        for word in whole[start:]:
            run += word
            if run == wanted:
                return True
            if not wanted.startswith(run):
                break
    return False


def covers(tables: Tables, speciality: str, subject: str) -> bool:
    """Return whether a specialization applies to a subject, which is one or more names of a craft or a weapon.

    It does if its words are in the subject. General words may be left out, so `YT-1300 transports` covers a YT-1300
    freighter. One type of weapon never covers another, so `blaster pistol` does not cover a heavy blaster pistol.
    """
    table, wanted, named = tables["specialization"], _words(speciality), _words(subject)
    types = [_words(each) for each in table["weapon_types"]]
    if wanted in types:
        return wanted == max((each for each in types if _is_within(each, named)), key=len, default=None)
    general = _words(" ".join(table["general_words"]))
    wanted_type, named_type = (tuple(word for word in words if word not in general) for words in (wanted, named))
    return _is_within(wanted, named) or _is_within(wanted_type, named_type)
