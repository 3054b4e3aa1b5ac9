"""Using, keeping and learning Force powers (pp152-175). The rules load the compendium, so they are imported late."""

from typing import TYPE_CHECKING, Any, Self, cast

from attrs import evolve, frozen

from sw_console.engine.command import Context, Objection, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.grid import Square
from sw_console.engine.parsing.grammar import Argument, argument, number
from sw_console.engine.parsing.names import find
from sw_console.engine.parsing.splitting import unquoted
from sw_console.games.d6.commands import power_arguments as arguments
from sw_console.games.d6.commands.base import (
    CODE,
    FIGURE,
    TARGET,
    YES_OR_NO,
    D6Command,
    FigureCommand,
    plain_argument,
    plan_with_objections,
    require_character,
)
from sw_console.games.d6.commands.characters.creation import DraftChange
from sw_console.games.d6.commands.gear.item_arguments import CARRIED
from sw_console.games.d6.commands.gear.items import Discard
from sw_console.games.d6.commands.power_arguments import PLACE, POWER, POWER_OR_ITEM, POWER_TARGET, power_named
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.force.upkeep import change_effect
from sw_console.games.d6.rules.rounds.actions import Task, action_cost, spend, task
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.draft import Draft
from sw_console.games.d6.state.force import PowerUse
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_

if TYPE_CHECKING:
    from sw_console.games.d6.rules.creation.build import Build
    from sw_console.games.d6.rules.force.learning import Lesson
    from sw_console.games.d6.rules.force.power_plan import PowerPlan

_MOST_METRES = 1000
_MOST_POINTS = 100


@frozen
class UsePower(FigureCommand):
    word = "power"
    summary = N_(
        "Use a Force power. Each of its skills is an action; slow= rolls one a round, and up= keeps it up. dark=no "
        "refuses the dark side's bonus. to= is where a jump or a lifted thing goes, and far= names an absent target."
    )
    example = "power ilka lightsaber-combat up=yes"

    name: str = argument(POWER)
    target: str = argument(POWER_TARGET, "")
    up: bool = argument(YES_OR_NO, False, named=True)
    slow: bool = argument(YES_OR_NO, False, named=True)
    dark: bool = argument(YES_OR_NO, True, named=True)
    to: Square | str | None = argument(PLACE, None, named=True)
    height: int = argument(number("METRES", -_MOST_METRES, _MOST_METRES), 0, named=True)
    far: str = argument(plain_argument("NAME", arguments.short_name), "", named=True)
    given: str = argument(plain_argument("ANSWERS", str), "", named=True)
    choose: str = argument(plain_argument("SKILLS", str), "", named=True)
    dice: Code | None = argument(CODE, None, named=True)
    willing: bool = argument(YES_OR_NO, False, named=True)
    harm: bool = argument(YES_OR_NO, False, named=True)
    use: PowerUse = PowerUse("")  # noqa: RUF009
    """All of the above, as the rules take it."""

    def resolved(self, context: Context) -> Self:
        battle, power = context.view, power_named(context.view, self.name)
        if self.willing and context.seat != GM:
            raise Refusal(Kind.ILLEGAL, _("Only the GM can say that another side's figure is willing."))
        fields: dict[str, Any] = {"named": self.far, "choices": ()}
        if self.choose:
            fields["choices"] = arguments.read_choices(battle, power, self.choose)
        if self.target:
            fields |= arguments.read_target(self.target, power, self.id, context)
        use = PowerUse(
            power=power.key,
            up=self.up,
            slow=self.slow,
            refuses_dark=not self.dark,
            willing=self.willing,
            harmful=self.harm,
            dice=self.dice,
            to_square=self.to if isinstance(self.to, Square) else None,
            to_figure=self.to if isinstance(self.to, str) else "",
            height=self.height,
            rulings=arguments.read_rulings(battle, power, self.given),
            **fields,
        )
        return evolve(self, use=use)

    def plan(self, view: Battle) -> "PowerPlan":
        from sw_console.games.d6.rules.force.power_plan import plan_power

        require_character(view.figures[self.id])
        return plan_power(view, view.figures[self.id], power_named(view, self.name), self.use)

    def act(self, tx: D6Transaction, plan: "PowerPlan") -> None:
        from sw_console.games.d6.rules.force.using import use_power

        use_power(tx, plan)


