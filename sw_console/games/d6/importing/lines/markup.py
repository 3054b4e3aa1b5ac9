"""Taking the markup of wikis, Markdown, HTML and BBCode out of a text.

Every repeat in these patterns has a bound, so that markup which is never closed costs no more than any other text.
"""

import html
import re
import unicodedata
from collections.abc import Callable

from sw_console.games.d6.importing.vocabulary import label_key, verbose
from sw_console.i18n.text import clean

BREAK = "<br>"
"""What stands for any break inside a line, until the line is split."""
BOLD = re.compile(r"(?P<mark>'''|\*\*|__)(?=\S)(?P<text>[^*\n]{1,100}?)(?P=mark)(?P<colon>\s?:)?")

_PLAIN_CHARACTERS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u00ab\u00bb", '"')
    | dict.fromkeys("\u25cf\u25aa\u25a0\u25e6\u2023\u00b7\u25cb\u25ba\u2043\uf0b7\uf0a7", "•")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\u00bf", "")
    | {"\u00d7": "x", "\u2044": "/", "\x0c": " ", "\x0b": " ", "\u2028": BREAK, "\u2029": BREAK}
)
_PDF_ORNAMENT = re.compile("[\ue000-\uf8ff]")
_NOT_SHOWN = re.compile(
    r"""
    \x1b\[ [0-9;]{0,30} m                                       # a terminal's colour
  | <!-- .{0,2000}? -->
  | <ref\b [^<>]{0,200} />  |  <ref\b [^<>]{0,200} > [^<]{0,1000} </ref>
  | <(?P<tag>style|script)\b [^<]{0,20000} </(?P=tag)>
  | \[\[ (?:file|image|category|archivo|imagen|categor.a):      # a wiki's picture, whose caption may have links
        (?: [^\[\]] | \[\[[^\[\]]{0,200}\]\] ){0,500} \]\]
  | !\[ [^\[\]]{0,200} \] \( [^()]{0,500} \)                    # Markdown's picture
  | \{\{ (?![^{}\n]{0,200}\|\d{1,2}d) [^{}=\n]{0,200} \}\}  # a wiki's template with no values or dice
  | __(?:[A-Z]{3,20})?TOC__  |  \[(?:edit|editar)\]
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_REPLACEMENTS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    # Links: [[page|text]], [text](address) and [address text]
    (r"\[\[(?:[^\[\]|]{0,200}\|)?(?P<text>[^\[\]]{0,200})\]\]", r"\g<text>"),
    (r"\[(?P<text>[^\[\]]{1,200})\]\([^() ]{0,500}\)", r"\g<text>"),
    (r"\[https?://[^\s\[\]]{1,500} ?(?P<text>[^\[\]]{0,200})\]", r"\g<text>"),
    # A wiki's template around a value: {{nowrap|4D}}
    (r"\{\{[^{}|=]{0,40}\|(?P<text>[^{}=]{1,200})\}\}", r"\g<text>"),
    # Cells, captions, headings, bullets, bold text and breaks
    (r"</t[dh]>", "\t"),
    (r"^\|\+", "# "),
    (r"<h[1-6]\b[^<>]{0,200}>", f"{BREAK}# "),
    (r"<li\b[^<>]{0,200}>|\[\*\]", f"{BREAK}• "),
    (r"</?(?:b|strong)>|\[/?b\]", "**"),
    (r"</?(?:br|p|div|tr|h[1-6]|ul|ol|dd|dt|hr|table)\b[^<>]{0,300}>", BREAK),
    # Any other tag of HTML or BBCode
    (r"<(?!br>)/?[a-z][a-z0-9]{0,12}(?: [^<>]{0,500})?/?>", ""),
    (r"\[/?(?:i|u|list|size|color|font|quote|code|center|indent|url|spoiler)(?:=[^\[\]]{0,200})?\]", ""),
    # Markdown's escapes and marks of code
    (r"\\(?P<mark>[*_+.()\[\]#-])", r"\g<mark>"),
    (r"^```\w{0,20}|`|\\$", ""),
    # A wiki's infobox: its first and last lines, and "| hull_code = 4D"
    (r"^\s{0,9}\{\{[^{}|]{0,80}$|\}\}\s{0,9}$", ""),
    (
        r"^\s{0,9}\|\s{0,9}(?P<label>[a-z][\w ]{0,40}?)\s{0,40}=(?![\"'])",
        lambda found: found["label"].replace("_", " ") + ": ",
    ),
]
_REWRITES = [(re.compile(pattern, re.IGNORECASE), plain) for pattern, plain in _REPLACEMENTS]
_EMPHASIS = re.compile(r"'{2,}|\*+")
_FILLER = verbose(
    r"""
    (?<![^\W_]) _+ | _{2,} | _(?![^\W_])    # underscores, unless one is inside a word
  | \.{3,} | (?:[ ]\.){3,}                  # the dots that lead to a value
    """
)
_SQUARE_BRACKETS = re.compile(r"(?:(?<=: )|^(?=[^\]]*\]$))\[(?P<value>[^\[\]]{1,30})\]")
"""The first edition's `Hull: [4D]`, or a whole line such as `[DEXTERITY 3D]`."""
_NUMBERED_LABEL = re.compile(r"^(?P<label>weapon|arma) ?#?\d{1,2}(?::|$)", re.IGNORECASE)
_COLONS = re.compile(r" ?:(?: ?:)*")
_TWO_LABELS = verbose(
    r"""
    \b (?P<first>[^\W\d]{2,16}) \s?/\s? (?P<second>[^\W\d]{2,16}) :? \s     # Hull/Shields:
    (?P<first_value>\d[\w+]{0,6}) \s?/\s? (?P<second_value>\d[\w+]{0,6})    # 4D/1D
    """
)


def without_unshown(text: str) -> str:
    """Return a text without what a reader of the page would not see. Each line keeps its number."""
    return _NOT_SHOWN.sub(lambda found: "\n" * found[0].count("\n"), text)


def simplified(source: str) -> str:
    """Return a line with only Markdown's headings and bold text, bullets, tabs between cells, and BREAK."""
    for pattern, plain in _REWRITES:
        source = pattern.sub(plain, source)
    source = unicodedata.normalize("NFKC", html.unescape(source).replace("\u00bd", " 1/2"))
    return _PDF_ORNAMENT.sub("", source.translate(_PLAIN_CHARACTERS))


def _unbolded(found: re.Match[str]) -> str:
    """Return bold text as plain, with a colon if it is a label."""
    text, is_label = found["text"], label_key(found["text"]) is not None
    touches_a_word = found.string[max(0, found.start() - 1) : found.start()].isalnum()
    if found["colon"] or (is_label and ":" not in text):
        text = f"{text.strip()}: "
    return f" {text}" if is_label and touches_a_word else text


def _one_label_each(found: re.Match[str]) -> str:
    if not (label_key(found["first"]) and label_key(found["second"])):
        return found[0]
    return found.expand(r"\g<first>: \g<first_value>, \g<second>: \g<second_value>")


def plain_text(text: str) -> str:
    """Return a simplified line or cell with no markup, and with each label in the form `Label: value`."""
    text = _FILLER.sub(" ", _EMPHASIS.sub("", BOLD.sub(_unbolded, text)))
    text = _SQUARE_BRACKETS.sub(r"\g<value>", " ".join(text.split()).replace(" // ", " • "))
    text = _COLONS.sub(":", clean(_NUMBERED_LABEL.sub(r"\g<label>:", text))).strip()
    return _TWO_LABELS.sub(_one_label_each, text)
