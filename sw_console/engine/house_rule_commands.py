"""What the games' `tables` and `rule` commands have in common."""

import tomllib
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from sw_console.engine.command import Context, Query, Report
from sw_console.engine.house_rules import entries
from sw_console.engine.parsing.grammar import TEXT, argument
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_, _


@frozen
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
    if match_keyword(text, [N_("default")]):
        return None
    try:
        return text.strip('"') if isinstance(shipped, str) else tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        message = _("Write {text} as TOML would: a number, or a list in brackets.")
        raise ValueError(message.format(text=quoted(text))) from None
