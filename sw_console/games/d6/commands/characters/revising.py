"""`revise`: every choice about a new character that is neither dice nor a purchase."""

from enum import StrEnum
from typing import TYPE_CHECKING, Any, Self

from attrs import evolve, frozen

from sw_console.engine.command import Context
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.parsing.amounts import whole_number
from sw_console.engine.parsing.grammar import Argument, argument, choice, truth
from sw_console.engine.parsing.names import find
from sw_console.games.d6.commands.characters.creation import DraftChange, DraftPlan, build_of, plan_change, with_draft
from sw_console.games.d6.commands.characters.creation_arguments import (
    ARCHETYPE,
    SPECIES,
    entry_argument,
    id_is_taken,
    read_free_id,
    read_text,
)
from sw_console.games.d6.rules.dice.rolls import look_up
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.draft import Draft
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.rules.creation.build import Build

LONGEST_DESCRIPTION = 1000
_MOST_CREDITS = 10**9
_FASTEST = 100


class Detail(StrEnum):
    NAME = N_("name")
    DESCRIPTION = N_("description")
    ARCHETYPE = N_("archetype")
    SPECIES = N_("species")
    SENSITIVE = N_("sensitive")
    MOVE = N_("move")
    CREDITS = N_("credits")
    WEALTH = N_("wealth")
    DEBT = N_("debt")
    PICK = N_("pick")
    SHIP = N_("ship")
    SHIP_NAME = N_("ship-name")
    ID = N_("id")


WEALTHS = (N_("poor"), N_("average"), N_("wealthy"))
_CRAFT_KINDS = ("starship", "vehicle")
_PICKED_KINDS = ("weapon", "armor", "gear", "vehicle", "starship", "droid")
_CRAFT = entry_argument("NAME", *_CRAFT_KINDS)
_TEXT = Argument("TEXT", lambda text, context: read_text(text))
_AMOUNT = Argument("N", lambda text, context: whole_number(text, 0, _MOST_CREDITS))
_VALUES = {
    Detail.NAME: _TEXT,
    Detail.DESCRIPTION: Argument("TEXT", lambda text, context: read_text(text, LONGEST_DESCRIPTION)),
    Detail.ARCHETYPE: ARCHETYPE,
    Detail.SPECIES: SPECIES,
    Detail.SENSITIVE: Argument("yes", lambda text, context: truth(text), lambda context, earlier: ("yes", "no")),
    Detail.MOVE: Argument("N", lambda text, context: whole_number(text, 0, _FASTEST)),
    Detail.CREDITS: _AMOUNT,
    Detail.WEALTH: choice("CLASS", WEALTHS),
    Detail.DEBT: _AMOUNT,
    Detail.PICK: entry_argument("ITEM", *_PICKED_KINDS),
    Detail.SHIP: Argument(
        "NAME",
        lambda text, context: "" if find(text, ["none"]) else _CRAFT.read(text, context),
        lambda context, earlier: ["none", *_CRAFT.offer(context, earlier)],
    ),
    Detail.SHIP_NAME: _TEXT,
    Detail.ID: Argument("ID", read_free_id),
}
_FIELDS = {Detail.SENSITIVE: "force_sensitive", Detail.SHIP_NAME: "ship_name"}
_WITHOUT_ARCHETYPE = (Detail.NAME, Detail.DESCRIPTION, Detail.ARCHETYPE, Detail.ID)


def _offer_values(context: Context, earlier: list[str]) -> list[str]:
    kind = _VALUES.get(earlier[-1]) if earlier else None  # type: ignore[call-overload]
    return list(kind.offer(context, earlier)) if kind else []


