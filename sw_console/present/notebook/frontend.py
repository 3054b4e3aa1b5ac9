"""The part of a `Frontend` that the notebook's forms use."""

from collections.abc import Callable
from typing import Protocol

from sw_console.engine.command import Context
from sw_console.engine.seats.roles import Role
from sw_console.present.forms import Form


class NotebookFrontend(Protocol):
    @property
    def context(self) -> Context: ...

    @property
    def is_host(self) -> bool: ...

    @property
    def role(self) -> Role: ...

    async def send(self, *lines: str) -> bool: ...

    def echo(self, line: str) -> str: ...

    def notify_user(self, text: str) -> None: ...

    def open_form(self, describe: Callable[[], Form]) -> None: ...
