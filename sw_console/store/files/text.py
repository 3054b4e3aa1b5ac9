"""Reading text and TOML as editors really save them."""

import contextlib
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sw_console.engine.errors import Fault, LoadError
from sw_console.i18n.text import clean, quoted
from sw_console.i18n.translate import N_, _
from sw_console.store.files.decoding import decode
from sw_console.store.files.toml_lines import FREE_TEXT, lines_of

LARGEST_FILE = 32 * 1024 * 1024
TOML_NONE = {"(none)": True}
"""TOML has no null, so a saved position holds this where a None cannot be left out."""
DEEPEST = 32
"""Tables and lists inside one another."""
MOST_SYNTAX_FAULTS = 20
_REREAD = 4 * 1024 * 1024
"""Each fault of syntax after the first costs another reading, so the search ends after this many characters."""
CAUSES = (
    *(N_("No such file or directory"), N_("Permission denied"), N_("Is a directory"), N_("Not a directory")),
    *(N_("No space left on device"), N_("Read-only file system"), N_("File name too long"), N_("File exists")),
    *(N_("Invalid value"), N_("Invalid statement"), N_("Cannot overwrite a value"), N_("Unclosed array")),
    *(N_("Unclosed inline table"), N_("Unterminated string"), N_("Invalid initial character for a key part")),
    *(N_("Expected newline or end of document after a statement"), N_("Expected '=' after a key in a key/value pair")),
    *(N_("Expected ']' at the end of a table declaration"), N_("Expected ']]' at the end of an array declaration")),
    *(N_("Unescaped '\\' in a string"), N_("Illegal character '\\n'")),
)
"""For the catalogue: what the system and tomllib usually say."""
_TRUTHS = ("true", "false")


def _text_of(raw: bytes, path: Path) -> str:
    if "\0" in (text := decode(raw))[:4]:
        raise LoadError(path, _("It is not text in UTF-8, UTF-16 or Windows-1252."))
    return text


def read_text(path: Path) -> str:
    """Return a file's text, with plain line ends. Raises LoadError."""
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
        if len(raw) > LARGEST_FILE:
            raise LoadError(path, _("It is larger than the limit of {size} MB.").format(size=LARGEST_FILE >> 20))
        return re.sub(r"\r\r?\n|\r", "\n", _text_of(raw, path)).removesuffix("\x1a")
    except OSError as error:
        raise LoadError(path, _("It cannot be read: {cause}.").format(cause=_(error.strerror or ""))) from None
    except ValueError:  # a null character in its name
        raise LoadError(path, _("It cannot be read: {cause}.").format(cause=_(CAUSES[0]))) from None


def repair_toml(text: str) -> str:
    """Repair what TOML forbids but can mean only one thing: `True`, an accent in a key, odd spaces, a code fence."""

    def mend(found: re.Match[str]) -> str:
        word, key = found["word"], found["key"] is not None
        if not word:
            return " " if found["blank"] else found[0]
        return f'"{word}"' if key and not word.isascii() else word.lower() if word.lower() in _TRUTHS else word

    blank = r"[\u00a0\u2000-\u200b\u202f\u3000\ufeff]|^```\w*+$"
    return re.sub(
        rf"(?sm){FREE_TEXT}|(?P<blank>{blank})|(?P<word>[\w\u0300-\u036f-]++)(?P<key>(?=\s*+[.=\]]))?", mend, text
    )


def _loads(text: str) -> dict[str, Any]:
    if re.search(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{DEEPEST}}}", re.sub(f"(?s){FREE_TEXT}", "s", text)):
        raise RecursionError  # tomllib would take the square of this key's length
    return tomllib.loads(text)


def swapped(data: Any, old: Any, new: Any) -> Any:
    """Return plain data with one value in place of another, wherever it occurs."""
    if data == old:
        return new
    if isinstance(data, dict):
        return {key: swapped(item, old, new) for key, item in data.items()}
    return [swapped(item, old, new) for item in data] if isinstance(data, list) else data


