"""Looking things up in the compendium, and the GM's own entries.

The compendium is imported inside each method, so that reading any other command does not load it.
"""

import re
import tomllib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from attrs import evolve, field, frozen

from sw_console.engine.command import Context, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.parsing.grammar import Argument, argument
from sw_console.engine.parsing.names import name_key
from sw_console.engine.parsing.splitting import take_words, unquoted
from sw_console.games.d6.commands.base import D6Command
from sw_console.games.d6.commands.gear.item_arguments import seats_compendium
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.compendium.catalog import Compendium
    from sw_console.games.d6.compendium.entry import Entry

_KEY_AND_SIGN = re.compile(r"(?:^|\s)([\w.-]+)\s*=\s*")


def _kinds(context: Context, earlier: list[str]) -> Iterable[str]:
    from sw_console.games.d6.compendium.kinds import KINDS

    return KINDS


def _read_kind(text: str, context: Context) -> str:
    from sw_console.games.d6.compendium.catalog import kind_named

    return kind_named(text)


def _offer_names(context: Context, earlier: list[str]) -> Iterable[str]:
    kinds = list(_kinds(context, earlier))
    if not earlier:
        return kinds
    return seats_compendium(context).entries(earlier[0]) if len(earlier) == 1 and earlier[0] in kinds else ()


def entry_faults(context: Context) -> tuple[str, ...]:
    """Return why any of the GM's entries are left out. No other seat is told."""
    from sw_console.games.d6.compendium.campaign import compendium_of
    from sw_console.games.d6.compendium.library import with_library

    if context.seat != GM:
        return ()
    return (*context.view.campaign.entry_faults, *with_library(compendium_of(context.view), context.reader())[1])


def _listing(entries: "list[Entry]", *, with_kinds: bool) -> Report:
    names = [f"{each.shown_name} ({_(each.kind)})" if with_kinds else each.shown_name for each in entries]
    return Report({"names": [each.key for each in entries]}, [", ".join(names) or _("Nothing fits.")])


@frozen
class Lookup(Query):
    word = "lookup"
    summary = N_("Read an entry of the compendium, list a kind, or list what fits a comparison such as cost<500.")
    example = "lookup weapon bowcaster"

    words: tuple[str, ...] = argument(Argument("KIND NAME", lambda text, context: (text,), _offer_names, rest=True), ())

    def report(self, context: Context) -> Report:
        faults = entry_faults(context)
        try:
            data, lines = self._find(seats_compendium(context), "".join(self.words), list(_kinds(context, [])))
        except Refusal as refusal:
            raise Refusal(refusal.kind, " ".join([refusal.message, *faults[:3]])) from None
        if faults and "page" not in data:
            left_out = [_("An entry is left out. {cause}").format(cause=each) for each in faults]
            return Report(data | {"faults": list(faults)}, [*lines, *left_out])
        return Report(data, lines)

    @staticmethod
    def _find(book: "Compendium", text: str, all_kinds: list[str]) -> Report:
        from sw_console.games.d6.compendium.catalog import kind_named

        if not text:
            counts = ", ".join(f"{_(kind)} ({len(book.entries(kind))})" for kind in all_kinds)
            return Report({"kinds": all_kinds}, [counts])
        first, rest = take_words(text)
        try:
            kinds, name = [kind_named(first)], unquoted(rest)
        except Refusal:
            kinds, name = [], unquoted(text)
        if kinds and not name:
            return _listing(list(book.entries(kinds[0]).values()), with_kinds=False)
        if re.search("[<=>]", name):
            return _listing(book.search(name, *kinds), with_kinds=not kinds)
        if kinds and not book.find(kinds[0], name) and any(book.find(kind, text) for kind in all_kinds):
            kinds, name = [], text  # a name that starts with a kind, such as "droid repair"
        entry = book.look_up(name, *kinds)
        return Report(entry.as_json(), entry.lines(book))


def _value(text: str) -> Any:
    """Return a typed value as TOML reads it, or else as plain text."""
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return {"yes": True, "no": False}.get(text.lower(), text)
    return text if text.startswith("+") else value  # "+2" is a dice code


