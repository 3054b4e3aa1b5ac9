"""Reading a typed line into a command, and completing one. A command's fields are its grammar."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

import attrs

from sw_console.core.command import Context, Verb
from sw_console.core.errors import Kind, Refusal
from sw_console.core.event import GM, TABLE
from sw_console.core.grid import FARTHEST, Square
from sw_console.core.words import _, quoted, suggestion

LONGEST_LINE = 4000
T = TypeVar("T")


class Argument(NamedTuple):
    """One kind of argument."""

    name: str
    read: Callable[[str, Context], Any]
    """Raises ValueError for bad syntax, or a Refusal."""
    offer: Callable[[Context, list[str]], Iterable[str]] = lambda context, earlier: ()
    """Completions, given the words already typed after the command's own."""
    rest: bool = False
    """It takes the rest of the line."""


def argument(kind: Argument, default: Any = attrs.NOTHING, *, named: bool = False) -> Any:
    """A field that is read from the line: by position, or as `name=value` if it is named."""
    return attrs.field(default=default, metadata={"kind": kind, "named": named})


def whole_number(text: str, least: int, most: int) -> int:
    if re.fullmatch(r"[+-]?[0-9]{1,18}", text) and least <= int(text) <= most:
        return int(text)
    raise ValueError(
        _("{text} is not a whole number from {least} to {most}.").format(text=quoted(text), least=least, most=most)
    )


def square(text: str) -> Square:
    x, comma, y = text.partition(",")
    if not comma:
        raise ValueError(_("{text} is not a square. Write one as x,y, such as 12,7.").format(text=quoted(text)))
    return Square(whole_number(x.strip(), -FARTHEST, FARTHEST), whole_number(y.strip(), -FARTHEST, FARTHEST))


def one_of(text: str, choices: Iterable[T]) -> T:
    """The choice that a word spells, in any letter case."""
    known = {str(choice).lower(): choice for choice in choices}
    if (word := text.strip().lower()) in known:
        return known[word]
    raise ValueError(f"{_('{text} is not allowed here.').format(text=quoted(text))} {suggestion(text, known)}")


def truth(text: str) -> bool:
    return one_of(text, ("true", "false", "yes", "no", "on", "off")) in ("true", "yes", "on")


def named(text: str, names: Iterable[str], missing: str) -> str:
    """The name that a word spells. `missing` is the complaint, with `{name}` in it."""
    known = list(names)
    if text.lower() in known:
        return text.lower()
    raise Refusal(Kind.UNKNOWN, f"{missing.format(name=quoted(text))} {suggestion(text, known)}")


def id_fault(text: str, reserved: Iterable[str] = ()) -> str:
    """Why a word cannot be the id of a figure or a side. Empty if it can."""
    if not re.fullmatch(r"[^\W\d_][\w.-]{0,39}", text) or text != text.lower():
        message = _("{text} cannot be an id. Start with a letter, and use up to 40 letters, digits, - and _.")
        return message.format(text=quoted(text))
    if text in (GM, TABLE, "none", *reserved):
        return _("{text} cannot be an id, since commands give it another meaning.").format(text=quoted(text))
    return ""


def number(name: str, least: int, most: int) -> Argument:
    return Argument(name, lambda text, context: whole_number(text, least, most))


def choice(name: str, choices: Iterable[Any]) -> Argument:
    known = tuple(choices)
    return Argument(name, lambda text, context: one_of(text, known), lambda context, earlier: map(str, known))


TEXT = Argument("TEXT", lambda text, context: text, rest=True)
SIDE = Argument(
    "SIDE",
    lambda text, context: named(text, context.game.sides(context.view), _("There is no side {name}.")),
    lambda context, earlier: context.game.sides(context.view),
)


class _Slot(NamedTuple):
    field: str
    kind: Argument
    required: bool


def _slots(verb: Any) -> tuple[list[_Slot], dict[str, _Slot]]:
    fields = [each for each in attrs.fields(verb) if each.metadata] if attrs.has(verb) else []
    slots = [(f.metadata["named"], _Slot(f.name, f.metadata["kind"], f.default is attrs.NOTHING)) for f in fields]
    return [slot for by_name, slot in slots if not by_name], {slot.field: slot for by_name, slot in slots if by_name}


def usage(verb: type[Verb]) -> str:
    placed, by_name = _slots(verb)
    words = [slot.kind.name if slot.required else f"[{slot.kind.name}]" for slot in placed]
    return " ".join([verb.word, *words, *(f"[{name}={slot.kind.name}]" for name, slot in by_name.items())])


class Unfinished(Refusal):
    """The line stops before an argument that it needs."""


def _first_word(text: str) -> tuple[str, str]:
    word, *rest = text.split(None, 1) or [""]
    return word, "".join(rest)


def parse(line: str, verbs: Mapping[str, type[Verb]], context: Context) -> Verb:
    if len(line) > LONGEST_LINE:
        raise Refusal(Kind.SYNTAX, _("A command can have {most} characters at most.").format(most=LONGEST_LINE))
    word, rest = _first_word(line.strip())
    verb = verbs.get(word) or verbs[named(word, verbs, _("There is no command {name}."))]
    placed, by_name = _slots(verb)
    given: list[tuple[_Slot, str]] = []
    if by_name and "=" in rest:
        for key, value in (each.split("=", 1) for each in rest.split() if "=" in each):
            given.append((by_name[named(key, by_name, _("This command has no option {name}."))], value))
        rest = " ".join(each for each in rest.split() if "=" not in each)
    values = {}
    missing = None
    for slot in placed:
        text, rest = (rest, "") if slot.kind.rest else _first_word(rest)
        if text:
            values[slot.field] = _read(verb, slot, text, context)
        elif slot.required:
            missing = missing or slot.kind.name
    if missing:
        message = _("{argument} is missing. Use: {usage}").format(argument=missing, usage=usage(verb))
        raise Unfinished(Kind.SYNTAX, message)
    if rest:
        message = _("{text} is left over. Use: {usage}").format(text=quoted(rest), usage=usage(verb))
        raise Refusal(Kind.SYNTAX, message)
    read = verb(**values, **{slot.field: _read(verb, slot, text, context) for slot, text in given})
    try:
        return read.resolved(context)
    except ValueError as error:
        raise Refusal(Kind.SYNTAX, f"{verb.word}: {error}") from None


def _read(verb: type[Verb], slot: _Slot, text: str, context: Context) -> Any:
    try:
        return slot.kind.read(text, context)
    except ValueError as error:
        raise Refusal(Kind.SYNTAX, f"{verb.word}, {slot.kind.name}: {error}") from None


def offers(words: list[str], verbs: Mapping[str, type[Verb]], context: Context) -> list[str]:
    """Every word that could follow these."""
    if not words:
        return sorted(verbs)
    if (verb := verbs.get(words[0].lower())) is None:
        return []
    placed, by_name = _slots(verb)
    earlier = words[1:]
    found: list[str] = []
    if len(earlier) < len(placed) or (placed and placed[-1].kind.rest):
        found += placed[min(len(earlier), len(placed) - 1)].kind.offer(context, earlier)
    if len(earlier) >= len(placed):
        found += [f"{name}=" for name in by_name]
    return list(dict.fromkeys(found))


def complete(line: str, verbs: Mapping[str, type[Verb]], context: Context) -> list[str]:
    """The words that could finish the last, partly typed one."""
    words = line.split()
    partial = words.pop().lower() if words and not line[-1].isspace() else ""
    return [word for word in offers(words, verbs, context) if word.lower().startswith(partial)]
