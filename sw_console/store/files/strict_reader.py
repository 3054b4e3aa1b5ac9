"""Plain data into frozen classes, strictly, with a place and a cause for every fault."""

import contextlib
import json
import math
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, Flag
from functools import cache, lru_cache
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin
from weakref import WeakValueDictionary

import attrs
import cattrs
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn

from sw_console.engine.errors import Fault
from sw_console.engine.grid import FARTHEST, Square
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.patch import Shared, StoredAsText, alternatives, field_types, plain
from sw_console.i18n.text import clean, quoted, suggestion
from sw_console.i18n.translate import _

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]
_MISFITS = (KeyError, ValueError, TypeError, cattrs.ForbiddenExtraKeysError, cattrs.BaseValidationError)


def _wrong(wanted: str, value: object) -> ValueError:
    if isinstance(value, dict | list):
        found = _("a table") if isinstance(value, dict) else _("a list")
    elif isinstance(value, str):
        found = _("the text {text}").format(text=quoted(value))
    else:
        found = str(value).lower()[:40]
    return ValueError(_("This must be {wanted}, not {found}.").format(wanted=wanted, found=found))


def _integer(value: Any, _type: Any = None) -> int:
    if type(value) is not int:
        raise _wrong(_("a whole number"), value)
    if abs(value) >= 2**63:
        raise ValueError(_("This number is too large."))
    return value


def _number(value: Any, _type: Any) -> float:
    if type(value) is float and math.isfinite(value):
        return value
    if type(value) is not int:
        raise _wrong(_("a number"), value)
    return float(_integer(value))


def _boolean(value: Any, _type: Any) -> bool:
    if type(value) is not bool:
        raise _wrong(_("true or false"), value)
    return value


def _string(value: Any, _type: Any = None) -> str:
    if type(value) is not str:
        raise _wrong(_("text in quotes"), value)
    return clean(value, lines=True)


def _square(value: Any, _type: Any) -> Square:
    if not (isinstance(value, list) and len(value) == 2 and all(type(each) is int for each in value)):
        raise ValueError(_("A square is two whole numbers, such as [12, 7]."))
    if max(map(abs, value)) > FARTHEST * 1000:
        raise ValueError(_("This number is too large."))
    return Square(*value)


@cache
def _members_by_text(kind: type[Enum]) -> dict[str, Enum]:
    return {member.value: member for member in kind if type(member.value) is str}


def _enum(value: Any, kind: type[Enum]) -> Enum:
    if type(value) is str and (member := _members_by_text(kind).get(value)) is not None:
        return member
    if issubclass(kind, Flag):
        return kind(_integer(value))
    if type(value) is str:
        with contextlib.suppress(ValueError):
            return kind(value)
    if all(type(member.value) is str for member in kind):
        return one_of(_string(value), kind)
    for member in kind:
        if plain(member) == value and isinstance(member.value, bool) == isinstance(value, bool):
            return member
    raise _wrong(" | ".join(json.dumps(plain(member)) for member in kind), value)


def _or_enum(scalar: type, hook: Hook) -> Hook:
    """Return a hook that also reads enums of its type: an IntEnum is an int too, so the hook for int gets it."""
    return lambda value, kind: _enum(value, kind) if kind is not scalar and _is(kind, Enum) else hook(value, kind)


def read_key(text: Any, kind: Any) -> Any:
    """Return the dict's key that `plain_key` wrote as this text. Raises ValueError."""
    converter = _converter(detailed=False)
    try:
        return converter.structure(text, kind)
    except _MISFITS as error:
        with contextlib.suppress(*_MISFITS):
            return converter.structure(json.loads(text), kind)
        raise ValueError(str(error)) from None


def _dict_hook(kind: Any, converter: cattrs.Converter) -> Hook:
    keys, items = get_args(kind)
    if _is(keys, str):
        return _only(dict, mapping_structure_factory(kind, converter))
    with_text_keys = _only(dict, mapping_structure_factory(dict[Any, items], converter))  # type: ignore[valid-type]
    return lambda value, _kind: {read_key(key, keys): item for key, item in with_text_keys(value, kind).items()}


def _class_hook(kind: Any, converter: cattrs.Converter) -> Hook:
    """Return a hook for an attrs class. An optional field with no default is None when it is left out."""
    hook: Hook = make_dict_structure_fn(kind, converter)
    fields = attrs.fields(get_origin(kind) or kind)
    derived = {field.name for field in fields if not field.init}
    required = [field for field in fields if field.init and field.default is attrs.NOTHING]
    types = {field.name: field_types(kind)[field.name] if type(field.type) is str else field.type for field in required}
    unset = {name: None for name, each in types.items() if NoneType in alternatives(each)}
    if not (derived or unset):
        return _only(dict, hook)
    return _only(dict, lambda value, _kind: hook(unset | {key: value[key] for key in value.keys() - derived}, kind))


def _class_hook_when_needed(kind: Any, converter: cattrs.Converter) -> Hook:
    """Return a hook that is compiled at its first use, since most of a state's classes are in no given file."""
    compiled = cache(lambda: _class_hook(kind, converter))
    if not _is(kind, Shared):
        return lambda value, _kind: compiled()(value, kind)
    already_read: WeakValueDictionary[str, Any] = WeakValueDictionary()

    def read_once(value: Any, _kind: Any) -> Any:
        written = repr(value)  # unlike ==, this tells 1 from true
        if (found := already_read.get(written)) is None:
            found = already_read[written] = compiled()(value, kind)
        return found

    return read_once


