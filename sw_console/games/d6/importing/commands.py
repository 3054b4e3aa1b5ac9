"""The command that brings a template into a campaign."""

import json
from typing import Self

from attrs import evolve

from sw_console.core.command import Context, Plan, Verb
from sw_console.core.grammar import TEXT, argument
from sw_console.core.late import frozen_late
from sw_console.core.plain import plain
from sw_console.core.words import N_, _, quoted
from sw_console.games.d6 import library
from sw_console.games.d6.commands.base import Act
from sw_console.games.d6.commands.roster import NEW_NAME
from sw_console.games.d6.importing.keeping import MORE, extended
from sw_console.games.d6.rules.fight import Fight
from sw_console.games.d6.sheet import Sheet


@frozen_late
class Template(Act):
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
        own, key, reader = context.view.templates, library.key_for(self.name), context.reader()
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
        if (sheet := library.read_template(key, entry, own, reader, "")) is None:
            raise ValueError("; ".join(": ".join(filter(None, fault)) for fault in reader.faults))
        return evolve(self, name=key, sheet=sheet)

    def act(self, fight: Fight, plan: Plan) -> None:
        assert self.sheet
        fight.set(templates=fight.battle.templates | {self.name: self.sheet})
        if not self.values.startswith(MORE):
            fight.confide((), "template-kept", name=self.name, title=self.sheet.title)


COMMANDS: tuple[type[Verb], ...] = (Template,)
