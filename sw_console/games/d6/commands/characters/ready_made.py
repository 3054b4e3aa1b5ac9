"""Whole characters, named NPCs and ships for the party, each in one command."""

from typing import Self

from attrs import evolve, frozen

from sw_console.engine.command import Context
from sw_console.engine.errors import Refusal
from sw_console.engine.grid import Square
from sw_console.engine.parsing.grammar import argument
from sw_console.games.d6.commands.base import SQUARE, YES_OR_NO, D6Command
from sw_console.games.d6.commands.characters.creation import build_of
from sw_console.games.d6.commands.characters.creation_arguments import (
    ARCHETYPE,
    NAME,
    SPECIES,
    book_of,
    entry_argument,
    entry_titles,
    ids_in_use,
)
from sw_console.games.d6.commands.characters.finishing import Joining, join, plan_joining
from sw_console.games.d6.commands.gm.gm_roster import ANY_SIDE, TEMPLATE, Add, Placement, apply_placement
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.draft import Draft
from sw_console.games.d6.state.sheet import Sheet
from sw_console.i18n.translate import N_

_NAME_AT_THE_END = NAME._replace(rest=True, pattern=None)


def _ready_draft(battle: Battle, id: str, name: str, key: str, species: str | None) -> Draft:
    """Return a draft of an archetype with all its dice spent."""
    from sw_console.games.d6.rules.creation import origins
    from sw_console.games.d6.rules.creation.autofill import autofilled

    book = book_of(battle)
    draft = Draft(id, id, name=name)
    draft = origins.started(book, battle.tables, draft, key, species or origins.usual_species(book, key))
    return autofilled(build_of(battle, draft))


def _name_and_id(context: Context, name: str, theme: str) -> tuple[str, str]:
    """Return the name, or one made up if it is empty, and a free id that goes with it."""
    from sw_console.games.d6.rules.creation.names import id_for, suggested_name

    taken = ids_in_use(context)
    name = name or suggested_name(theme, taken)
    return name, id_for(name, taken)


@frozen
class Pregen(D6Command):
    word = "pregen"
    summary = N_("A whole character of an archetype joins the party. With no name, one is made up.")
    example = "pregen brash-pilot Tavi Rellow"

    archetype: str = argument(ARCHETYPE)
    name: str = argument(_NAME_AT_THE_END, "")
    species: str | None = argument(SPECIES, None, named=True)
    id: str = ""
    taken: frozenset[str] = frozenset()

    def resolved(self, context: Context) -> Self:
        name, id = _name_and_id(context, self.name, self.archetype)
        return evolve(self, name=name, id=id, taken=frozenset(ids_in_use(context)))

    def plan(self, view: Battle) -> Joining:
        draft = _ready_draft(view, self.id, self.name, self.archetype, self.species)
        return plan_joining(build_of(view, draft), self.taken)

    def act(self, tx: D6Transaction, plan: Joining) -> None:
        join(tx, plan)


def _read_model(text: str, context: Context) -> tuple[str, Sheet | None]:
    """Return the key and the sheet of a template, or else the key of an archetype and None."""
    try:
        found: tuple[str, Sheet] = TEMPLATE.read(text, context)
    except Refusal:
        if entry := book_of(context.view).find("archetype", text):
            return entry.key, None
        raise
    return found


@frozen
class Npc(D6Command):
    word = "npc"
    summary = N_("Add a named NPC from a template or an archetype. With no name=, one is made up.")
    example = "npc gambler empire 12,7"

    model: tuple[str, Sheet | None] = argument(
        TEMPLATE._replace(
            read=_read_model,
            offer=lambda context, earlier: [*entry_titles(context, "npc", "archetype", "droid")],
            titles=lambda context: entry_titles(context, "npc", "archetype", "droid"),
        )
    )
    side: str = argument(ANY_SIDE)
    at: Square | None = argument(SQUARE, None)
    name: str = argument(NAME, "", named=True)
    species: str | None = argument(SPECIES, None, named=True)
    hidden: bool = argument(YES_OR_NO, False, named=True)
    id: str = ""

    def resolved(self, context: Context) -> Self:
        name, id = _name_and_id(context, self.name, self.model[0])
        return evolve(self, name=name, id=id)

    def _adding(self, view: Battle) -> Add:
        from sw_console.games.d6.rules.creation.finishing import sheet_of

        key, sheet = self.model
        if sheet is None:
            sheet = sheet_of(build_of(view, _ready_draft(view, self.id, self.name, key, self.species)))
        return Add((key, sheet), self.side, self.at, id=self.id, hidden=self.hidden)

    def plan(self, view: Battle) -> Placement:
        plan = self._adding(view).plan(view)
        figure = plan.figures[0]
        sheet = evolve(figure.sheet, species=self.species or figure.sheet.species)
        template = figure.template if self.model[1] else ""
        return evolve(plan, figures=(evolve(figure, name=self.name, sheet=sheet, template=template),))

    def act(self, tx: D6Transaction, plan: Placement) -> None:
        if self.model[1]:
            self._adding(tx.state).act(tx, plan)
        else:
            apply_placement(tx, plan, "added")


@frozen
class Commission(D6Command):
    word = "commission"
    summary = N_("A starship, a vehicle or a droid of the compendium joins the party.")
    example = "commission yt-1300 Second Chance"

    model: str = argument(entry_argument("TEMPLATE", "starship", "vehicle", "droid"))
    name: str = argument(_NAME_AT_THE_END, "")
    id: str = ""

    def resolved(self, context: Context) -> Self:
        _name, id = _name_and_id(context, self.name or self.model, self.model)
        return evolve(self, id=id)

    def plan(self, view: Battle) -> Joining:
        from sw_console.games.d6.compendium.combatants import Combatant
        from sw_console.games.d6.rules.creation.finishing import figure_from

        entry = book_of(view).look_up(self.model, "starship", "vehicle", "droid")
        assert isinstance(entry, Combatant)
        return Joining((figure_from(entry, self.id, self.name),))

    def act(self, tx: D6Transaction, plan: Joining) -> None:
        join(tx, plan)


COMMANDS = (Pregen, Npc, Commission)
