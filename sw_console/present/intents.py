"""Intents: what a user asks a presenter to do. They are plain data, so a front end in another process can send them."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

Argument = str | int | bool
Method = TypeVar("Method", bound=Callable[..., Any])


class Intent(NamedTuple):
    action: str
    """The name of a method that is marked with `@action`."""
    arguments: tuple[Argument, ...] = ()


Action = Intent | Callable[[], object]
"""What a key, a click or a choice does. A presenter always gives an Intent.

Only the terminal's own widgets and a game's `Desk` may give a function, which may return something to await.
"""


def do(action: str, *arguments: Argument) -> Intent:
    """Return the intent that calls the presenter's action of this name."""
    return Intent(action, arguments)


def sending(*lines: str) -> Intent:
    """Return the intent that sends these commands, which undo as one."""
    return Intent("send", lines)


def opening_line(text: str) -> Intent:
    """Return the intent that opens the command line with this text typed."""
    return Intent("open_line", (text,))


NOTHING = Intent("do_nothing")


def action(method: Method) -> Method:
    """Mark a method as one that an intent may call. An override of a marked method needs no mark of its own."""
    method.is_action = True  # type: ignore[attr-defined]
    return method


def find_action(owner: object, name: str) -> Callable[..., object] | None:
    """Return the owner's method of this name, if it is marked with `@action`."""
    marked = any(hasattr(vars(cls).get(name), "is_action") for cls in type(owner).__mro__)
    return getattr(owner, name) if marked else None