def read_toml(path: Path) -> dict[str, Any]:
    """Return a file's data, with its keys in lower case unless it is a saved position. Raises LoadError."""
    return parse_toml(read_text(path), path)


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """Return the data of a TOML text, as `read_toml` does. `path` names it in faults. Raises LoadError."""
    faults: list[Fault] = []
    try:
        try:
            data: dict[str, Any] = _loads(text)
        except ValueError:
            data = _loads(text := repair_toml(text))
        tidied: dict[str, Any] = swapped(data, TOML_NONE, None) if "scenes" in data else _tidy(data, "", 0, faults)
    except RecursionError:
        raise LoadError(path, _("Its tables or lists are nested too deeply.")) from None
    except ValueError as error:
        raise LoadError(path, *_syntax_faults(str(error), text)) from None
    if faults:
        raise LoadError(path, *with_line_numbers(path, faults))
    return tidied


def _tidy(data: Any, place: str, depth: int, faults: list[Fault]) -> Any:
    """Return data with its keys in lower case, except templates' titles and single characters, which are symbols."""
    if depth > DEEPEST:
        raise RecursionError
    if isinstance(data, list):
        return [
            _tidy(each, f"{place}[{index}]", depth + 1, faults) if isinstance(each, dict | list) else each
            for index, each in enumerate(data)
        ]
    tidy = {}
    for given, value in data.items():
        key = given if len(given) == 1 else " ".join(clean(given).split())
        key = key if len(key) == 1 or place == ".templates" else key.lower()
        if key in tidy:
            message = _("This key is given twice, once as {other}.").format(other=quoted(given))
            faults.append(Fault(f"{place}.{key}"[1:], message))
        tidy[key] = _tidy(value, f"{place}.{key}", depth + 1, faults) if isinstance(value, dict | list) else value
    return tidy


def _syntax_faults(complaint: str, text: str) -> Iterator[Fault]:
    """Yield faults of syntax. It reads on after a faulty `key = value`, and stops at any other fault."""
    lines = text.split("\n")
    for attempt in range(min(MOST_SYNTAX_FAULTS, 1 + _REREAD // (len(text) + 1))):
        cause, _at, where = complaint.partition(" (at ")
        message = _("This is not valid TOML: {cause}.").format(cause=_(clean(cause[:120])))
        if not (found := re.match(r"line (\d+), column (\d+)", where)):
            if not attempt:
                yield Fault(_("end of the file") if where else "", message)
            return
        line = lines[int(found[1]) - 1]
        place = _("line {line}, column {column}").format(line=found[1], column=found[2])
        yield Fault(place, f"{message} {_advice(line)}".strip())
        bare = re.sub(f"(?s){FREE_TEXT}", "s", line)
        if (
            "=" not in bare
            or "Unclosed" in cause
            or bare.count("[") != bare.count("]")
            or re.search("\"{3}|'{3}", line)
        ):
            return
        lines[int(found[1]) - 1] = ""
        try:
            tomllib.loads("\n".join(lines))
            return
        except (ValueError, RecursionError) as error:
            complaint = str(error)


def _advice(line: str) -> str:
    if re.search("[\u201c\u201d\u2018\u2019«»]", line):
        return _("The line has curly quotes; type plain ones.")
    if re.search(r"= *-?\d+,\d+ *$", line):
        return _("Write a number with a point, as in 1.5, and a square in brackets, as in [12, 7].")
    if re.search(r"= *(?!true|false)(\d+[dD]|[^\W\d])", re.sub(f"(?s){FREE_TEXT}", "0", line)):
        return _('Words and dice codes go in quotes, as in "4D+2".')
    return ""


def with_line_numbers(path: Path, faults: Sequence[Fault]) -> list[Fault]:
    """Return the faults of a TOML file in the file's order, each with the line of its key."""
    numbers: list[int | None] = [None] * len(faults)
    if faults and path.is_file():  # a pipe cannot be read twice
        with contextlib.suppress(LoadError, RecursionError):
            numbers = lines_of(repair_toml(read_text(path)), [fault.place for fault in faults])
    return [
        Fault(_("line {line}: {place}").format(line=number, place=fault.place), fault.message) if number else fault
        for number, fault in sorted(zip(numbers, faults, strict=True), key=lambda each: each[0] or 0)
    ]


@contextlib.contextmanager
def adding_line_numbers(path: Path) -> Iterator[None]:
    """Add line numbers to the faults of any LoadError about this file that the block raises."""
    try:
        yield
    except LoadError as error:
        if type(error) is not LoadError or error.source != str(path):
            raise
        raise LoadError(path, *with_line_numbers(path, error.faults)) from None
