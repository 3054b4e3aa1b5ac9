"""Plain data into frozen classes, strictly, with a place and a cause for every fault."""

import contextlib
import math
import os
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import attrs
import cattrs
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn

from sw_console.core.errors import Fault, Unusable
from sw_console.core.grammar import one_of
from sw_console.core.grid import FARTHEST, Square
from sw_console.core.plain import Written
from sw_console.core.state import Campaign, Scene
from sw_console.core.words import _, clean, quoted, suggestion
from sw_console.store.text import read_toml

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]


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


def _enum(value: Any, kind: type[Enum]) -> Enum:
    try:
        return kind(_string(value))
    except ValueError:
        return one_of(_string(value), kind)


def _written(value: Any, kind: type[Written]) -> Written:
    return kind.parse(str(_integer(value)) if type(value) is int else _string(value))


def _only(container: type, hook: Hook) -> Hook:
    def checked(value: Any, kind: Any) -> Any:
        if not isinstance(value, container):
            raise _wrong(_("a table") if container is dict else _("a list"), value)
        return hook(value, kind)

    return checked


def _origin(kind: Any) -> object:
    return get_origin(kind)


def _is(kind: Any, base: type) -> bool:
    return isinstance(kind, type) and issubclass(kind, base)


@cache
def _converter(detailed: bool) -> cattrs.Converter:
    converter = cattrs.Converter(forbid_extra_keys=True, detailed_validation=detailed)
    converter.register_structure_hook_factory(
        attrs.has, lambda kind: _only(dict, make_dict_structure_fn(kind, converter))
    )
    converter.register_structure_hook_factory(
        lambda kind: _origin(kind) is tuple and get_args(kind)[1:] == (...,),
        lambda kind: _only(list, homogenous_tuple_structure_factory(kind, converter)),
    )
    converter.register_structure_hook_factory(
        lambda kind: _origin(kind) is dict, lambda kind: _only(dict, mapping_structure_factory(kind, converter))
    )
    hooks: dict[type, Hook] = {int: _integer, float: _number, bool: _boolean, str: _string, Square: _square}
    for kind, hook in hooks.items():
        converter.register_structure_hook(kind, hook)
    converter.register_structure_hook(Enum, _enum)
    converter.register_structure_hook(Written, _written)
    # A StrEnum is a str too, and the hook for str would win.
    converter.register_structure_hook(
        str, lambda value, kind: _enum(value, kind) if _is(kind, Enum) else _string(value)
    )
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


class FileReader:
    """Gathers the faults of one file."""

    def __init__(self, folder: Path | None = None) -> None:
        """`folder` is where the files that it names are looked for."""
        self.faults: list[Fault] = []
        self._folder = folder or Path()

    def read(self, data: object, cls: type[T], place: str) -> T | None:
        # The converter that gathers every fault is slower both to build and to run, so it gets only faulty data.
        with contextlib.suppress(KeyError, ValueError, cattrs.ForbiddenExtraKeysError):
            return _converter(detailed=False).structure(data, cls)
        try:
            return _converter(detailed=True).structure(data, cls)
        except (cattrs.BaseValidationError, cattrs.ForbiddenExtraKeysError, ValueError) as error:
            self.faults += _faults(error, place)
            return None

    def fault(self, place: str, message: str) -> None:
        self.faults.append(Fault(place, message))

    def include(self, name: str, place: str) -> dict[str, Any] | None:
        try:
            return read_toml(self._folder / os.path.expanduser(name.strip()))  # noqa: PTH111 (pathlib raises)
        except Unusable as error:
            self.faults += (Fault(place, line) for line in str(error).splitlines())
            return None

    def library(self, game: str) -> dict[str, Any]:
        from sw_console.store.library import own_templates

        return own_templates(game)

    def scene(self, name: str, campaign: Campaign, party: Sequence[str] | None) -> Scene:
        from sw_console.store.scenario import read_scene

        return read_scene(name, campaign, party)

    def scenario_names(self) -> list[str]:
        from sw_console.store.shelf import scenario_files

        return list(scenario_files())
