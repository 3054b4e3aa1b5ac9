"""The GM modifies a figure's next roll, and adds and clears named conditions."""

import re

from attrs import frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.amounts import read_sign, whole_number
from sw_console.engine.parsing.grammar import LABEL, Argument, argument, choice, number
from sw_console.engine.parsing.names import as_stored, same_name
from sw_console.games.d6.commands.base import DIFFICULTY_TITLES, UNIT, D6Command, everyone_in, plain_argument
from sw_console.games.d6.rules.sight.knowledge import PRIVATE_EFFECTS
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Effect
from sw_console.games.d6.state.codes import MOST_DICE, MOST_NUMBER, WHOLE_SUM, Code, Rating, read_sum
from sw_console.games.d6.state.enums import EffectKind, Level, Use
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import key_of
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import N_

_USES = (Use.SKILL, Use.DODGE, Use.DAMAGE, Use.RESISTANCE, Use.INITIATIVE)


def _read_modifier(text: str) -> tuple[Code, int]:
    """Return a modifier's dice, or else the plain number that it adds to the total."""
    dice, points = read_sum(text)
    if dice is None:
        return Code(), whole_number(str(points), -MOST_NUMBER, MOST_NUMBER)
    return Code.parse(text), 0


def _modifier_text(dice: Code, points: int) -> str:
    return dice.signed() if dice else f"{points:+}"


def _require_dice_limit(battle: Battle, id: str, dice: Code) -> Plan:
    """Return an empty plan, or raise Refusal if a figure's modifiers would pass the limit.

    Modifiers add up, and an unlimited pool would hang the table.
    """
    for figure in everyone_in(battle, id):
        if dice.dice and dice.dice + sum(each.dice.dice for each in figure.effects) > MOST_DICE:
            message = _('A figure\'s modifiers can add {most} dice at most. "clear" ends one.')
            raise Refusal(Kind.ILLEGAL, message.format(most=MOST_DICE))
    return Plan()


_AMOUNT = plain_argument("DICE|N", _read_modifier, ("+1D", "-1D", "+5", "-5"))._replace(pattern=WHOLE_SUM)
_CONDITION_NAME = re.compile(rf"\S+(?: +(?!{WHOLE_SUM.pattern})[^\W\d]\S*)*", re.IGNORECASE)
"""A condition's name, which is all the words before the modifier."""
_ON = choice("ROLL", _USES)


@frozen
class Modify(D6Command):
    word = "modify"
    summary = N_(
        "Give a figure's next roll a modifier, in dice or in points. 0 takes them away. on= chooses the kind of roll."
    )
    example = "modify han +1D has the high ground"

    id: str = argument(UNIT)
    amount: tuple[Code, int] = argument(_AMOUNT)
    reason: str = argument(Argument("REASON", lambda text, context: text.removeprefix("#").strip(), rest=True), "")
    on: Use = argument(_ON, Use.SKILL, named=True)

    def plan(self, view: Battle) -> Plan:
        return _require_dice_limit(view, self.id, self.amount[0])

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        dice, points = self.amount
        for figure in everyone_in(tx.state, self.id):
            if dice or points:
                tx.add_effect(
                    figure.id, EffectKind.MODIFIER, None, name=self.reason, dice=dice, points=points, on=self.on
                )
                values = {"amount": _modifier_text(dice, points), "use": self.on, "text": self.reason or None}
                tx.tell_sides([figure.side], "modified", who=figure, **values)
            else:
                tx.remove_effects(figure.id, EffectKind.MODIFIER, EffectKind.DIFFICULTY)
                tx.tell_sides([figure.side], "unmodified", who=figure)


def _read_difficulty(text: str) -> Rating | tuple[Code, int]:
    """Return a difficulty, or with a sign, the dice or the points that are added to the usual one."""
    adjusts, value = read_sign(text)
    if not adjusts:
        return Rating.parse(value)
    dice, points = _read_modifier(value)
    if dice.pips < 0:
        raise ValueError(_('Dice cannot be taken off a difficulty. Take points off, or add the dice with "modify".'))
    return dice, points


