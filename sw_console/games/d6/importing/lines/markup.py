"""Wiki markup, Markdown, HTML and the text of a PDF, as plain lines."""

import html
import re
import unicodedata
from collections.abc import Iterator

from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.importing.vocabulary import fold, labels
from sw_console.i18n.text import clean

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u00ab\u00bb", '"')
    | dict.fromkeys("\u25cf\u25aa\u25a0\u25e6\u2023\u00b7\u25cb\u25ba\u2043\uf0b7\uf0a7", "•")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\u00bf", "")
    | {"\u00d7": "x", "\u2044": "/", "\x0c": " ", "\x0b": " ", "\u2028": "<br>", "\u2029": "<br>"}
)
_DROPPED = re.compile(
    r"\x1b\[[0-9;]{0,30}m|<!--.{0,2000}?-->|<ref\b[^<>]{0,200}/>|<ref\b[^<>]{0,200}>[^<]{0,1000}</ref>|<(style|script)\b[^<]{0,20000}</\1>"
    r"|\[\[(?:file|image|category|archivo|imagen|categor.a):(?:[^\[\]]|\[\[[^\[\]]{0,200}\]\]){0,500}\]\]"
    r"|!\[[^\[\]]{0,200}\]\([^()]{0,500}\)|\{\{[^{}=\n]{0,200}\}\}|__[A-Z]{3,20}TOC__|__TOC__|\[(?:edit|editar)\]",
    re.IGNORECASE | re.DOTALL,
)
_REWRITTEN = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{0,200})\]\]", r"\1"),
        (r"\[([^\[\]]{1,200})\]\([^() ]{0,500}\)", r"\1"),
        (r"\[https?://[^\s\[\]]{1,500} ?([^\[\]]{0,200})\]", r"\1"),
        (r"</t[dh]>", "\t"),
        (r"^\|\+", "# "),
        (r"<h[1-6]\b[^<>]{0,200}>", "<br># "),
        (r"<li\b[^<>]{0,200}>|\[\*\]", "<br>• "),
        (r"</?(?:b|strong)>|\[/?b\]", "**"),
        (r"</?(?:br|p|div|tr|h[1-6]|ul|ol|dd|dt|hr|table)\b[^<>]{0,300}>", "<br>"),
        (r"<(?!br>)/?[a-z][a-z0-9]{0,12}(?: [^<>]{0,500})?/?>", ""),
        (r"\[/?(?:i|u|list|size|color|font|quote|code|center|indent|url|spoiler)(?:=[^\[\]]{0,200})?\]", ""),
        (r"\\([*_+.()\[\]#-])", r"\1"),
        (r"^\s{0,9}\{\{[^{}|]{0,80}$|\}\}\s{0,9}$|^```\w{0,20}|`|\\$", ""),
        (r"^\s{0,9}\|\s{0,9}([a-z][\w ]{0,40}?)\s{0,40}=(?![\"'])", lambda found: found[1].replace("_", " ") + ": "),
    )
]
_LEAD = re.compile(
    r"([ \t>]*)((?:[*:;]{1,6}(?![*\w])|[*:;]{1,6}(?=[^*]*$)|[•+>-](?=\s)|•|-(?=[^\W\d])|o(?=\t)|[ \t])*)"
)
_HEADING = re.compile(r"#{1,6} (.*?)#*|={1,6}([^=]+)={1,6}")
_BOLD = re.compile(r"('''|\*\*|__)(?=\S)([^*\n]{1,100}?)\1(\s?:)?")
_PAIRED = re.compile(r"\b([^\W\d]{2,16}) ?/ ?([^\W\d]{2,16}):? (\d[\w+]{0,6}) ?/ ?(\d[\w+]{0,6})")
_RULE = re.compile(r"[-=_*~|:+. #]*|\{\|.*|\|\}|\|-.*")
_CELL_STYLE = re.compile(r"""^(?:\s?[a-z-]{1,20}=(?:"[^"]*"|\S+))+\s?\|""")


def _label(text: str) -> str | None:
    return labels().get(fold(text).strip(" :.?*'"))


def _unbolded(found: re.Match[str]) -> str:
    """Return bold text as plain, with a colon if it is a label."""
    glued = " " * bool(_label(found[2]) and found.string[max(0, found.start() - 1) : found.start()].isalnum())
    return glued + (f"{found[2].strip()}: " if found[3] or (_label(found[2]) and ":" not in found[2]) else found[2])


def _unpaired(found: re.Match[str]) -> str:
    """Rewrite `Hull/Shields: 4D/1D` as two labelled values."""
    both = _label(found[1]) and _label(found[2])
    return f"{found[1]}: {found[3]}, {found[2]}: {found[4]}" if both else found[0]


def _plain(text: str) -> str:
    text = _BOLD.sub(_unbolded, text)
    text = re.sub(
        r"'{2,}|\*+|(?<![^\W_])_+|_{2,}|_(?![^\W_])|\.{3,}|(?: \.){3,}", lambda hit: " " * (hit[0][0] in "_. "), text
    )
    text = re.sub(r"(?<=: )\[([^\[\]]{1,30})\]", r"\1", " ".join(text.split()))  # the first edition's [4D]
    text = re.sub(r"(?i)^(weapon|arma) ?#?\d{1,2}(?::|$)", r"\1:", text)
    return _PAIRED.sub(_unpaired, re.sub(r" ?:(?: ?:)*", ":", clean(text)).strip())


