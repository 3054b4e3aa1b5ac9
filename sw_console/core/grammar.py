"""Reading a typed line into a command, and completing one. A command's fields are its grammar."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

import attrs

from sw_console.core.command import Context, Verb
from sw_console.core.errors import Kind, Refusal
from sw_console.core.event import GM, TABLE
from sw_console.core.grid import FARTHEST, Square
from sw_console.core.vocabulary import (
    OTHERS,
    argument_name,
    command_words,
    in_english,
    key_of,
    keywords,
    meant,
    own_example,
    spoken,
    spoken_key,
)
from sw_console.core.vocabulary import command_word as command_word
from sw_console.core.words import _, current_language, folded, game_of, quoted, suggestion

LONGEST_LINE = 4000
_LONGEST_TERM = 5
"""In words, as in "pilotar caza estelar"."""
_MOST_TRANSLATED = 24
"""Words of one argument. Only a list of numbers or of ids is longer."""
_LONGEST_INNER = 400
"""A longer line after `plan` is echoed as it is, which bounds how deeply one can nest."""
_SPACED_OUT = re.compile(r"-?[0-9]+ ?, ?-?[0-9]+(?!\S)|[+-]?[0-9]+[dD]6? ?\+ [0-9]+(?!\S)")
_COMPASS = {
    "north": "n",
    "east": "e",
    "south": "s",
    "west": "w",
    "northeast": "ne",
    "southeast": "se",
    "southwest": "sw",
    "northwest": "nw",
}
T = TypeVar("T")


def _nothing(context: Context, earlier: list[str]) -> Iterable[str]:
    return ()


class Argument(NamedTuple):
    """One kind of argument."""

    name: str
    read: Callable[[str, Context], Any]
    """Raises ValueError for bad syntax, or a Refusal."""
    offer: Callable[[Context, list[str]], Iterable[str]] = _nothing
    """Completions, given the words already typed after the command's own.

    Both are in English. Whatever is offered can be typed in any language, and reaches `read` in English.
    """
    rest: bool = False
    """It takes the rest of the line."""
    words: tuple[str, ...] = ()
    """For the catalogue: its choices, if they are always the same."""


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


def _nearest(text: str, choices: Iterable[object]) -> str:
    return suggestion(text, (spoken(each).lower() for each in choices))


def one_of(text: str, choices: Iterable[T]) -> T:
    """The choice that a word spells, in any letter case and any language."""
    known = {str(choice).lower(): choice for choice in choices}
    if (word := text.strip().lower()) in known:
        return known[word]
    found = meant(text, known.values())
    if found is None and (point := meant(text.replace("-", "").replace(" ", ""), _COMPASS)):
        found = known.get(_COMPASS[point])
    if found is not None:
        return found
    raise ValueError(f"{_('{text} is not allowed here.').format(text=quoted(text))} {_nearest(text, known.values())}")


def truth(text: str) -> bool:
    return one_of(text, ("true", "false", "yes", "no", "on", "off")) in ("true", "yes", "on")


def named(text: str, names: Iterable[str], missing: str) -> str:
    """The name that a word spells. `missing` is the complaint, with `{name}` in it."""
    known = list(names)
    if text.lower() in known:
        return text.lower()
    if (found := meant(text, known)) is not None:
        return found
    raise Refusal(Kind.UNKNOWN, f"{missing.format(name=quoted(text))} {_nearest(text, known)}")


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
    words = tuple(map(str, known))
    return Argument(name, lambda text, context: one_of(text, known), lambda context, earlier: words, words=words)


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
    return _found_slots(verb)


@cache
def _found_slots(verb: Any) -> tuple[list[_Slot], dict[str, _Slot]]:
    fields = [each for each in attrs.fields(verb) if each.metadata] if attrs.has(verb) else []
    slots = [(f.metadata["named"], _Slot(f.name, f.metadata["kind"], f.default is attrs.NOTHING)) for f in fields]
    return [slot for by_name, slot in slots if not by_name], {slot.field: slot for by_name, slot in slots if by_name}


def arguments(verb: type[Verb]) -> list[tuple[str, Argument]]:
    """Each with its key, if it is named."""
    placed, by_name = _slots(verb)
    return [*(("", slot.kind) for slot in placed), *((name, slot.kind) for name, slot in by_name.items())]


def usage(verb: type[Verb], *, english: bool = False) -> str:
    placed, by_name = _slots(verb)
    called = str if english else partial(_called, verb)
    keys = {name: name if english else spoken_key(name, game_of(verb.__module__)) for name in by_name}
    words = [called(slot.kind.name) if slot.required else f"[{called(slot.kind.name)}]" for slot in placed]
    words += (f"[{keys[name]}={called(slot.kind.name)}]" for name, slot in by_name.items())
    return " ".join([verb.word if english else command_word(verb), *words])


def _called(verb: type[Verb], name: str) -> str:
    return argument_name(name, game_of(verb.__module__))


class Unfinished(Refusal):
    """The line stops before an argument that it needs."""


def _first_word(text: str) -> tuple[str, str]:
    """A square or a dice code is one word, even as `12, 7` or `4D + 2`."""
    if spaced := _SPACED_OUT.match(text):
        return spaced[0].replace(" ", ""), text[spaced.end() :].lstrip()
    word, *rest = text.split(None, 1) or [""]
    return word, "".join(rest)


def find_verb(word: str, verbs: Mapping[str, type[Verb]]) -> type[Verb] | None:
    """By its word in any language."""
    if verb := verbs.get(word) or verbs.get(key := key_of(word)):
        return verb
    spelt = ((each, verb) for language in OTHERS for verb in verbs.values() for each in command_words(verb, language))
    return next((verb for each, verb in spelt if key_of(each) == key), None)


def verb_named(word: str, verbs: Mapping[str, type[Verb]]) -> type[Verb]:
    if verb := find_verb(word, verbs):
        return verb
    complaint = _("There is no command {name}.").format(name=quoted(word))
    raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(word, map(command_word, verbs.values()))}")


def parse(line: str, verbs: Mapping[str, type[Verb]], context: Context) -> Verb:
    if len(line) > LONGEST_LINE:
        raise Refusal(Kind.SYNTAX, _("A command can have {most} characters at most.").format(most=LONGEST_LINE))
    word, rest = _first_word(line.strip())
    verb = verb_named(word, verbs)
    placed, by_name = _slots(verb)
    given: list[tuple[_Slot, str]] = []
    if by_name and "=" in rest:
        words = re.sub(" ?= ?", "=", " ".join(rest.split())).split()
        for key, value in (each.split("=", 1) for each in words if "=" in each):
            given.append((by_name[named(key, by_name, _("This command has no option {name}."))], value))
        rest = " ".join(each for each in words if "=" not in each)
    values = {}
    earlier: list[str] = []
    missing = None
    for slot in placed:
        text, rest = (rest, "") if slot.kind.rest else _first_word(rest)
        if text:
            values[slot.field] = _read(verb, slot, text, context, earlier)
        elif slot.required:
            missing = missing or _called(verb, slot.kind.name)
    if missing:
        message = _("{argument} is missing. Use: {usage}").format(argument=missing, usage=usage(verb))
        raise Unfinished(Kind.SYNTAX, message)
    if rest:
        message = _("{text} is left over. Use: {usage}").format(text=quoted(rest), usage=usage(verb))
        raise Refusal(Kind.SYNTAX, message)
    for slot, text in given:
        if not text:
            message = _("{argument} is missing. Use: {usage}")
            raise Unfinished(Kind.SYNTAX, message.format(argument=_called(verb, slot.kind.name), usage=usage(verb)))
        values[slot.field] = _read(verb, slot, text, context, earlier[:])
    try:
        return verb(**values).resolved(context)
    except ValueError as error:
        raise Refusal(Kind.SYNTAX, f"{command_word(verb)}: {error}") from None


def _to_english(
    kind: Argument, typed: list[str], context: Context, earlier: list[str], *, loose: bool = False
) -> list[str]:
    """Each word, or run of words, that spells one on offer. With `loose`, the keywords of any command too."""
    done: list[str] = []
    while typed and len(done) < _MOST_TRANSLATED:
        offered, taken, word = list(kind.offer(context, earlier + done)), 1, None
        if typed[0] not in offered:
            for taken in range(min(len(typed), _LONGEST_TERM), 0, -1):
                if word := meant(" ".join(typed[:taken]), offered, context.game.name):
                    break
            word = word or (keywords().get(key_of(typed[0])) if loose else None)
        done.append(str(word or typed[0]))
        typed = typed[taken:]
    return done + typed


def _read(verb: type[Verb], slot: _Slot, text: str, context: Context, earlier: list[str]) -> Any:
    """The text is tried as it is first, so a line in English never opens the catalogue. It is added to `earlier`."""
    kind = slot.kind
    try:
        try:
            value = kind.read(text, context)
        except (ValueError, Refusal) as error:
            value, text = _read_translated(kind, text.split(), context, earlier, error)
        if value is text and kind.offer is not _nothing:  # it is passed on unread, to be understood later
            found = _to_english(kind, text.split(), context, earlier)
            value = text = found[0] if len(found) == 1 else text
    except ValueError as error:
        raise Refusal(Kind.SYNTAX, f"{command_word(verb)}, {_called(verb, kind.name)}: {error}") from None
    earlier.append(str(value) if isinstance(value, str) else text)
    return value


def _read_translated(
    kind: Argument, typed: list[str], context: Context, earlier: list[str], error: Exception
) -> tuple[Any, str]:
    """By the words on offer, and then by the keywords of any command. A refusal never quotes the second."""
    if _is_a_line(kind):
        raise error
    if (words := _to_english(kind, typed, context, earlier)) != typed:
        try:
            return kind.read(text := " ".join(words), context), text
        except (ValueError, Refusal) as later:
            error = later
    if (loose := _to_english(kind, typed, context, earlier, loose=True)) != words:
        with suppress(ValueError, Refusal):
            return kind.read(text := " ".join(loose), context), text
    raise error


def _is_a_line(kind: Argument) -> bool:
    """It is another command, as after `plan`."""
    return kind.name == "COMMAND" and kind.rest


def _kind_at(verb: type[Verb], index: int) -> Argument | None:
    placed = _slots(verb)[0]
    if index < len(placed) or (placed and placed[-1].kind.rest):
        return placed[min(index, len(placed) - 1)].kind
    return None


def offers(words: list[str], verbs: Mapping[str, type[Verb]], context: Context) -> list[str]:
    """Every word that could follow these, in the reader's language."""
    while words and (verb := find_verb(words[0], verbs)) and (kind := _kind_at(verb, 0)) and _is_a_line(kind):
        words = words[1:]
    if not words:
        return sorted(map(command_word, verbs.values()), key=key_of)
    if (verb := find_verb(words[0], verbs)) is None:
        return []
    placed, by_name = _slots(verb)
    earlier: list[str] = []
    for word in words[1:]:
        kind = _kind_at(verb, len(earlier)) if len(earlier) < _MOST_TRANSLATED else None
        earlier += _to_english(kind, [word], context, earlier) if kind else [word]
    found: list[str] = []
    if kind := _kind_at(verb, len(earlier)):
        if kind.name == "COMMAND":
            found += offers([], verbs, context)
        else:
            found += (spoken(each, context.game.name) for each in kind.offer(context, earlier))
    if len(earlier) >= len(placed):
        found += [f"{spoken_key(name, context.game.name)}=" for name in by_name]
    return list(dict.fromkeys(found))