@frozen
class Drop(FigureCommand):
    word = "drop"
    summary = N_('Let a Force power go. For an item, it is the same as "discard".')
    example = "drop ilka lightsaber-combat"

    name: str = argument(POWER_OR_ITEM)

    def resolved(self, context: Context) -> Self:
        from sw_console.games.d6.rules.force.known import find_power

        force = context.view.figures[self.id].force
        in_use = {each.power: each.name for each in force.active}
        power = find_power(context.view, unquoted(self.name))
        key = power.key if power else find(self.name, in_use, in_use)
        return evolve(self, name=key) if key else cast(Self, Discard(self.id, CARRIED.read(self.name, context)))

    def plan(self, view: Battle) -> Plan:
        figure = view.figures[self.id]
        force, on_it = figure.force, [each for each in figure.force.effects if each.power == self.name]
        active = force.in_use(self.name)
        shown = _(active.name) if active else power_named(view, self.name).shown_name
        if not (active or on_it or (force.calling and force.calling.power == self.name)):
            raise Refusal(Kind.ILLEGAL, _("{name} is not using {power}.").format(name=figure.name, power=shown))
        if active and self.name in force.tried and force.is_helpless:
            return plan_with_objections(
                _("{name} has tried to come out of it, and must wait.").format(name=figure.name)
            )
        if not active and any(each.user != self.id or (each.for_the_fight and not each.strike) for each in on_it):
            return plan_with_objections(_("{name} cannot end that at will.").format(name=figure.name))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.force.known import find_power
        from sw_console.games.d6.rules.force.using import drop_power, leave_power

        if power := find_power(tx.state, self.name):
            drop_power(tx, self.id, power)
        else:
            leave_power(tx, self.id, self.name, "power-dropped")


@frozen
class Hurl(FigureCommand):
    word = "hurl"
    summary = N_(
        "Move what telekinesis holds to a square. Or throw it at a figure, which is an action and earns a "
        "Dark Side Point."
    )
    example = "hurl ilka 12,7"

    to: Square | str = argument(PLACE)

    def plan(self, view: Battle) -> Task:
        from sw_console.games.d6.rules.force import moving

        user = view.figures[self.id]
        if (effect := moving.held_load(user)) is None or effect.load is None:
            raise Refusal(Kind.ILLEGAL, _("{name} is holding nothing with the Force.").format(name=user.name))
        operator = crew.on_foot(user)
        if isinstance(self.to, Square):
            faults = moving.load_faults(view, user, effect.load, self.to)
            return task(view, operator, action_cost(view, operator, 0), None, *faults)
        if (found := moving.hurled_damage(view, effect)) is None:
            raise Refusal(Kind.ILLEGAL, _("That power cannot throw what it holds."))
        target, cost = view.figures[self.to], action_cost(view, operator)
        check = moving.hurling_check(view, user, found[1], target, cost.total)
        warning = _("Warning: attacking with it gives {name} a Dark Side Point.").format(name=user.name)
        notes = (warning,) if found[0].misuse else ()
        return task(view, operator, cost, check, *moving.load_faults(view, user, effect.load, target), notes=notes)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        from sw_console.games.d6.rules.force import moving

        spend(tx, plan.operator, plan.action_cost)
        if isinstance(self.to, Square):
            moving.carry(tx, self.id, self.to)
        else:
            moving.hurl(tx, self.id, self.to, plan.action_cost.total)


@frozen
class Extend(FigureCommand):
    word = "extend"
    summary = N_("Spend Character Points to make a power such as enhance attribute last longer.")
    example = "extend ilka enhance-attribute 2"

    name: str = argument(POWER)
    points: int = argument(number("N", 1, _MOST_POINTS), 1)

    def plan(self, view: Battle) -> Plan:
        figure, power = view.figures[self.id], power_named(view, self.name)
        names = {"name": figure.name, "power": power.shown_name}
        if not any(each.power == power.key and each.left for each in figure.force.effects):
            raise Refusal(Kind.ILLEGAL, _("{name} is not using {power}.").format(**names))
        if not power.rounds_a_character_point:
            raise Refusal(Kind.ILLEGAL, _("Character Points do not lengthen {power}.").format(**names))
        if self.points <= (left := figure.sheet.character_points):
            return Plan()
        short = _("That costs {cost}, and {name}'s Character Points are {left}.")
        return Plan(objections=(Objection(short.format(cost=self.points, name=figure.name, left=left)),))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        figure, power = tx[self.id], power_named(tx.state, self.name)
        effect = next(each for each in figure.force.effects if each.power == power.key and each.left)
        rounds = (effect.left or 0) + self.points * power.rounds_a_character_point
        change_effect(tx, self.id, effect, left=rounds)
        tx.change_sheet(self.id, character_points=max(0, figure.sheet.character_points - self.points))
        tx.tell_sides(
            [figure.side], "power-extended", who=figure, power=term(power.name), cost=self.points, rounds=rounds
        )


