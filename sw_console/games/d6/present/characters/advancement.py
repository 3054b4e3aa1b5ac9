"""The screen of advancement: what a character can improve, with each one's cost and training."""

from collections.abc import Iterator

from attrs import evolve

from sw_console.engine.errors import Refusal
from sw_console.engine.party import lookup
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.skills import Skill
from sw_console.games.d6.present.force.force_learning import learning_items
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.advancement import (
    MOVE,
    Improvement,
    Subject,
    plan_improvement,
    subject_of,
    was_improved,
    was_used,
)
from sw_console.games.d6.rules.skill_names import is_force_skill, sheet_name, shown_skill, skill_entry
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Attribute
from sw_console.games.d6.translation import _, ngettext
from sw_console.present.forms import Form, Item
from sw_console.present.intents import action, do


def _shown(battle: Battle, name: str) -> str:
    return _("Move on foot") if name == MOVE else shown_skill(compendium_of(battle), name)


def _price(plan: Improvement) -> str:
    points = ngettext("{count} point", "{count} points", plan.cost).format(count=plan.cost)
    days = ngettext("{count} day", "{count} days", plan.days).format(count=plan.days) if plan.days else _("at once")
    return f"{points}, {days}"


def _title(figure: Figure, subject: str = "") -> str:
    return f"{subject or figure.name} · {_('Character Points')} {figure.sheet.character_points}"


def improvement_item(battle: Battle, figure: Figure, name: str) -> Item:
    """Return the row of one thing, with its price alone, or with a teacher if that is the only way."""
    alone, taught = (plan_improvement(battle, figure, name, teacher) for teacher in (False, True))
    plan = taught if alone.objections and not taught.objections else alone
    notes = [_price(plan), _("with a teacher") if plan is taught else ""]
    if was_improved(battle, figure, name):
        notes = [_("improved in this adventure")]
    detail = f"{f'{plan.old} → {plan.new}':<13} {', '.join(filter(None, notes))}"
    return Item(_shown(battle, name), detail, do("choose_training", figure.id, name), dim=bool(plan.objections))


def force_items(battle: Battle, figure: Figure) -> Iterator[Item]:
    """Yield the rows for the Force skills, for somebody who is sensitive or has one, and for powers."""
    for skill in filter(is_force_skill, compendium_of(battle).all(Skill)):
        if figure.sheet.force_sensitive or skill.sheet_name in figure.sheet.skills:
            yield improvement_item(battle, figure, skill.sheet_name)
    yield from learning_items(battle, figure)


def advancement_form(battle: Battle, figure: Figure) -> Form:
    """Return all that the character can improve, with what was used lately, and so needs no training, first."""
    skills = [each for each in compendium_of(battle).all(Skill) if each.learnable and not is_force_skill(each)]
    own = [name for name in figure.sheet.skills if subject_of(battle, name) is not Subject.FORCE]
    new = [each.sheet_name for each in skills if each.sheet_name not in own]
    used = [name for name in (*own, *new) if was_used(battle, figure, name)]

    def rows(names: list[str]) -> list[Item]:
        return [improvement_item(battle, figure, name) for name in names]

    sections = {
        _("Used lately"): rows(used),
        _("Skills"): rows([name for name in own if name not in used]),
        _("The Force"): list(force_items(battle, figure)),
        _("Attributes"): rows([*map(str, Attribute), MOVE]),
        _("New skills"): rows([name for name in new if name not in used]),
    }
    items = [item for heading, found in sections.items() if found for item in (Item(heading), *found)]
    return Form(_title(figure), items, stays=True)