def complete(line: str, verbs: Mapping[str, type[Verb]], context: Context) -> list[str]:
    """The words that could finish the last, partly typed one."""
    words = line[:LONGEST_LINE].split()
    begun = folded(words.pop()) if words and not line[-1].isspace() else ""
    return [word for word in offers(words, verbs, context) if folded(word).startswith(begun)]


def _first_term(text: str, game: str) -> tuple[str, str]:
    """Several words, such as those of a skill, if they have one translation."""
    for count in (3, 2):
        words = text.split(None, count)
        if len(words) >= count and spoken(term := "-".join(words[:count]), game) != term:
            return term, "".join(words[count:])
    return _first_word(text)


def echo(line: str, verbs: Mapping[str, type[Verb]]) -> str:
    """A line with its words in the reader's language, whichever it was typed in. Free text stays as it is."""
    first, rest = _first_word(line.strip())
    if (verb := find_verb(first, verbs)) is None or (current_language() == "en" and first.lower() == verb.word):
        return line
    if line is verb.example and (", or " in line or own_example(verb)):  # the help's, and not a line that was typed
        return own_example(verb) or _(", or ").join(echo(each, verbs) for each in line.split(", or "))
    game, by_name, foreign = game_of(verb.__module__), _slots(verb)[1], first.lower() != verb.word
    shown = [command_word(verb)]

    def worded(word: str, kind: Argument | None) -> str:
        if kind is None or kind.offer is _nothing:
            return word
        return spoken(meant(word, kind.words, game) or (in_english(word) if foreign else word), game)

    options = []
    for pair in [each for each in rest.split() if "=" in each] if by_name else ():
        key, _equals, value = pair.partition("=")
        if value and (name := meant(key, by_name, game)):
            options.append(f"{spoken_key(name, game)}={worded(value, by_name[name].kind)}")
            rest = " ".join(each for each in rest.split() if each != pair)
    while rest:
        kind = _kind_at(verb, len(shown) - 1)
        if kind and kind.rest and (kind.offer is _nothing or _is_a_line(kind)):
            shown.append(echo(rest, verbs) if _is_a_line(kind) and len(rest) < _LONGEST_INNER else rest)
            break
        word, rest = _first_term(rest, game) if kind and kind.rest and not foreign else _first_word(rest)
        shown.append(worded(word, kind))
    return " ".join([*shown, *options])