@frozen
class Revise(DraftChange):
    word = "revise"
    summary = N_(
        "Change a new character's name, description, archetype, species, Force sensitivity, ship or debt, or pick "
        "what the archetype leaves open. The GM sets credits, or rolls them for a wealth, and Move, unless a droid's."
    )
    example = "revise dax name Dax Corrin"

    key: Detail = argument(choice("KEY", Detail))
    value: Any = argument(Argument("VALUE", lambda text, context: text, _offer_values, rest=True), "")

    def resolved(self, context: Context) -> Self:
        if not self.value and self.key not in (Detail.NAME, Detail.DESCRIPTION, Detail.SHIP_NAME):
            raise ValueError(_("Give the new value after {key}.").format(key=_(self.key)))
        return evolve(self, value=_VALUES[self.key].read(self.value, context))

    def actor(self, view: Battle) -> str:
        draft = view.campaign.drafts[self.id]
        is_set_by_species = self.key is Detail.MOVE and not build_of(view, draft).species.droid
        return GM if is_set_by_species or self.key in (Detail.CREDITS, Detail.WEALTH, Detail.ID) else draft.player

    def changed(self, build: "Build") -> Draft:
        from sw_console.games.d6.rules.creation import origins

        draft, book = build.draft, build.book
        match self.key:
            case Detail.ARCHETYPE:
                chosen = draft.archetype and draft.species != origins.usual_species(book, draft.archetype)
                usual = origins.usual_species(book, self.value)
                species = draft.species if chosen and usual == Draft("", "").species else usual
                return origins.started(book, build.tables, draft, self.value, species)
            case Detail.SPECIES:
                return origins.with_species(book, build.tables, draft, self.value)
            case Detail.PICK:
                return self._picked(build)
            case Detail.WEALTH:
                return draft
            case Detail.ID:
                if self.value in build.battle.campaign.drafts:
                    raise id_is_taken(self.value)
                return evolve(draft, id=self.value, player=self.value if draft.player == draft.id else draft.player)
        return evolve(draft, **{_FIELDS.get(self.key, self.key.value): self.value})

    def _picked(self, build: "Build") -> Draft:
        for each in build.archetype.choices:
            if self.value in (keys := [option.key for option in build.options(each)]):
                return evolve(build.draft, picks=(*(key for key in build.draft.picks if key not in keys), self.value))
        raise Refusal(Kind.ILLEGAL, _('That is not among the archetype\'s choices. "outfit" buys an item.'))

    def plan(self, view: Battle) -> DraftPlan:
        build = build_of(view, view.campaign.drafts[self.id]) if self.key in _WITHOUT_ARCHETYPE else self.build(view)
        after = self.changed(build)
        if self.key in (Detail.ARCHETYPE, Detail.SPECIES, Detail.CREDITS):  # what no longer fits is mended afterwards
            return DraftPlan(build.of(after))
        return plan_change(build, after)

    def told(self, build: "Build") -> tuple[str, object]:
        shown = {
            Detail.ARCHETYPE: term(build.archetype.name),
            Detail.SPECIES: term(build.species.name),
            Detail.SENSITIVE: term("yes" if self.value else "no"),
            Detail.DESCRIPTION: None,
        }
        if self.key in (Detail.PICK, Detail.SHIP) and self.value:
            kinds = _PICKED_KINDS if self.key is Detail.PICK else _CRAFT_KINDS
            return self.key, term(build.book.look_up(self.value, *kinds).name)
        return self.key, shown.get(self.key, self.value if self.value != "" else None)

    def act(self, tx: D6Transaction, plan: DraftPlan) -> None:
        if self.key is not Detail.WEALTH:
            return super().act(tx, plan)
        table, draft = tx.tables["starting_credits"], plan.build.draft
        rolled = look_up(tx, GM, tx.tables.dice("starting_credits", "dice"))
        draft = evolve(draft, credits=rolled * table[self.value])
        with_draft(tx, self.id, draft)
        working = f"{rolled} × {table[self.value]} = {draft.credits}"
        tx.referee.tell("draft-changed", (draft.player,), who=draft.shown_name, what=term("credits"), value=working)
        return tx.referee.report(credits=plan.build.of(draft).credits_left)


COMMANDS = (Revise,)