@frozen
class Difficulty(D6Command):
    word = "difficulty"
    summary = N_(
        "Give a figure's next roll its own difficulty, which even an easy move must meet. + and - change the usual one."
    )
    example = "difficulty han 17, or difficulty han +5"

    id: str = argument(UNIT)
    value: Rating | tuple[Code, int] = argument(
        plain_argument("DIFFICULTY|+N", _read_difficulty, Level)._replace(pattern=WHOLE_SUM, titles=DIFFICULTY_TITLES)
    )
    label: str = argument(LABEL, "")

    def plan(self, view: Battle) -> Plan:
        return Plan() if isinstance(self.value, Rating) else _require_dice_limit(view, self.id, self.value[0])

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        change = not isinstance(self.value, Rating)
        dice, points = (Code(), tx.tables.number(self.value)) if isinstance(self.value, Rating) else self.value
        amount = _modifier_text(dice, points) if change else str(points)
        for figure in everyone_in(tx.state, self.id):
            tx.add_effect(figure.id, EffectKind.DIFFICULTY, None, name="+" if change else "", dice=dice, points=points)
            tx.tell_sides([figure.side], "difficulty", who=figure, amount=amount, caption=self.label or None)


def _effect_name(effect: Effect) -> str:
    return effect.mark if effect.mark is EffectKind.DIFFICULTY else effect.name or effect.mark


def _complete_effects(context: Context, earlier: list[str]) -> list[str]:
    figure = context.view.figures.get(earlier[0].lower())
    return list(map(_effect_name, figure.effects)) if figure else []


@frozen
class AddCondition(D6Command):
    word = "condition"
    summary = N_(
        "Put a named condition on a figure, with a modifier to its rolls, until cleared or for ROUNDS from this one."
    )
    example = "condition luke sense-kept-up -1D, or condition han blinded -2D 3"

    id: str = argument(UNIT)
    name: str = argument(plain_argument("NAME", str)._replace(pattern=_CONDITION_NAME))
    amount: tuple[Code, int] = argument(_AMOUNT, (Code(), 0))
    rounds: int | None = argument(number("ROUNDS", 1, 1_000_000), None)
    label: str = argument(LABEL, "")
    on: Use = argument(_ON, Use.SKILL, named=True)

    def plan(self, view: Battle) -> Plan:
        return _require_dice_limit(view, self.id, self.amount[0])

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        dice, points = self.amount
        for figure in everyone_in(tx.state, self.id):
            name = as_stored(self.name, (each.name for each in figure.effects if each.mark is EffectKind.CONDITION))
            tx.remove_effects(
                figure.id, EffectKind.CONDITION, where=lambda each: key_of(each.name) == key_of(self.name)
            )
            tx.add_effect(figure.id, EffectKind.CONDITION, self.rounds, name=name, dice=dice, points=points, on=self.on)
            amount = _modifier_text(dice, points) if dice or points else None
            tx.tell("afflicted", who=figure, name=name, amount=amount, rounds=self.rounds, caption=self.label or None)


@frozen
class Clear(D6Command):
    word = "clear"
    summary = N_("End a condition, or any other effect that the tracker shows, such as ionized.")

    id: str = argument(UNIT)
    name: str = argument(Argument("NAME", lambda text, context: text, _complete_effects, rest=True))

    def _fits(self, effect: Effect) -> bool:
        return same_name(self.name, _effect_name(effect)) or same_name(self.name, effect.mark)

    def plan(self, view: Battle) -> Plan:
        effects = [each for figure in everyone_in(view, self.id) for each in figure.effects]
        if not any(map(self._fits, effects)):
            names = map(_effect_name, effects)
            complaint = _("{name} has no effect called {text}.").format(name=self.id, text=quoted(self.name))
            raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(self.name, names)}")
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        for figure in everyone_in(tx.state, self.id):
            ended = {each.mark for each in figure.effects if self._fits(each)}
            name = next((_effect_name(each) for each in figure.effects if self._fits(each)), self.name)
            tx.remove_effects(figure.id, *ended, where=self._fits)
            if ended == {EffectKind.DOSED}:
                tx.tell_sides((), "wore-off", who=figure, what=term(name))
            elif ended.difference(PRIVATE_EFFECTS):
                tx.tell("wore-off", who=figure, what=term(name))
            elif ended:
                tx.tell_sides([figure.side], "wore-off", who=figure, what=term(name))


COMMANDS = (Modify, Difficulty, AddCondition, Clear)
