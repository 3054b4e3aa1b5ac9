"""Reading a typed line into a command. A command's fields are its grammar."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

import attrs

from sw_console.engine.command import Command, Context, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, TABLE
from sw_console.engine.grid import FARTHEST, Square
from sw_console.engine.parsing.amounts import plain_signs, whole_number
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.names import MOST_WORDS, name_lengths, named, named_in, titles_in
from sw_console.engine.parsing.splitting import first_word, split_label, split_words, take_words
from sw_console.i18n.keywords import (
    OTHER_LANGUAGES,
    argument_name,
    command_word,
    command_words,
    domain_of,
    key_of,
    keywords,
    localise_key,
    match_keyword,
)
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import _

LONGEST_LINE = 4000
_LONGEST_TERM = 5
"""The most words that the translation of one keyword can have."""
MOST_TRANSLATED = 24
"""Words of one argument. Only a list of numbers or of ids is longer."""
T = TypeVar("T")


def no_completions(context: Context, earlier: list[str]) -> Iterable[str]:
    return ()


class Argument(NamedTuple):
    """One kind of argument."""

    name: str
    read: Callable[[str, Context], Any]
    """Raises ValueError for bad syntax, or a Refusal."""
    offer: Callable[[Context, list[str]], Iterable[str]] = no_completions
    """Completions, given the words already typed after the command's own.

    Both are in English. Whatever is offered can be typed in any language, and reaches `read` in English.
    """
    rest: bool = False
    """It takes the rest of the line."""
    words: tuple[str, ...] = ()
    """For the catalogue: its choices, if they are always the same."""
    pattern: re.Pattern[str] | None = None
    """Where this matches the start of what is left of the line, it takes all the words of the match, and not one."""
    titles: Callable[[Context], Mapping[str, str]] | None = None
    """The shown name of each id that it reads. It takes all the words of such a name, and not one."""


def argument(kind: Argument, default: Any = attrs.NOTHING, *, named: bool = False) -> Any:
    """Return an attrs field that is read from the line: by position, or as `name=value` if it is named.

    A field such as `from_` is typed without its last underscore.
    """
    return attrs.field(default=default, metadata={"kind": kind, "named": named})


def square(text: str) -> Square:
    """Return the square that `x,y` spells. Raise ValueError if the text is no square."""
    x, comma, y = text.partition(",")
    if not comma:
        raise ValueError(_("{text} is not a square. Write one as x,y, such as 12,7.").format(text=quoted(text)))
    return Square(whole_number(x.strip(), -FARTHEST, FARTHEST), whole_number(y.strip(), -FARTHEST, FARTHEST))


def truth(text: str) -> bool:
    """Return whether a word means yes. Raise ValueError if it means neither yes nor no."""
    return one_of(text, ("true", "false", "yes", "no", "on", "off")) in ("true", "yes", "on")


def id_fault(text: str, reserved: Iterable[str] = ()) -> str:
    """Return why a word cannot be the id of a figure or a side, or "" if it can."""
    if not re.fullmatch(r"[^\W\d_][\w.-]{0,39}", text) or text != text.lower():
        message = _("{text} cannot be an id. Start with a letter, and use up to 40 letters, digits, - and _.")
        return message.format(text=quoted(text))
    if text in (GM, TABLE, "none", *reserved):
        return _("{text} cannot be an id, since commands give it another meaning.").format(text=quoted(text))
    return ""


def number(name: str, least: int, most: int) -> Argument:
    """Return an argument for a whole number from `least` to `most`."""
    return Argument(name, lambda text, context: whole_number(text, least, most))


def choice(name: str, choices: Iterable[Any]) -> Argument:
    """Return an argument for one of some fixed words."""
    known = tuple(choices)
    words = tuple(map(str, known))
    hyphenated = {word: word for word in words if "-" in word}
    return Argument(
        name,
        lambda text, context: one_of(text, known),
        lambda context, earlier: words,
        words=words,
        titles=(lambda context: hyphenated) if hyphenated else None,
    )


def member(name: str, ids: Callable[[Context], Iterable[str]], missing: Callable[[], str]) -> Argument:
    """Return an argument for one of some sides, members or seats, by its id, its name or its label on the map.

    `missing` returns the complaint, with `{name}` in it.
    """
    return Argument(
        name,
        lambda text, context: named_in(context.game, context.view, text, list(ids(context)), missing()),
        lambda context, earlier: ids(context),
        titles=lambda context: titles_in(context.game, context.view, ids(context)),
    )


TEXT = Argument("TEXT", lambda text, context: text, rest=True)
LABEL = Argument("# LABEL", lambda text, context: text, rest=True)
"""Free text after a `#`, at the end of the line. Its field needs a default."""
SIDE = member("SIDE", lambda context: context.game.sides(context.view), lambda: _("There is no side {name}."))


class _Slot(NamedTuple):
    field: str
    kind: Argument
    required: bool


class _Slots(NamedTuple):
    placed: list[_Slot]
    by_name: dict[str, _Slot]
    label: _Slot | None


def slots_of(command_type: Any) -> _Slots:
    """Return a command's arguments: those read by position, those read by name, and its label."""
    return _found_slots(command_type)


