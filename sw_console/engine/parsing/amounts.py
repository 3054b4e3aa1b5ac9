"""Typed numbers, and the one meaning of a sign: `+` and `-` adjust an amount, and `=` sets it outright."""

import re

from sw_console.engine.errors import Kind, Refusal
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import _

_SIGNS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63\uff0d", "-") | {"\uff0b": "+"})
_THOUSANDS = re.compile(r"[+-]?[0-9]{1,3}(?:,[0-9]{3})+")


def plain_signs(text: str) -> str:
    """Return the text, as long as it was, with the dashes and minus signs of word processors made ASCII."""
    return text if text.isascii() else text.translate(_SIGNS)


def whole_number(text: str, least: int, most: int) -> int:
    """Return the number that the text spells. Raise ValueError if it spells none from `least` to `most`."""
    digits = plain_signs(text)
    if _THOUSANDS.fullmatch(digits):
        digits = digits.replace(",", "")
    if re.fullmatch(r"[+-]?[0-9]{1,18}", digits) and least <= int(digits) <= most:
        return int(digits)
    raise ValueError(
        _("{text} is not a whole number from {least} to {most}.").format(text=quoted(text), least=least, most=most)
    )


def read_sign(text: str) -> tuple[bool, str]:
    """Return whether a typed amount adjusts the old one, and its text without an `=` or a space after its sign."""
    text = plain_signs(text).strip()
    value = re.sub(r"^([+-])\s+", r"\1", text.removeprefix("=").lstrip())
    return len(text) > 1 and text[0] in "+-", value


def new_amount(text: str, old: int, least: int, most: int) -> int:
    """Return what an amount becomes: `+5` and `-5` adjust it, and `5` and `=-5` replace it.

    Raise ValueError for a text that is no such number, and an `illegal` Refusal if an adjustment goes out of range.
    """
    adjusts, value = read_sign(text)
    if not adjusts:
        return whole_number(value, least, most)
    if not re.fullmatch(r"[+-][0-9][0-9,]{0,22}", value):
        return whole_number(value, least, most)  # for its complaint
    new = old + whole_number(value, 1 - 10**18, 10**18 - 1)
    if not least <= new <= most:
        raise out_of_range(old, new, least, most)
    return new


def out_of_range(old: object, new: object, least: object, most: object) -> Refusal:
    """Return the refusal for an adjustment whose result is not allowed."""
    message = _("That would take it from {old} to {new}, and it must be from {least} to {most}.")
    return Refusal(Kind.ILLEGAL, message.format(old=old, new=new, least=least, most=most))