class Advancement:
    """The actions behind the forms of advancement."""

    def __init__(self, screen: BattleScreen) -> None:
        self._screen = screen

    def _battle_with(self, id: str) -> Battle:
        """Return the present battle or, for one of the party who is elsewhere, the one that holds them."""
        battle, campaign = self._screen.battle, self._screen.frontend.context.campaign
        away = (each for each in lookup.members(campaign, campaign.scene.game) if each.id == id)
        if id in battle.figures or (record := next(away, None)) is None:
            return battle
        elsewhere: Battle = lookup.state_of(campaign, record)
        return evolve(elsewhere, campaign=battle.campaign)

    def _characters(self) -> list[Figure]:
        """Return the characters that the seat may improve: for the GM, the party wherever they are, if there is one."""
        screen = self._screen
        party = lookup.party_ids(screen.frontend.context.campaign) if screen.is_gm else []
        ids = party or [each.id for each in screen.battle.everyone if screen.commands(each.id)]
        return [figure for id in ids if not (figure := self._battle_with(id).figures[id]).is_craft]

    def _roster_form(self) -> Form:
        campaign, characters = self._screen.battle.campaign, self._characters()
        items = [
            Item(each.name, f"{_('Character Points')} {each.sheet.character_points}", do("open_advancement", each.id))
            for each in characters
        ] or [Item("", _("There is no character here to improve."))]
        if self._screen.is_gm:
            items += [
                Item(_("Between adventures")),
                Item(_("Award Character Points"), _("To each of the party."), do("ask_award")),
                Item(_("Begin the next adventure"), _("Each skill may rise a pip again."), do("ask_adventure")),
            ]
        now = _("Adventure {number}").format(number=campaign.adventure) if campaign.adventure else ""
        return Form(" · ".join(filter(None, (_("Advancement"), now, campaign.adventure_title))), items, stays=True)

    def open(self, id: str = "") -> None:
        """Open a character's advancement. With no id, ask whose, unless the seat has only one."""
        screen, characters = self._screen, self._characters()
        id = id or (characters[0].id if len(characters) == 1 and not screen.is_gm else "")

        def describe() -> Form:
            battle = self._battle_with(id)
            figure = battle.figures.get(id)
            is_own = figure and not figure.is_craft and screen.commands(id)
            return advancement_form(battle, figure) if figure and is_own else self._roster_form()

        screen.frontend.open_form(describe)

    def _training_items(self, figure: Figure, name: str) -> Iterator[Item]:
        """Yield each way to train: alone, with somebody who can teach, and in the least time that can be paid for."""
        battle, line = self._battle_with(figure.id), f"improve {figure.id} {name}"

        def offer(label: str, plan: Improvement, options: str = "") -> Item:
            if not plan.objections:
                return Item(label, _price(plan), do("train", figure.id, line + options))
            forced = do("train", figure.id, f"force {line}{options}")
            if self._screen.is_gm:
                return Item(label, plan.objections[0].message, do("confirm_training", *forced.arguments), dim=True)
            return Item(label, plan.objections[0].message, dim=True)

        alone, taught = (plan_improvement(battle, figure, name, teacher) for teacher in (False, True))
        yield offer(_("Train alone") if alone.days else _("Improve it"), alone)
        if not alone.days:
            return
        for other in (each for each in battle.everyone if each.side == figure.side and each.id != figure.id):
            if not (plan := plan_improvement(battle, figure, name, other)).objections:
                yield offer(_("Taught by {name}").format(name=other.name), plan, f" teacher={other.id}")
        yield offer(_("With another teacher"), taught, " teacher=yes")
        for label, plan, option in (
            (_("Alone, in a hurry"), alone, ""),
            (_("With a teacher, in a hurry"), taught, " teacher=yes"),
        ):
            spare = min(figure.sheet.character_points - plan.cost, plan.days)
            if (rushed := plan_improvement(battle, figure, name, plan is taught, spare)).rushed:
                yield offer(label, rushed, f"{option} rush={rushed.rushed}")

    @action
    def choose_training(self, id: str, name: str) -> None:
        battle = self._battle_with(id)
        if (figure := battle.figures.get(id)) is None:
            return
        items, plan = list(self._training_items(figure, name)), plan_improvement(battle, figure, name)
        skill = skill_entry(compendium_of(battle), name)
        if skill and plan.subject in (Subject.SKILL, Subject.ADVANCED):
            subjects = (f"{name}: {each.lower()}" for each in skill.specializations)
            items.append(Item(_("Specializations")))
            items += [improvement_item(battle, figure, each) for each in subjects if each not in figure.sheet.skills]
            items.append(Item(_("Another subject…"), "", do("ask_subject", id, name)))
        title = _title(figure, f"{_shown(battle, name)} {plan.old} → {plan.new}")
        self._screen.open_form(Form(title, items, "\n".join(plan.explain()[2:])))

    @action
    def ask_subject(self, id: str, skill: str) -> None:
        self._screen.open_form(
            Form(_("Specializations"), (), _("Type its subject."), on_text=do("take_subject", id, skill))
        )

    @action
    def take_subject(self, id: str, skill: str, subject: str) -> None:
        battle = self._battle_with(id)
        own = battle.figures[id].sheet.skills if id in battle.figures else ()
        try:
            self.choose_training(id, sheet_name(compendium_of(battle), f"{skill}: {subject}", own))
        except Refusal as refusal:
            self._screen.frontend.notify_user(refusal.message)

    @action
    def confirm_training(self, id: str, line: str) -> None:
        reasons = "\n".join(each.message for each in self._screen.preview(line.removeprefix("force ")).objections)
        items = [Item(_("Go back"), "", do("open_advancement", id)), Item(_("Overrule it"), "", do("train", id, line))]
        self._screen.open_form(Form(_("Past a limit"), items, reasons, searchable=False, confirms=True))

    @action
    async def train(self, id: str, line: str) -> None:
        if await self._screen.send(line) and not self._screen.frontend.context.campaign.pause:
            self.open(id)

    @action
    def ask_award(self) -> None:
        intro = _("Type how many each of the party gets.")
        self._screen.open_form(
            Form(_("Award Character Points"), (), intro, on_text=do("send_and_reopen", "award party"))
        )

    @action
    def ask_adventure(self) -> None:
        intro = _("Type its title, or leave it empty for none.")
        self._screen.open_form(
            Form(_("Begin the next adventure"), (), intro, on_text=do("send_and_reopen", "adventure"))
        )

    @action
    async def send_and_reopen(self, command: str, text: str) -> None:
        await self._screen.send(f"{command} {text}")
        self.open()
