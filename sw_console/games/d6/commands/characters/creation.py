"""Making a character, choice by choice (pp23-26, pp370-371).

The rules read the compendium, so they are imported where they are used.
"""

from typing import TYPE_CHECKING, Any, ClassVar, Self

from attrs import evolve, frozen

from sw_console.engine.command import Context, Objection, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import ANYONE, GM
from sw_console.engine.parsing.grammar import Argument, argument, number
from sw_console.games.d6.commands.base import CODE, YES_OR_NO, D6Command
from sw_console.games.d6.commands.characters.creation_arguments import (
    ARCHETYPE,
    DRAFT,
    NAME,
    SKILL,
    SPECIES,
    book_of,
    entry_argument,
    read_free_id,
)
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.draft import CUSTOM, MOST_DRAFTS, Draft
from sw_console.games.d6.state.enums import Attribute
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.rules.creation.build import Build

MOST_OF_AN_ITEM = 999
_MOST_CHOICES = 100
"""Of skills, attachments or kinds of item, even for a GM who overrules."""


def build_of(battle: Battle, draft: Draft) -> "Build":
    from sw_console.games.d6.rules.creation.build import Build

    return Build(battle, draft)


def with_draft(tx: D6Transaction, id: str, draft: Draft | None) -> None:
    """Store a draft in place of the one with this id, or with None drop that."""
    drafts = tx.state.campaign.drafts
    drafts = drafts | {id: draft} if draft and draft.id == id else {key: e for key, e in drafts.items() if key != id}
    tx.set(campaign=evolve(tx.state.campaign, drafts=drafts | ({draft.id: draft} if draft else {})))


@frozen
class DraftPlan(Plan):
    """The plan to leave a draft like this."""

    build: "Build"

    def data(self) -> dict[str, Any]:
        build = self.build
        if not build.draft.archetype:
            return {}
        return {
            "attribute_dice_left": build.attribute_dice_left.in_full(),
            "skill_dice_left": build.skill_dice_left.in_full(),
            "credits": build.credits_left,
        }

    def explain(self) -> list[str]:
        from sw_console.games.d6.text.drafts import dice_left, kind_of_character

        build = self.build
        heading = f"{build.draft.shown_name}: {kind_of_character(build)}"
        return [f"{heading} · {dice_left(build)}" if build.draft.archetype else heading]


def plan_change(before: "Build", after: Draft) -> DraftPlan:
    """Return the plan that objects to each limit that the change breaks. If it is forced, they stay overruled."""
    from sw_console.games.d6.rules.creation.limits import new_breaches, with_overruled

    if max(len(after.gains), len(after.attachments), len(after.purchases)) > _MOST_CHOICES:
        message = _("A new character can have {most} skills or kinds of item at most.")
        raise Refusal(Kind.ILLEGAL, message.format(most=_MOST_CHOICES))
    broken = new_breaches(before, before.of(after))
    objections = tuple(Objection(each.message) for each in broken)
    return DraftPlan(before.of(with_overruled(after, broken)), objections=objections)


@frozen
class Create(D6Command):
    word = "create"
    summary = N_(
        'Begin a character from an archetype, a stock droid or "custom". From the GM, it also makes ID a seat, so '
        "that a new player can join and make the character."
    )
    example = "create dax smuggler species=falleen"
    is_preparation = True

    id: str = argument(Argument("ID", read_free_id))
    archetype: str = argument(ARCHETYPE, "")
    species: str | None = argument(SPECIES, None, named=True)
    force: bool | None = argument(YES_OR_NO, None, named=True)
    name: str = argument(NAME, "", named=True)

    def actor(self, view: Battle) -> str:
        draft = view.campaign.drafts.get(self.id)
        return draft.player if draft else ANYONE

    def plan(self, view: Battle) -> DraftPlan:
        from sw_console.games.d6.rules.creation import origins

        drafts, book = view.campaign.drafts, book_of(view)
        draft = drafts.get(self.id, Draft(self.id, self.id))
        if draft.archetype:
            message = _('{name} is being made already. "revise" changes the archetype, and "abandon" gives it up.')
            raise Refusal(Kind.ILLEGAL, message.format(name=draft.shown_name))
        if self.id not in drafts and len(drafts) >= MOST_DRAFTS:
            raise Refusal(Kind.ILLEGAL, _("{most} characters at most can be half-made.").format(most=MOST_DRAFTS))
        draft = evolve(draft, name=self.name or draft.name)
        if not (self.archetype or self.species or self.force):
            return DraftPlan(build_of(view, draft))
        key = self.archetype or CUSTOM
        draft = origins.started(book, view.tables, draft, key, self.species or origins.usual_species(book, key))
        chosen = draft if self.force is None else evolve(draft, force_sensitive=self.force)
        return plan_change(build_of(view, draft), chosen)

    def act(self, tx: D6Transaction, plan: DraftPlan) -> None:
        draft = plan.build.draft
        if self.id not in tx.state.campaign.drafts and tx.referee.seat != GM:
            draft = evolve(draft, player=tx.referee.seat)
        with_draft(tx, self.id, draft)
        what = term(plan.build.archetype.name) if draft.archetype else None
        tx.referee.tell("draft-begun", who=draft.shown_name, what=what)


@frozen
class DraftCommand(D6Command):
    """A command about one draft, which its player or the GM gives."""

    is_preparation: ClassVar[bool] = True

    id: str = argument(DRAFT)

    def actor(self, view: Battle) -> str:
        return view.campaign.drafts[self.id].player

    def build(self, view: Battle) -> "Build":
        """Return the draft's sums. Raise Refusal if it has no archetype yet."""
        draft = view.campaign.drafts[self.id]
        if not draft.archetype:
            raise Refusal(
                Kind.ILLEGAL, _('Choose an archetype first, as in "create {id} smuggler".').format(id=self.id)
            )
        return build_of(view, draft)


