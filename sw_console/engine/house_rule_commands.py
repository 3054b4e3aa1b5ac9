"""What the games' `tables` and `rule` commands have in common."""

import tomllib
from collections.abc import Mapping
from typing import Any, Self

from attrs import evolve, frozen

from sw_console.engine.command import Context, Query, Report
from sw_console.engine.house_rules import entries
from sw_console.engine.parsing.grammar import TEXT, argument
from sw_console.engine.transaction import S, T, TransactionCommand
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_, _


@frozen
class ListTables(Query):
    """The `tables` command of a game whose state has `house_rules`."""

    word = "tables"
    summary = N_(
        "The entries of the tables whose names have these words, with any house rule. With none, the house rules."
    )

    text: str = argument(TEXT._replace(name="WORDS"), "")

    def shipped(self) -> Mapping[str, Any]:
        """Return the shipped value of each entry, by its dotted path."""
        raise NotImplementedError

    def report(self, context: Context) -> Report:
        words, own = self.text.lower().split(), context.view.house_rules
        known = {**self.shipped(), **dict(entries(own))} if words else own
        found = {path: value for path, value in known.items() if all(word in path.lower() for word in words)}
        mark = f" ({_('house rule')})"
        lines = [f"{path} = {value}{mark if path in own else ''}" for path, value in found.items()]
        return Report({"entries": found}, lines or [_("There are none.")])


class SetHouseRule(TransactionCommand[S, T]):
    """The `rule` command of a game whose state has `house_rules`. A subclass declares the three fields."""

    __slots__ = ()
    word = "rule"

    entry: str
    text: str
    value: Any
    """The parsed text. None puts the shipped value back."""

    def shipped_value(self) -> object:
        """Return the entry's shipped value. If that is a string, what was typed is not parsed as TOML."""
        raise NotImplementedError

    def checked(self, value: Any) -> Any:
        """Return the value as it is stored, or raise ValueError if the entry cannot have it."""
        raise NotImplementedError

    def resolved(self, context: Context) -> Self:
        value = typed_value(self.text, self.shipped_value())
        return self if value is None else evolve(self, value=self.checked(value))  # type: ignore[misc]

    def rules_after(self, house_rules: Mapping[str, Any]) -> dict[str, Any]:
        """Return the house rules with this one made or removed."""
        others = {path: value for path, value in house_rules.items() if path != self.entry}
        return others if self.value is None else others | {self.entry: self.value}

    def act(self, tx: T, plan: Any) -> None:
        tx.set(house_rules=self.rules_after(tx.state.house_rules))
        tx.referee.tell("house-rule", None, key=self.entry, value=self.text)


def typed_value(text: str, shipped: object) -> Any:
    """Parse a house rule's value. Return it, or None for "default". Raises ValueError."""
    if match_keyword(text, [N_("default")]):
        return None
    try:
        return text.strip('"') if isinstance(shipped, str) else tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        message = _("Write {text} as TOML would: a number, or a list in brackets.")
        raise ValueError(message.format(text=quoted(text))) from None