@cache
def _found_slots(command_type: Any) -> _Slots:
    fields = [each for each in attrs.fields(command_type) if each.metadata] if attrs.has(command_type) else []
    slots = [(f.metadata["named"], _Slot(f.name, f.metadata["kind"], f.default is attrs.NOTHING)) for f in fields]
    return _Slots(
        [slot for by_name, slot in slots if not by_name and slot.kind is not LABEL],
        {slot.field.removesuffix("_"): slot for by_name, slot in slots if by_name},
        next((slot for _by_name, slot in slots if slot.kind is LABEL), None),
    )


def arguments(command_type: type[Statement]) -> list[tuple[str, Argument]]:
    """Return each of a command's arguments after its key, which is "" unless it is named."""
    placed, by_name, label = slots_of(command_type)
    keyless = [*placed, label] if label else placed
    return [*(("", slot.kind) for slot in keyless), *((name, slot.kind) for name, slot in by_name.items())]


def usage(command_type: type[Statement], *, english: bool = False) -> str:
    """Return a command's word and arguments, as the help shows them."""
    placed, by_name, label = slots_of(command_type)
    called = str if english else partial(_argument_title, command_type)
    keys = {name: name if english else localise_key(name, domain_of(command_type.__module__)) for name in by_name}
    words = [called(slot.kind.name) if slot.required else f"[{called(slot.kind.name)}]" for slot in placed]
    words += (f"[{keys[name]}={called(slot.kind.name)}]" for name, slot in by_name.items())
    words += [f"[{called(label.kind.name)}]"] if label else []
    return " ".join([command_type.word if english else command_word(command_type), *words])


def _argument_title(command_type: type[Statement], name: str) -> str:
    return argument_name(name, domain_of(command_type.__module__))


class Unfinished(Refusal):
    """The line stops before an argument that it needs."""


def find_command(word: str, command_types: Mapping[str, type[Statement]]) -> type[Statement] | None:
    """Return the command that has this word in any language, or None."""
    if command_type := command_types.get(word) or command_types.get(key := key_of(word)):
        return command_type
    spelt = (
        (each, command_type)
        for language in OTHER_LANGUAGES
        for command_type in command_types.values()
        for each in command_words(command_type, language)
    )
    return next((command_type for each, command_type in spelt if key_of(each) == key), None)


def command_named(word: str, command_types: Mapping[str, type[Statement]]) -> type[Statement]:
    """Return the command that has this word in any language. Raise an `unknown` Refusal if none has."""
    if command_type := find_command(word, command_types):
        return command_type
    complaint = _("There is no command {name}.").format(name=quoted(word))
    raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(word, map(command_word, command_types.values()))}")


def parse(line: str, command_types: Mapping[str, type[Statement]], context: Context) -> Statement:
    """Return the command that a line spells. Of several ways to split it into arguments, the first that works wins."""
    if len(line) > LONGEST_LINE:
        raise Refusal(Kind.SYNTAX, _("A command can have {most} characters at most.").format(most=LONGEST_LINE))
    word, rest = take_words(line.strip())
    command_type = command_named(word, command_types)
    placed, by_name, label = slots_of(command_type)
    given: list[tuple[_Slot, str]] = []
    if label:
        rest, text = split_label(rest)
        given += [(label, text)] if text else []
    if by_name and "=" in rest:
        rest, options = _split_options(rest, by_name, context)
        given += options
    likeliest, *others = _splits(rest, placed, context)
    for split in (likeliest, *others) if others else ():
        with suppress(Refusal):
            command = _build_command(command_type, split, given, context)
            if isinstance(command, Command) and not _names_are_known(command, context):
                continue
            return command
    return _build_command(command_type, likeliest, given, context)


def _names_are_known(command: Command[Any], context: Context) -> bool:
    """Return False if planning the command meets a name, such as a weapon's, that the view does not have."""
    try:
        command.plan(context.view)
    except Refusal as refusal:
        return refusal.kind is not Kind.UNKNOWN
    return True


def matched_words(kind: Argument, text: str) -> int:
    """Return how many words the argument's pattern takes from the start of the text, and at least one."""
    found = kind.pattern.match(plain_signs(text)) if kind.pattern else None
    return len(split_words(found[0])) if found else 1


def word_counts(kind: Argument, text: str, context: Context) -> list[int]:
    """Return how many words the argument could take from the start of the text, the likeliest count first."""
    if " " not in text:
        return [1]
    if (matched := matched_words(kind, text)) > 1 or kind.titles is None:
        return [matched]
    return name_lengths(split_words(text)[:MOST_WORDS], kind.titles(context))


def _splits(text: str, placed: list[_Slot], context: Context) -> Iterator[list[str]]:
    """Yield each way to share the text out: a text for each slot, and then what is left over."""
    if not (placed and text):
        yield [*("" for _slot in placed), text]
    elif placed[0].kind.rest:
        yield [text, *("" for _slot in placed)]
    else:
        for count in word_counts(placed[0].kind, text, context):
            taken, rest = take_words(text, count)
            yield from ([taken, *later] for later in _splits(rest, placed[1:], context))


