"""Splitting a typed line into words. A square is one word even as `12, 7`, and so is anything in quotes."""

import re

_QUOTED = r'"[^"]+"|“[^”]+”|«[^»]+»|\'[^\']+\'|\u2018[^\u2019]+\u2019'
_IN_QUOTES = re.compile(_QUOTED)
_SQUARE = re.compile(r"-?[0-9]+ ?, ?-?[0-9]+(?!\S)")
_WORD = re.compile(rf"{_SQUARE.pattern}|(?:[^\s=]+=)?(?:{_QUOTED})(?!\S)|\S+")
_LIST_ITEM = re.compile(rf"(?:{_QUOTED})(?![^\s,])|[^\s,]+")


def unquoted(text: str) -> str:
    """Return the text without the quotes that enclose all of it, if any do."""
    return (text[1:-1].strip() or text) if _IN_QUOTES.fullmatch(text) else text


def split_words(text: str) -> list[str]:
    """Return the words as they were typed, with their quotes."""
    return _WORD.findall(text)


def first_word(text: str) -> str:
    """Return the first word as it was typed, with its quotes."""
    found = _WORD.search(text)
    return found[0] if found else ""


def split_list(text: str) -> list[str]:
    """Return the items of a list that spaces or commas separate, without their quotes."""
    return [unquoted(each) for each in _LIST_ITEM.findall(text)]


def take_words(text: str, count: int = 1) -> tuple[str, str]:
    """Return the first `count` words as one text, without quotes, and what follows them."""
    words: list[str] = []
    end = 0
    while len(words) < count and (found := _WORD.search(text, end)):
        words.append(found[0].replace(" ", "") if " " in found[0] and _SQUARE.fullmatch(found[0]) else found[0])
        end = found.end()
    return unquoted(" ".join(words)), text[end:].lstrip()


def split_label(text: str) -> tuple[str, str]:
    """Return what comes before the first word that starts with `#`, and the label after that sign."""
    start = next((each.start() for each in _WORD.finditer(text) if each[0][0] == "#"), None) if "#" in text else None
    return (text, "") if start is None else (text[:start].rstrip(), text[start + 1 :].strip())
