"""What the games' `tables` and `rule` commands have in common."""

import tomllib
from collections.abc import Mapping
from typing import Any

from sw_console.core.command import Context, Query, Report
from sw_console.core.grammar import TEXT, argument
from sw_console.core.house import entries
from sw_console.core.late import frozen_late
from sw_console.core.vocabulary import meant
from sw_console.core.words import N_, _, quoted


@frozen_late
class ListTables(Query):
    """For a game whose state has `house_rules`."""

    word = "tables"
    summary = N_(
        "The entries of the tables whose names have these words, with any house rule. With none, the house rules."
    )

    text: str = argument(TEXT._replace(name="WORDS"), "")

    def shipped(self) -> Mapping[str, Any]:
        raise NotImplementedError

    def report(self, context: Context) -> Report:
        words, own = self.text.lower().split(), context.view.house_rules
        known = {**self.shipped(), **dict(entries(own))} if words else own
        found = {path: value for path, value in known.items() if all(word in path.lower() for word in words)}
        lines = [f"{path} = {value}" + f" ({_('house rule')})" * (path in own) for path, value in found.items()]
        return Report({"entries": found}, lines or [_("There are none.")])


def typed_value(text: str, shipped: object) -> Any:
    """A house rule's value, or None for "default". Raises ValueError."""
    if meant(text, [N_("default")]):
        return None
    try:
        return text.strip('"') if isinstance(shipped, str) else tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        message = _("Write {text} as TOML would: a number, or a list in brackets.")
        raise ValueError(message.format(text=quoted(text))) from None