def _split_options(text: str, by_name: dict[str, _Slot], context: Context) -> tuple[str, list[tuple[_Slot, str]]]:
    """Return the text without its `key=value` options, and those options."""
    kept, options = [], []
    text = re.sub(" ?= ?", "=", " ".join(text.split()))
    while text:
        word = first_word(text)
        key, equals, value = word.partition("=")
        if not equals or take_words(word)[0] != word:  # an "=" in quotes is only text
            kept.append(word)
            text = text[len(word) :].lstrip()
            continue
        slot = by_name[named(key, by_name, _("This command has no option {name}."))]
        text = text[len(key) + 1 :]
        value, text = take_words(text, word_counts(slot.kind, text, context)[0]) if value else ("", text.lstrip())
        options.append((slot, value))
    return " ".join(kept), options


def _build_command(
    command_type: type[Statement], split: list[str], given: list[tuple[_Slot, str]], context: Context
) -> Statement:
    """Return the command whose placed arguments have the texts of `split`, and whose options have those `given`."""
    values = {}
    earlier: list[str] = []
    missing = None
    *texts, rest = split
    for slot, text in zip(slots_of(command_type).placed, texts, strict=True):
        if text:
            values[slot.field] = _read(command_type, slot, text, context, earlier)
        elif slot.required:
            missing = missing or _argument_title(command_type, slot.kind.name)
    if missing:
        message = _("{argument} is missing. Use: {usage}").format(argument=missing, usage=usage(command_type))
        raise Unfinished(Kind.SYNTAX, message)
    if rest:
        message = _("{text} is left over. Use: {usage}").format(text=quoted(rest), usage=usage(command_type))
        raise Refusal(Kind.SYNTAX, message)
    for slot, text in given:
        if not text:
            message = _("{argument} is missing. Use: {usage}")
            raise Unfinished(
                Kind.SYNTAX,
                message.format(argument=_argument_title(command_type, slot.kind.name), usage=usage(command_type)),
            )
        values[slot.field] = _read(command_type, slot, text, context, earlier[:])
    try:
        return command_type(**values).resolved(context)
    except ValueError as error:
        raise Refusal(Kind.SYNTAX, f"{command_word(command_type)}: {error}") from None


def to_english(
    kind: Argument, typed: list[str], context: Context, earlier: list[str], *, loose: bool = False
) -> list[str]:
    """Translate each word, or run of words, that spells one on offer. With `loose`, any command's keywords too."""
    done: list[str] = []
    while typed and len(done) < MOST_TRANSLATED:
        offered, taken, word = list(kind.offer(context, earlier + done)), 1, None
        if typed[0] not in offered:
            for taken in range(min(len(typed), _LONGEST_TERM), 0, -1):
                if word := match_keyword(" ".join(typed[:taken]), offered, context.game.name):
                    break
            word = word or (keywords().get(key_of(typed[0])) if loose else None)
        done.append(str(word or typed[0]))
        typed = typed[taken:]
    return done + typed


def _read(command_type: type[Statement], slot: _Slot, text: str, context: Context, earlier: list[str]) -> Any:
    """Return an argument's value, and add its text to `earlier`.

    The text is tried as it is first, so a line in English never opens the catalogue.
    """
    kind = slot.kind
    try:
        try:
            value = kind.read(text, context)
        except (ValueError, Refusal) as error:
            value, text = _read_translated(kind, text.split(), context, earlier, error)
        if value is text and kind.offer is not no_completions:  # it is passed on unread, to be understood later
            found = to_english(kind, text.split(), context, earlier)
            value = text = found[0] if len(found) == 1 else text
    except ValueError as error:
        raise Refusal(
            Kind.SYNTAX, f"{command_word(command_type)}, {_argument_title(command_type, kind.name)}: {error}"
        ) from None
    earlier.append(str(value) if isinstance(value, str) else text)
    return value


def _read_translated(
    kind: Argument, typed: list[str], context: Context, earlier: list[str], error: Exception
) -> tuple[Any, str]:
    """Read an argument by the words on offer, and then by any command's keywords. A refusal never quotes the second."""
    if is_a_line(kind):
        raise error
    if (words := to_english(kind, typed, context, earlier)) != typed:
        try:
            return kind.read(text := " ".join(words), context), text
        except (ValueError, Refusal) as later:
            error = later
    if (loose := to_english(kind, typed, context, earlier, loose=True)) != words:
        with suppress(ValueError, Refusal):
            return kind.read(text := " ".join(loose), context), text
    raise error


def is_a_line(kind: Argument) -> bool:
    """Return whether the argument is another command, as after `plan`."""
    return kind.name == "COMMAND" and kind.rest


def kind_at(command_type: type[Statement], index: int) -> Argument | None:
    """Return the kind of the argument that the word at this position belongs to, if any."""
    placed = slots_of(command_type).placed
    if index < len(placed) or (placed and placed[-1].kind.rest):
        return placed[min(index, len(placed) - 1)].kind
    return None