def _read_table(text: str, context: Context) -> dict[str, Any]:
    """Read `key=value` pairs, where a value runs to the next key that is outside brackets and quotes."""
    starts = [
        found
        for found in _KEY_AND_SIGN.finditer(text)
        if not (before := text[: found.start()]).count('"') % 2
        and sum(map(before.count, "[{")) == sum(map(before.count, "]}"))
    ]
    if not starts or starts[0].start():
        raise ValueError(_("Write each figure as key=value, such as like=blaster-pistol cost=900."))
    table: dict[str, Any] = {}
    for found, end in zip(starts, [*(each.start() for each in starts[1:]), len(text)], strict=True):
        *outer, last = found[1].lower().split(".")
        inner = table
        for key in outer[:8]:
            if not isinstance(inner.get(key), dict):
                inner[key] = {}
            inner = inner[key]
        inner[last] = _value(text[found.end() : end].strip())
    return table


def _keep(tx: D6Transaction, entries: dict[str, str]) -> None:
    tx.set(campaign=evolve(tx.state.campaign, entries=entries))


def _require_room(view: Battle, stored: dict[str, str]) -> None:
    from sw_console.games.d6.compendium.own import MOST_OWN_ENTRIES

    if len(view.campaign.entries | stored) > MOST_OWN_ENTRIES:
        raise Refusal(Kind.ILLEGAL, _("There can be {most} of these at most.").format(most=MOST_OWN_ENTRIES))


KIND = Argument("KIND", _read_kind, _kinds)
_NAME = Argument("NAME", lambda text, context: unquoted(text))


@frozen
class Define(D6Command):
    word = "define"
    summary = N_("Add an entry of your own to this campaign's compendium, or change one. like= starts from another.")
    example = "define weapon dl-44 like=heavy-blaster-pistol damage=5D+1 cost=900"

    kind: str = argument(KIND)
    name: str = argument(_NAME)
    table: dict[str, Any] = argument(Argument("KEY=VALUE…", _read_table, rest=True))
    stored: dict[str, str] = field(factory=dict, kw_only=True)

    def resolved(self, context: Context) -> Self:
        from sw_console.games.d6.compendium.campaign import as_stored
        from sw_console.games.d6.compendium.library import read_entries

        book, key = seats_compendium(context), name_key(self.name)
        table = ({"like": key} if key in book.entries(self.kind) else {}) | self.table
        merged, faults = read_entries({self.word: {self.kind: {self.name: table}}}, context.reader(), book)
        if faults:
            raise Refusal(Kind.SYNTAX, " ".join(faults))
        return evolve(self, stored=as_stored([merged.entries(self.kind)[key]]))

    def plan(self, view: Battle) -> Plan:
        _require_room(view, self.stored)
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        _keep(tx, tx.state.campaign.entries | self.stored)
        tx.tell_sides((), "entry-defined", name=self.name, kind=term(self.kind))


@frozen
class Undefine(D6Command):
    word = "undefine"
    summary = N_("Remove an entry of your own from this campaign. Items and figures that were made from it stay.")

    kind: str = argument(KIND)
    name: str = argument(_NAME._replace(rest=True))

    @property
    def _stored_name(self) -> str:
        return f"{self.kind}.{name_key(self.name)}"

    def plan(self, view: Battle) -> Plan:
        if self._stored_name not in view.campaign.entries:
            message = _("The campaign has no entry of yours called {name} under {kind}.")
            raise Refusal(Kind.UNKNOWN, message.format(name=quoted(self.name), kind=_(self.kind)))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        _keep(tx, {name: text for name, text in tx.state.campaign.entries.items() if name != self._stored_name})
        tx.tell_sides((), "entry-removed", name=self.name, kind=term(self.kind))


@frozen
class CopyEntries(D6Command):
    word = "entries"
    summary = N_("Copy your library's entries into this campaign as they are now, and name any that are broken.")

    stored: dict[str, str] = field(factory=dict, kw_only=True)
    faults: tuple[str, ...] = field(default=(), kw_only=True)

    def resolved(self, context: Context) -> Self:
        from sw_console.games.d6.compendium.campaign import as_stored, compendium_of
        from sw_console.games.d6.compendium.library import read_library

        book = compendium_of(context.view)
        merged, faults = read_library(book, context.reader())
        return evolve(self, stored=as_stored(merged.own[len(book.own) :]), faults=faults)

    def plan(self, view: Battle) -> Plan:
        _require_room(view, self.stored)
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        _keep(tx, tx.state.campaign.entries | self.stored)
        tx.tell_sides((), "entries-copied", count=len(self.stored))
        for fault in self.faults:
            tx.tell_sides((), "entry-broken", cause=fault)


COMMANDS = (Lookup, Define, Undefine, CopyEntries)