@frozen
class Relate(D6Command):
    word = "relate"
    summary = N_("Say how well two characters know each other, which some Force powers go by (p155).")
    example = "relate ilka mara friends"

    id: str = argument(FIGURE)
    other: str = argument(TARGET)
    row: str = argument(
        Argument(
            "RELATIONSHIP",
            lambda text, context: text,
            lambda context, earlier: context.view.tables["relationship"],
            rest=True,
        )
    )

    def resolved(self, context: Context) -> Self:
        rows = context.view.tables["relationship"]
        if (row := find(self.row, rows)) is None:
            message = _("{text} is not a relationship. Use one of these: {rows}.")
            raise Refusal(Kind.UNKNOWN, message.format(text=quoted(self.row), rows=", ".join(rows)))
        if self.id == self.other:
            raise Refusal(Kind.ILLEGAL, _("Name two different characters."))
        return evolve(self, row=row)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.force.questions import set_relationship

        set_relationship(tx, self.id, self.other, self.row)
        points = tx.tables["relationship"][self.row]
        tx.tell_sides((), "related", who=tx[self.id], other=tx[self.other], points=points)


@frozen
class Learn(FigureCommand):
    word = "learn"
    summary = N_("Learn a Force power: one that is due with a pip or from creation, or else for Character Points.")
    example = "learn ilka telekinesis"

    name: str = argument(POWER._replace(rest=True))
    teacher: str | None = argument(FIGURE, None, named=True)

    def plan(self, view: Battle) -> "Lesson":
        from sw_console.games.d6.rules.force.learning import plan_lesson

        require_character(view.figures[self.id])
        return plan_lesson(
            view, view.figures[self.id], power_named(view, self.name), view.figures.get(self.teacher or "")
        )

    def actor(self, view: Battle) -> str:
        """Return the GM if the lesson would cost the teacher a Dark Side Point, which no pupil decides."""
        return GM if self.teacher and view.figures[self.id].sheet.dark_side_points else self.id

    def act(self, tx: D6Transaction, plan: "Lesson") -> None:
        from sw_console.games.d6.rules.force.learning import learn

        learn(tx, self.id, plan, self.teacher)


@frozen
class Study(DraftChange):
    word = "study"
    summary = N_("Pick one of a new character's Force powers, or take a pick back.")
    example = "study dax concentration"

    name: str = argument(POWER._replace(rest=True))

    def changed(self, build: "Build") -> Draft:
        from sw_console.games.d6.compendium.powers import Power
        from sw_console.games.d6.rules.force.learning import pick_fault, picked_at_creation

        picked, due = picked_at_creation(build)
        if self.name in picked:
            return evolve(build.draft, powers=tuple(key for key in picked if key != self.name))
        if fault := pick_fault(build, picked, due, build.book.get(Power, self.name)):
            raise Refusal(Kind.ILLEGAL, fault)
        return evolve(build.draft, powers=(*picked, self.name))

    def told(self, build: "Build") -> tuple[str, object]:
        return build.book.look_up(self.name, "power").name, term("yes" if self.name in build.draft.powers else "no")


@frozen
class Awaken(FigureCommand):
    word = "awaken"
    summary = N_("Become Force-sensitive, for Character Points. It gives a Force Point, and cannot be undone in play.")

    def plan(self, view: Battle) -> Plan:
        from sw_console.games.d6.rules.force.learning import awakening_faults

        require_character(view.figures[self.id])
        return plan_with_objections(*awakening_faults(view, view.figures[self.id]))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        from sw_console.games.d6.rules.force.learning import awaken

        awaken(tx, self.id)


COMMANDS = (UsePower, Drop, Hurl, Extend, Relate, Learn, Study, Awaken)