@frozen
class DraftChange(DraftCommand):
    """A command that changes a draft within the book's limits."""

    def changed(self, build: "Build") -> Draft:
        """Return the draft as the command leaves it. Raises Refusal."""
        raise NotImplementedError

    def told(self, build: "Build") -> tuple[str, object]:
        """Return for the log what was changed, in English, and its value in this new build, or None."""
        raise NotImplementedError

    def plan(self, view: Battle) -> DraftPlan:
        build = self.build(view)
        return plan_change(build, self.changed(build))

    def act(self, tx: D6Transaction, plan: DraftPlan) -> None:
        draft, (what, value) = plan.build.draft, self.told(plan.build)
        with_draft(tx, self.id, draft)
        tx.referee.tell("draft-changed", (draft.player,), who=draft.shown_name, what=term(what), value=value)


@frozen
class _SkillChange(DraftChange):
    name: str = argument(SKILL)
    code: Code = argument(CODE)

    def resolved(self, context: Context) -> Self:
        from sw_console.games.d6.rules.skill_names import sheet_name

        draft = context.view.campaign.drafts[self.id]
        return evolve(self, name=sheet_name(book_of(context.view), self.name, [*draft.gains, *draft.attachments]))


@frozen
class Allot(_SkillChange):
    word = "allot"
    summary = N_(
        "Give a new character's attribute, skill or specialization this code in all. A lower code gives dice back."
    )
    example = "allot dax blaster 5D+1"

    def changed(self, build: "Build") -> Draft:
        from sw_console.games.d6.rules.skill_names import shown_skill

        if self.code < (least := build.base(self.name)):
            message = _("{skill} starts at {code}.")
            raise Refusal(Kind.ILLEGAL, message.format(skill=shown_skill(build.book, self.name), code=least.in_full()))
        return build.with_code(self.name, self.code)

    def told(self, build: "Build") -> tuple[str, object]:
        return self.name, self.code.in_full()


@frozen
class Attach(_SkillChange):
    word = "attach"
    summary = N_("Build an attachment into a new droid, which adds these dice to a skill. 0D takes it out.")
    example = "attach dax search 1D"

    def changed(self, build: "Build") -> Draft:
        if self.name in tuple(Attribute) or self.code < NO_DICE:
            raise Refusal(Kind.ILLEGAL, _("An attachment adds dice to a skill (p370)."))
        attachments = build.draft.attachments | {self.name: self.code}
        return evolve(build.draft, attachments={name: dice for name, dice in attachments.items() if dice})

    def told(self, build: "Build") -> tuple[str, object]:
        return self.name, self.code.signed()


@frozen
class Outfit(DraftChange):
    word = "outfit"
    summary = N_("Buy so many of an item in all with a new character's credits. 0 takes it back.")
    example = "outfit dax medpac 2"

    item: str = argument(entry_argument("ITEM", "weapon", "armor", "gear"))
    count: int = argument(number("N", 0, MOST_OF_AN_ITEM), 1)

    def changed(self, build: "Build") -> Draft:
        purchases = build.draft.purchases | {self.item: self.count}
        return evolve(build.draft, purchases={key: count for key, count in purchases.items() if count})

    def told(self, build: "Build") -> tuple[str, object]:
        return build.book.look_up(self.item, "weapon", "armor", "gear").name.lower(), f"×{self.count}"


@frozen
class Autofill(DraftChange):
    word = "autofill"
    summary = N_("Spend a new character's remaining dice in a way that suits the archetype.")

    def changed(self, build: "Build") -> Draft:
        from sw_console.games.d6.rules.creation.autofill import autofilled

        return autofilled(build)

    def told(self, build: "Build") -> tuple[str, object]:
        return N_("the remaining dice are spent"), None


@frozen
class Abandon(DraftCommand):
    word = "abandon"
    summary = N_("Give up a half-made character.")

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        draft = tx.state.campaign.drafts[self.id]
        is_own_seat = tx.referee.seat == self.id  # a newcomer keeps the seat, and begins again
        with_draft(tx, self.id, Draft(self.id, self.id, name=draft.name) if is_own_seat else None)
        tx.referee.tell("draft-abandoned", who=draft.shown_name)


@frozen
class Drafts(Query):
    word = "drafts"
    summary = N_("List the half-made characters, or show one in full.")

    id: str | None = argument(DRAFT, None)

    def report(self, context: Context) -> Report:
        from sw_console.games.d6.rules.creation.limits import unfinished
        from sw_console.games.d6.text.drafts import draft_lines

        drafts = {id: each for id, each in context.view.campaign.drafts.items() if not each.withheld}
        if self.id is None:
            lines = [line for each in drafts.values() for line in DraftPlan(build_of(context.view, each)).explain()]
            return Report({"ids": list(drafts)}, lines or [_("Nobody is half-made.")])
        if self.id not in drafts:
            raise Refusal(Kind.FORBIDDEN, _("Only its player and the GM see a half-made character."))
        build = build_of(context.view, draft := drafts[self.id])
        codes = {name: build.code(name).in_full() for name in (*map(str, draft.attributes), *draft.gains)}
        data = {"archetype": draft.archetype, "species": draft.species, "codes": codes} | DraftPlan(build).data()
        return Report(data, [*draft_lines(build), *(unfinished(build) if draft.archetype else ())])


COMMANDS = (Create, Allot, Attach, Outfit, Autofill, Abandon, Drafts)