class _Table:
    """Rows of cells as lines. Under a row of labels, each cell takes the label of its column."""

    def __init__(self) -> None:
        self.columns: list[str] = []

    def lines(self, cells: list[str]) -> list[str]:
        """Return the lines that one row becomes. A row of headings becomes none."""
        is_one_value = len(cells) == 2 and cells[0].rstrip().endswith(":") and not cells[1].rstrip().endswith(":")
        cells = [_plain(cell).rstrip(":") for cell in cells]
        if is_one_value and _label(cells[0]):
            return [": ".join(cells)]
        keys = [_label(cell) for cell in cells]
        if not any(re.search(r"\d", cell) for cell in cells):
            if sum(map(bool, keys)) > max(1, len(cells) // 2) and fold(cells[0]) not in ("attribute", "atributo"):
                self.columns = cells
                return []
            if re.fullmatch(r"(?:stat|attribute|field|propert|atributo|campo|caracteristica|dato)\w*", fold(cells[0])):
                self.columns = []
                return []
        if len(self.columns) == len(cells):
            is_name = _label(self.columns[0]) in (None, "weapons") or "damage" in map(_label, self.columns)
            named = [f"{label}: {cell}" for label, cell in zip(self.columns, cells, strict=True) if cell.strip("-")]
            return [cells[0], *named[1:]] if is_name else named
        return [" ".join(f"{cell}:" if key else cell for cell, key in zip(cells, keys, strict=True) if cell)]


def _cells(text: str) -> list[str] | None:
    row = text.strip()
    if row[:1] in ("|", "!") and len(row) > 1 and (row[0] == "|" or "!!" in row or _label(row[1:])):
        cells = re.split(r"\|\||!!", row[1:]) if "||" in row or "!!" in row else [row[1:]]
        cells = [_CELL_STYLE.sub("", cell) for cell in cells]
        return cells[0].removesuffix("|").split("|") if len(cells) == 1 else cells
    return [cell for cell in row.split("\t") if cell.strip()] if "\t" in row else None


def _pieces(number: int, source: str, table: _Table) -> Iterator[Line]:
    """Yield the plain lines that one line of markup becomes, blank ones included."""
    for pattern, plain in _REWRITTEN:
        source = pattern.sub(plain, source)
    source = unicodedata.normalize("NFKC", html.unescape(source).replace("\u00bd", " 1/2")).translate(_PLAIN)
    source = re.sub("[\ue000-\uf8ff]", "", source)  # a PDF's own ornaments
    pieces = source.split("<br>")
    for index, piece in enumerate(pieces):
        lead = _LEAD.match(piece)
        assert lead
        text, bullet = piece[lead.end() :].strip(), lead[2].strip()
        if _RULE.fullmatch(text):
            if "|" not in text and (len(pieces) == 1 or 0 < index < len(pieces) - 1):
                table.columns = []
                yield Line(number, "")
            continue
        heading = _HEADING.fullmatch(text) if len(text) < 300 else None
        text = (heading[1] or heading[2] or "") if heading else text
        bold = bool(_BOLD.fullmatch(text)) and not bullet
        cells = _cells(text)
        for each in table.lines(cells) if cells else [_plain(text)]:
            opens = bool(bullet or index or heading or cells or bold)
            if each:
                yield Line(number, each, len(lead[0].expandtabs(4)), opens, bool(heading) or bold)


def _is_broken(last: str, following: str) -> bool:
    """Return whether a hyphen at the end of a line breaks a word."""
    if not (last[-1:] == "-" and last[-3:-1].isalpha() and len(last) < 500):
        return False
    word = last[:-1].rpartition(" ")[2] + re.split(r"\W", following)[0]
    return (last[-2].islower() and following[0].islower()) or _label(word) is not None


def plain_lines(text: str) -> list[Line]:
    """Return a text's lines without markup or blank lines, and with hyphenated words made whole."""
    text = re.sub(r"\r+\n?", "\n", text).replace("\u00ad\n", "-\n").replace("\u00ad", "").replace("\x1a", "")
    text = _DROPPED.sub(lambda found: "\n" * found[0].count("\n"), text.replace("\ufeff", ""))
    lines: list[Line] = []
    table, gap = _Table(), False
    for number, source in enumerate(text.split("\n"), 1):
        for line in _pieces(number, source, table) if source.strip() else [Line(number, "")]:
            if not line.text:
                gap = True
                continue
            last = lines[-1].text if lines else ""
            if _is_broken(last, line.text):
                whole = last if line.text.startswith(("wing", "class", "sensitive", "out", "linked")) else last[:-1]
                lines[-1] = lines[-1]._replace(text=whole + line.text)
            else:
                lines.append(line._replace(gap=gap))
            gap = False
    return lines
