"""Turns what a terminal sends into keys, clicks and pastes, however a slow line cuts it up or runs it together.

Textual's parser names each whole sequence. It is not given the raw stream, because it types out a sequence that it
does not know or that arrives late, and it drops an Escape that is closely followed by another key.
"""

import re
import sys
from collections.abc import Iterator

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.message import Message

from sw_console.i18n.text import clean

ESC = "\x1b"
TOGETHER = 0.025
"""Seconds. Nobody presses two keys this close together, so the second may be part of the first."""
LATE = 1.5
"""Seconds that the rest of a sequence may lag behind its Escape."""
STALLED = 5.0
"""Seconds of silence after which an unfinished paste or sequence is given up."""

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(
    r"""\x1b(?:
        \[\[[A-E] | \[\d+\$ | \[M[^\x1b]{3}          # the Linux console, rxvt, and the oldest mouse reports
        | \[(?![\[M]) [0-?]* [ -/]* [@-~] | \[[0-?]+[ -/]*M
        | O[A-DFHMP-Sa-dj-y]
        | [\]P_] [ -~]* (?:\x07|\x1b\\)              # a terminal's answer to a query
    )""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]*[ -/]*|\[\[|\[M[^\x1b]{0,2}|O)?\Z")
_BROKEN = re.compile(r"\x1b\[[0-?]+[ -/]*")
_LATE_REST = re.compile(r"\[|O(?:[A-DFHP-S]|\Z)")
_TEXT = re.compile(r"[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]+")
_KITTY = re.compile(r"\x1b\[(\d{1,7})(?::(\d{0,7}))?(?::\d*)?(?:;(\d{0,3})(?::(\d))?(?:;([\d:]*))?)?([u~A-FHPQS])")
_XTERM_OTHER_KEY = re.compile(r"\x1b\[27;(\d+);(\d+)~")
_LONGEST_SEQUENCE = 32
"""Textual's parser types out a longer one."""
_SHORTEST_PASTE = 4
"""Characters that come together. After as many, more are awaited for a moment, since a paste comes in pieces."""
_SHIFT, _CAPS_LOCK, _NUM_LOCK = 1, 64, 128
_RELEASED = "3"
_KEYPAD = dict(zip((*range(57399, 57414), 57415, 57416), "0123456789./*-+=,", strict=True))
_FUNCTION_KEYS = range(57344, 63744)
_SAME_KEYS = {
    **dict.fromkeys(("shift+backspace", "ctrl+h"), "backspace"),
    **dict.fromkeys(("shift+enter", "ctrl+m"), "enter"),
    "ctrl+i": "tab",
    "ctrl+left_square_bracket": "escape",
}
"""Only kitty's protocol tells these apart."""
_MODIFIER = re.compile(r"(?:.+\+)?(?:(?:left|right|iso)_(?:level\d_)?(?:shift|control|alt|super|hyper|meta)|\w+_lock)")


class EscapeOrAlt(events.InputEvent):
    """An Escape and a key that came together, which is also how most terminals send Alt with that key."""

    def __init__(self, key: str) -> None:
        super().__init__()
        self.key = key


class EscapeWithdrawn(events.InputEvent):
    """The last Escape was not a key: it began a sequence whose rest came late."""


class Burst(events.InputEvent):
    """Characters that came together. They were typed ahead, or pasted in a terminal that does not mark pastes."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


def name_of(event: events.Key) -> str:
    """Return the character that a key types, or else Textual's name for it, or "" for a modifier on its own."""
    if _MODIFIER.fullmatch(event.key):
        return ""
    character = event.character or ""
    if len(character) == 1 and clean(character) == character and not event.key.startswith("alt+"):
        return character
    return _SAME_KEYS.get(event.key, event.key)


def keys_in(text: str) -> list[str]:
    """Return the names of the keys that would type a burst's text."""
    names = {"\r": "enter", "\n": "ctrl+j", "\t": "tab"}
    return [names.get(each, each) for each in text if each in names or clean(each)]


def _typed_by(key: re.Match[str]) -> str:
    """Return the text that a key of kitty's protocol types, or "" if it types none."""
    code, shifted, modifiers, _event, text, final = key.groups(default="")
    held, number = int(modifiers or 1) - 1, int(code)
    if final != "u":
        return ""
    if text:
        return "".join(chr(int(each)) for each in text.split(":") if each and 32 <= int(each) <= sys.maxunicode)
    if held & ~(_SHIFT | _CAPS_LOCK | _NUM_LOCK) or number in _FUNCTION_KEYS:
        return _KEYPAD.get(number, "") if not held & ~(_CAPS_LOCK | _NUM_LOCK) else ""
    number = int(shifted) if shifted and held & _SHIFT else number
    if number < 32 or number == 127 or number > sys.maxunicode:
        return ""
    return chr(number).upper() if bool(held & _SHIFT) != bool(held & _CAPS_LOCK) else chr(number)


class Keyboard:
    """Is fed the terminal's text as it arrives, and holds back whatever may not be whole yet."""

    def __init__(self) -> None:
        self._parser = XTermParser()
        self._held = ""
        self._arrived = 0.0
        """When the last of the held text came."""
        self._escaped: float | None = None
        """When an Escape was passed on, if nothing has come since."""
        self._late = False
        """The held text begins with an Escape that has been passed on already."""

    @property
    def deadline(self) -> float | None:
        """Return when `flush` is due, or None if nothing is held."""
        if not self._held:
            return None
        if self._held in (ESC, ESC + ESC):
            return self._arrived + constants.ESCAPE_DELAY
        if self._held.startswith(ESC):
            return self._arrived + (LATE if len(self._held) == 2 else STALLED)
        return self._arrived + 2 * TOGETHER

    def feed(self, text: str, now: float) -> list[Message]:
        """Return the messages that this text completes."""
        found: list[Message] = []
        if self._held in (ESC, ESC + ESC) and now - self._arrived > TOGETHER and not _LATE_REST.match(text):
            found += self.flush(now)
        if self._escaped is not None and now - self._escaped < LATE and _LATE_REST.match(text):
            self._held, self._late = ESC, True
        self._held, self._arrived, self._escaped = self._held + text, now, None
        found += self._take_whole()
        if self._held and not self._held.startswith(ESC) and len(text) < _SHORTEST_PASTE:
            found += self.flush(now)
        return found

    def flush(self, now: float) -> list[Message]:
        """Return the messages for what is held, since no more of it is coming."""
        held, late, self._held, self._late = self._held, self._late, "", False
        if not held.startswith(ESC):
            return self._text(held)
        if held.startswith(_PASTE_START):
            return [events.Paste(held.removeprefix(_PASTE_START))]
        if not held.strip(ESC):
            self._escaped = now
            return [events.Key("escape", ESC) for _each in held]
        if len(held) == 2:
            return self._text(held[1]) if late else [EscapeOrAlt(held[1])]
        return []

    def _take_whole(self) -> Iterator[Message]:
        while self._held and (taken := self._first(self._held)):
            length, messages = taken
            if self._late and length > 1:
                yield EscapeWithdrawn()
            self._held, self._late = self._held[length:], False
            yield from messages

    def _first(self, held: str) -> tuple[int, list[Message]] | None:
        """Return the length and the messages of the first thing in the text, or None if more of it may come."""
        if text := _TEXT.match(held):
            return None if text.end() == len(held) else (text.end(), self._text(text[0]))
        if not held.startswith(ESC):
            return 1, self._parsed(held[0])
        if held.startswith(_PASTE_START):
            end = held.find(_PASTE_END)
            return None if end < 0 else (end + len(_PASTE_END), [events.Paste(held[len(_PASTE_START) : end])])
        if self._late and not _LATE_REST.match(held, 1):  # such as an Escape and then the word "Open"
            return 1, []
        if sequence := _SEQUENCE.match(held):
            return sequence.end(), self._sequence(sequence[0])
        if _UNFINISHED.match(held) or held == ESC + ESC:
            return None
        if broken := _BROKEN.match(held):
            return broken.end(), []
        if self._late:
            return 1, []
        return self._after_escape(held[1:])

    def _after_escape(self, rest: str) -> tuple[int, list[Message]]:
        """Return the length and the message of an Escape with the key that follows it."""
        sideways = re.match(r"\x1b[\[O][CD]", rest)  # Alt with an arrow, in rxvt and on macOS
        if rest.startswith(ESC) and not sideways:
            return 1, [events.Key("escape", ESC)]
        following = sideways[0] if sideways else rest[0]
        keys = [name_of(each) for each in self._parsed(following) if isinstance(each, events.Key)]
        return 1 + len(following), [EscapeOrAlt(key) for key in keys]

    def _text(self, text: str) -> list[Message]:
        if len(text) > 1:
            return [Burst(text)]
        return self._parsed(text) if text else []

    def _sequence(self, sequence: str) -> list[Message]:
        if other := _XTERM_OTHER_KEY.fullmatch(sequence):
            sequence = f"\x1b[{other[2]};{other[1]}u"
        if key := _KITTY.fullmatch(sequence):
            if key[4] == _RELEASED:
                return []
            if text := _typed_by(key):
                return self._text(text)
            sequence = f"\x1b[{key[1]};{key[3] or 1}{key[6]}"
        if len(sequence) > _LONGEST_SEQUENCE or sequence[1] not in "[O" or sequence.endswith("t"):
            return []  # "t" ends a report of the window's size, which was not asked for
        return self._parsed(sequence)

    def _parsed(self, whole: str) -> list[Message]:
        """Return what Textual makes of one character or sequence, which is nothing if it does not know it."""
        try:
            found = list(self._parser.feed(whole))
        except (ValueError, OverflowError):  # a number that stands for no character
            found = []
        if not found:
            self._parser = XTermParser()  # the old one is waiting for more
        return found