def _union_hook(kind: Any, converter: cattrs.Converter) -> Hook:
    members = [each for each in alternatives(kind) if each is not NoneType]
    optional = NoneType in alternatives(kind)

    def hook(value: Any, _kind: Any) -> Any:
        if optional and value is None:
            return None
        return converter.structure(value, members[0]) if len(members) == 1 else _one_of_types(value, members)

    return hook


def _one_of_types(value: Any, members: list[Any]) -> Any:
    """Return the value as the member of a union that would be written just so, or else as the first that reads it."""
    readings = []
    for member in members:
        with contextlib.suppress(*_MISFITS):
            readings.append(_converter(detailed=False).structure(value, member))
    if not readings:
        raise _wrong(" | ".join(getattr(each, "__name__", str(each)) for each in members), value)
    exact = [each for each in readings if type(data := plain(each)) is type(value) and data == value]
    classes = [each for each in exact if type(each) is not type(value)]  # an enum's member wins over its bare value
    if len({type(each) for each in classes}) > 1:
        message = _("This could be any of {types}. Give each a field or a value that the others lack.")
        raise ValueError(message.format(types=", ".join(type(each).__name__ for each in classes)))
    return (classes or exact or readings)[0]


def _written(value: Any, kind: type[StoredAsText]) -> StoredAsText:
    return _parsed(kind.parse, str(_integer(value)) if type(value) is int else _string(value))


@lru_cache(maxsize=1024)
def _parsed(parse: Callable[[str], StoredAsText], text: str) -> StoredAsText:
    return parse(text)


def _only(container: type, hook: Hook) -> Hook:
    def checked(value: Any, kind: Any) -> Any:
        if not isinstance(value, container):
            raise _wrong(_("a table") if container is dict else _("a list"), value)
        return hook(value, kind)

    return checked


def _origin(kind: Any) -> object:
    """Return `get_origin`'s result as a type that mypy lets us compare with any class."""
    return get_origin(kind)


def _is(kind: Any, base: type) -> bool:
    return isinstance(kind, type) and issubclass(kind, base)


@cache
def _converter(detailed: bool) -> cattrs.Converter:
    converter = cattrs.Converter(forbid_extra_keys=True, detailed_validation=detailed)
    converter.register_structure_hook_factory(attrs.has, lambda kind: _class_hook_when_needed(kind, converter))
    converter.register_structure_hook_factory(
        lambda kind: len(alternatives(kind)) > 1, lambda kind: _union_hook(kind, converter)
    )
    converter.register_structure_hook_factory(
        lambda kind: _origin(kind) is tuple and get_args(kind)[1:] == (...,),
        lambda kind: _only(list, homogenous_tuple_structure_factory(kind, converter)),
    )
    converter.register_structure_hook_factory(
        lambda kind: _origin(kind) in (dict, Mapping), lambda kind: _dict_hook(kind, converter)
    )
    for kind, hook in ((int, _integer), (float, _number), (str, _string)):
        converter.register_structure_hook(kind, _or_enum(kind, hook))
    converter.register_structure_hook(bool, _boolean)
    converter.register_structure_hook(Square, _square)
    converter.register_structure_hook(Enum, _enum)
    converter.register_structure_hook(StoredAsText, _written)
    return converter


def _within(place: str, key: object) -> str:
    if isinstance(key, int):
        return f"{place}[{key}]"
    return f"{place}.{clean(str(key))}" if place else clean(str(key))


def _faults(error: BaseException, place: str) -> Iterator[Fault]:
    if isinstance(error, cattrs.ClassValidationError):
        noted, others = error.group_exceptions()
        for inner, note in noted:
            yield from _faults(inner, _within(place, note.name))
    elif isinstance(error, cattrs.IterableValidationError):
        indexed, others = error.group_exceptions()
        for inner, item in indexed:
            yield from _faults(inner, _within(place, item.index))
    else:
        others = []
        if isinstance(error, cattrs.ForbiddenExtraKeysError):
            known = [field.name for field in attrs.fields(error.cl)]
            for key in sorted(error.extra_fields):
                yield Fault(_within(place, key), f"{_('There is no such key.')} {suggestion(key, known)}")
        else:
            yield Fault(place, _("This key is missing.") if isinstance(error, KeyError) else str(error))
    for inner in others:
        yield from _faults(inner, place)


class StrictReader:
    """Reads plain data into classes, and gathers every fault on the way."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []

    def read(self, data: object, cls: type[T], place: str) -> T | None:
        """Return the data as an instance of a class, or record its faults and return None."""
        # The converter that gathers every fault is slower both to build and to run, so it gets only faulty data.
        with contextlib.suppress(*_MISFITS):
            return _converter(detailed=False).structure(data, cls)
        try:
            return _converter(detailed=True).structure(data, cls)
        except (cattrs.BaseValidationError, cattrs.ForbiddenExtraKeysError, ValueError) as error:
            self.faults += _faults(error, place)
            return None

    def fault(self, place: str, message: str) -> None:
        self.faults.append(Fault(place, message))
