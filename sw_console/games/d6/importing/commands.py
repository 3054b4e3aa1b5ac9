"""The command that brings a template into a campaign."""

import json
from typing import Self

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan, Statement
from sw_console.engine.parsing.grammar import TEXT, argument
from sw_console.engine.patch import plain
from sw_console.games.d6.commands.base import D6Command
from sw_console.games.d6.commands.gm.gm_roster import NEW_NAME
from sw_console.games.d6.importing.to_commands import MORE, extended
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.sheet import Sheet
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_


@frozen
class Template(D6Command):
    word = "template"
    summary = N_(
        "Give the campaign a template, as JSON with the keys of a scenario's. A + before it adds to that template's "
        "lists and notes. A pasted stat block does this for you."
    )
    example = 'template veteran {"like": "stormtrooper", "skills": {"blaster": "6D"}}'

    name: str = argument(NEW_NAME)
    values: str = argument(TEXT._replace(name="JSON"))
    sheet: Sheet | None = None

    def resolved(self, context: Context) -> Self:
        own, key, reader = context.view.templates, templates.key_for(self.name), context.reader()
        try:
            entry = json.loads(self.values.removeprefix(MORE))
        except (ValueError, RecursionError):
            entry = None
        if not isinstance(entry, dict):
            raise ValueError(_("Write its values as a JSON object, as in: {example}").format(example=self.example))
        if self.values.startswith(MORE):
            if key not in own:
                raise ValueError(_("There is no template {name}.").format(name=quoted(key)))
            entry = extended(plain(own[key]), entry)
        if (sheet := templates.read_template(key, entry, own, reader, "")) is None:
            raise ValueError("; ".join(": ".join(filter(None, fault)) for fault in reader.faults))
        return evolve(self, name=key, sheet=sheet)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        assert self.sheet
        tx.set(templates=tx.state.templates | {self.name: self.sheet})
        if not self.values.startswith(MORE):
            tx.tell_sides((), "template-kept", name=self.name, title=self.sheet.title)


COMMANDS: tuple[type[Statement], ...] = (Template,)
