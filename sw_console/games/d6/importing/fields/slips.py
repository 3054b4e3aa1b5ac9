"""Correcting a scanner's or a typist's slips: `5can`, `Manueverabilty`, `lD`, `4D=2`."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import lru_cache
from itertools import dropwhile

from sw_console.engine.scenarios.importer_api import Remark
from sw_console.games.d6.importing.fields.field import ATTRIBUTES
from sw_console.games.d6.importing.fields.shapes import fits
from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.matching import is_skill
from sw_console.games.d6.importing.notation import CODE
from sw_console.games.d6.importing.vocabulary import fold, labels, spellings, verbose, words
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted

_MISREAD_CODE = re.compile(
    r"""
    (?:(?<=[:/+]\s)|(?<=[:/+])) [lio]d (?=$|[+,;)])     # Hull: lD
  | (?<=\s) (?: (?-i:lD)\b | [io]d(?=\+[12]\b) )        # TECHNICAL lD or ID+2, but not "forged ID"
  | (?<=\dd\+) [li] (?!\w)                              # 4D+l
  | (?<=:\sx) [li] (?=\d?(?:$|[,;]))                          # Hyperdrive: xl or xl2
  | (?<=\dd) = (?=[12]\b)                               # 4D=2
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LABEL = verbose(
    rf"""
    (?P<label> (?:[a-z]|[015](?=[a-ce-z])) [a-z015 ]{{2,28}}? [a-z1] )  # words, in which 0, 1 and 5 may be letters
    (?: (?P<colon>:) | (?=\s{CODE}) ) \s?
    """
)
_ATTRIBUTE_WITH_CODE = re.compile(rf"({spellings(*ATTRIBUTES)})\W{{1,3}}(?={CODE})")
_WORD_WITH_CODE = re.compile(rf"(?<![^\W\d]{{2}} )\b[^\W\d]{{6,14}}(?=:? {CODE})", re.IGNORECASE)
"""A name of one word, as `Strenght` is in `dodge 4D, Strenght 3D`."""
_CODE_FOR_ALL = re.compile(rf"(?i)(?:^|[,.:]? )(?:{words('has')} )?(?P<code>{CODE}) {words('in_everything')}")
"""`has 2D in everything`, which the books write as `All stats are 2D`."""
_LONGEST_QUOTATION = 40
_AS_DIGITS = str.maketrans("lLiIoO=", "111100+")
_AS_LETTERS = str.maketrans("015", "ols")


@lru_cache(maxsize=1024)
def nearest_label(word: str, cutoff: float = 0.7) -> str | None:
    """Return the known label that is most like a word, or None."""
    known = [each for each in labels() if len(each) > 3 and abs(len(each) - len(word)) < 4]
    return next(iter(get_close_matches(word, known, 1, cutoff)), None)


def _with_label_corrected(text: str) -> str:
    """Return a line with its first words replaced by a label, if they are nearly one and its value follows."""
    found = _LABEL.match(fold(text))
    if not found or found["label"] in labels() or is_skill(found["label"]):
        return text
    written = found["label"]
    near = nearest_label(written.translate(_AS_LETTERS), 0.75 if len(written) == 4 else 0.82)
    if not near or (near.count(" ") < written.count(" ") and near != written.replace(" ", "")):
        return text
    key = labels()[near]
    is_label = (found["colon"] or key in ATTRIBUTES) and fits(key, fold(text)[found.end() :])
    return near.title() + text[len(written) :] if is_label else text


def _lacking_attributes(lines: list[Line]) -> set[str]:
    """Return the attributes that a text gives less often than some other."""
    times = Counter(labels()[word] for line in lines for word in _ATTRIBUTE_WITH_CODE.findall(fold(line.text)))
    most = max(times[key] for key in ATTRIBUTES)
    return {key for key in ATTRIBUTES if times[key] < most}


def _with_attributes_corrected(text: str, lacking: set[str]) -> str:
    """Return a line with each word that has a code, and is nearly a lacking attribute's name, replaced by that."""

    def corrected(found: re.Match[str]) -> str:
        word = fold(found[0])
        near = None if word in labels() or is_skill(word) else nearest_label(word, 0.8)
        return near.title() if near and labels()[near] in lacking else found[0]

    return _WORD_WITH_CODE.sub(corrected, text) if lacking else text


def without_slips(lines: list[Line]) -> tuple[list[Line], list[Remark]]:
    """Return the lines with their slips corrected, and a remark on each that had any."""
    corrected, remarks = [], []
    lacking = _lacking_attributes(lines)
    for line in lines:
        text = _with_label_corrected(_MISREAD_CODE.sub(lambda found: found[0].translate(_AS_DIGITS), line.text))
        text = _with_attributes_corrected(text, lacking)
        text = _CODE_FOR_ALL.sub(r". All stats are \g<code>", text).removeprefix(". ") if lacking else text
        corrected.append(line.with_text(text))
        if text != line.text:
            from_slip = " ".join(dropwhile(set(line.text.split()).__contains__, text.split())) or text
            message = _("Read as {text}.").format(text=quoted(from_slip if len(text) > _LONGEST_QUOTATION else text))
            remarks.append(Remark(line.number, line.text, message, unread=False))
    return corrected, remarks
