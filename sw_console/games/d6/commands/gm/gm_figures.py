"""The GM changes, hides, equips, hurts and heals figures."""

from typing import Any, Self

from attrs import evolve, fields_dict, frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import LABEL, TEXT, Argument, argument, choice, number
from sw_console.engine.parsing.splitting import unquoted
from sw_console.games.d6.commands.base import (
    CODE,
    FIGURE,
    GROUP,
    UNIT,
    YES_OR_NO,
    D6Command,
    everyone_in,
    figure_ids,
    plan_with_objections,
    require_character,
)
from sw_console.games.d6.commands.gm import set_command, set_keys, typed_values
from sw_console.games.d6.commands.gm.gm_roster import (
    SQUAD_NAME,
    Placement,
    placement_faults,
    require_valid,
    station_fault,
    unknown_side_fault,
    with_figures,
)
from sw_console.games.d6.rules.damage import hazards
from sw_console.games.d6.rules.damage.damage import Hit, inflict
from sw_console.games.d6.rules.dice.pool import Part, Pool
from sw_console.games.d6.rules.gear.money import move_credits
from sw_console.games.d6.rules.rounds.actions import Task
from sw_console.games.d6.rules.sight.knowledge import forget
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.battle import Battle, Figure, Harm
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import Arc, Arms, Attribute, Scale, Station
from sw_console.games.d6.state.sheet import Armor, Weapon
from sw_console.games.d6.text.sheet import key_words, shown_value, value_words
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_

_PUBLIC_KEYS = ("at", "facing", "speed", "condition", "name", "side", "size", "altitude", "fate")
_GM_ONLY_KEYS = ("concealment", "hidden", "notes", "true_name", "gm_notes")
_RECORDS: dict[str, type] = {"armor": Armor, "harm": Harm, "weapons": Weapon}
"""The keys whose last part is a field of one of these classes."""


def _first_member(battle: Battle, word: str) -> Figure | None:
    """Return the figure with this id, or the first of this squad or side."""
    return next((each for each in battle.everyone if word.lower() in (each.id, each.squad, each.side)), None)


def _read_key(text: str, context: Context) -> str:
    """Return a key with dots in English, whichever language each part is in. Any other is understood later."""
    group, dot, part = text.partition(".")
    english = match_keyword(group, (*set_keys.OWN_KEYS, *templates.SHEET_KEYS, "ammo"), "d6") if dot else None
    if english and english in _RECORDS:
        *middle, last = part.split(".")
        if middle or english != "weapons":  # `weapons.NAME` alone ends in a weapon's name
            last = match_keyword(last, fields_dict(_RECORDS[english]), "d6") or last
        return ".".join((english, *middle, last))
    if english in (None, group):
        return text
    parts = {"skills": context.view.tables["skills"], "attributes": Attribute}
    return f"{english}.{match_keyword(part, parts.get(str(english), ()), 'd6') or part}".replace(" ", "-")


def _complete_keys(context: Context, earlier: list[str]) -> list[str]:
    figure = _first_member(context.view, earlier[0])
    return set_keys.settable_keys(context.view, figure) if figure else []


def _complete_values(context: Context, earlier: list[str]) -> list[str]:
    figure = _first_member(context.view, earlier[0]) if len(earlier) == 2 else None
    return set_keys.allowed_values(context.view, figure, earlier[1].lower()) if figure else []


@frozen
class Changes(Placement):
    """The plan of `set`: the changed figures, with a line of preview for each."""

    lines: tuple[str, ...] = ()

    def explain(self) -> list[str]:
        return list(self.lines)


@frozen
class Set(D6Command):
    word = "set"
    summary = N_(
        "Change any value of a figure, or of all in a squad or a side. + and - adjust an amount; = sets it outright."
    )
    example = "set red1 speed high, or set han blaster +1D, or set han credits -500"

    id: str = argument(GROUP)
    key: str = argument(Argument("KEY", _read_key, _complete_keys))
    value: str = argument(TEXT._replace(name="VALUE", offer=_complete_values))
    changed: tuple[Figure, ...] = ()

    def resolved(self, context: Context) -> Self:
        battle: Battle = context.view
        chosen = everyone_in(battle, self.id)
        if not chosen:
            raise Refusal(Kind.ILLEGAL, _("Nobody is on the side {name}.").format(name=self.id))
        figures = [set_command.apply_set(battle, each, self.key, self.value, context.reader()) for each in chosen]
        if self.id in battle.figures and figures[0].side != chosen[0].side:  # a deserter leaves their squad
            figures = [evolve(figures[0], squad=None)]
        return evolve(self, changed=tuple(figures))

    def plan(self, view: Battle) -> Plan:
        key, figures = set_keys.normalise_key(self.key), list(self.changed)
        if key == "aboard":
            figures = [evolve(each, station=each.station or Station.PASSENGER, trail=()) for each in figures]
        require_valid(view, figures)
        faults = [unknown_side_fault(view, figures[0].side), *(placement_faults(view, figures) if key == "at" else ())]
        if key in ("aboard", "station"):
            faults.append(station_fault(view, figures))
        most = view.tables["force_points"]["most_without_the_force"]
        if key == "force_points" and any(f.sheet.force_points > most and not f.sheet.force_sensitive for f in figures):
            faults.append(_("Whoever is not Force-sensitive holds {most} Force Points at most (§3).").format(most=most))
        lines = tuple(self._preview(view, each) for each in figures)
        return Changes(tuple(figures), lines, objections=plan_with_objections(*faults).objections)

    def _preview(self, battle: Battle, after: Figure) -> str:
        before = battle.figures[after.id]
        key, text = set_keys.key_and_value(battle, before, self.key, self.value)
        try:
            old, new = (shown_value(set_keys.value_of(battle, each, key)) for each in (before, after))
        except Refusal:  # the key named a weapon by the name that it is losing
            old, new = shown_value(set_keys.value_of(battle, before, key)), text
        amounts = _amount_change(battle, before, after, key)
        old, new = (value_words(key, each) for each in (amounts.get("old", old), amounts.get("value", new)))
        line = _("{name}'s {key}: from {old} to {new}").format(name=before.name, key=key_words(key), old=old, new=new)
        return f"{line}. {_('The balance is below zero.')}" if amounts.get("overdrawn") else line

    def act(self, tx: D6Transaction, plan: Placement) -> None:
        for figure in plan.figures:
            before = tx[figure.id]
            key, text = set_keys.key_and_value(tx.state, before, self.key, self.value)
            values = {"who": before, "key": key, "value": unquoted(text)} | _amount_change(
                tx.state, before, figure, key
            )
            if gain := figure.sheet.credits - before.sheet.credits:
                payer, payee = (None, figure.id) if gain > 0 else (figure.id, None)
                move_credits(tx, payer, payee, abs(gain), N_("the GM's correction"))
            tx.state = with_figures(tx.state, [evolve(figure, ledger=tx[figure.id].ledger)])
            if figure.hidden and not before.hidden:
                tx.state = forget(tx.state, figure.id)
            if figure.at != before.at or (before.hidden and not figure.hidden):
                tx.change(figure.id, trail=())
            tx.update_sight()
            if key in _PUBLIC_KEYS:
                tx.tell("set", **values)
            else:
                tx.tell_sides([] if set_keys.normalise_key(key) in _GM_ONLY_KEYS else [figure.side], "set", **values)


def _amount_change(battle: Battle, before: Figure, after: Figure, key: str) -> dict[str, Any]:
    """Return the values by which the log says how an amount changed, or none if the key holds no amount."""
    old = set_keys.amount_of(battle, before, key)
    if old is None or (new := set_keys.amount_of(battle, after, key)) is None:
        return {}
    overdrawn = key == "credits" and after.sheet.credits < 0
    return {
        "old": typed_values.amount_text(old),
        "value": typed_values.amount_text(new),
        "overdrawn": overdrawn or None,
    }


@frozen
class Rename(D6Command):
    word = "rename"
    summary = N_("Give a figure another name. Its id stays.")

    id: str = argument(FIGURE)
    name: str = argument(Argument("NAME", lambda text, context: unquoted(text), rest=True))

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        tx.tell("set", who=tx[self.id], key="name", value=self.name)
        tx.change(self.id, name=self.name)


def _read_members(text: str, context: Context) -> tuple[str, ...]:
    return tuple(dict.fromkeys(figure_ids(text, context.view)))


@frozen
class Squad(D6Command):
    word = "squad"
    summary = N_(
        "Make figures a squad, whose name then serves as an ID in declare, move, fire and next. With none, disband it."
    )
    example = "squad alpha st1 st2 st3"

    name: str = argument(SQUAD_NAME)
    ids: tuple[str, ...] = argument(Argument("ID…", _read_members, FIGURE.offer, rest=True), ())

    def plan(self, view: Battle) -> Plan:
        if not (self.ids or self.name in view.squads):
            complaint = _("There is no squad {name} to disband. To make one, name its members.")
            raise Refusal(Kind.UNKNOWN, complaint.format(name=quoted(self.name)))
        leaving = [evolve(each, squad=None) for each in view.squads.get(self.name, ())]
        require_valid(with_figures(view, leaving), [evolve(view.figures[id], squad=self.name) for id in self.ids])
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        for figure in tx.state.everyone:
            if figure.id in self.ids or figure.squad == self.name:
                tx.change(figure.id, squad=self.name if figure.id in self.ids else None)
        names = ", ".join(tx[id].name for id in self.ids)
        tx.tell_sides((), "squad" if names else "disbanded", name=self.name, names=names)


@frozen
class Hide(D6Command):
    word = "hide"
    summary = N_("Hide a figure or a squad from the other sides, until a roll finds it or it attacks.")

    id: str = argument(UNIT)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        for figure in everyone_in(tx.state, self.id):
            tx.change(figure.id, hidden=True)
            tx.state = forget(tx.state, figure.id)
            tx.tell_sides([figure.side], "hidden", who=figure)


@frozen
class Reveal(D6Command):
    word = "reveal"
    summary = N_("Show a hidden figure or squad to everybody who could see it.")

    id: str = argument(UNIT)

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        for figure in everyone_in(tx.state, self.id):
            tx.reveal(figure.id)


@frozen
class Damage(D6Command):
    word = "damage"
    summary = N_(
        "Roll damage against a figure or a squad, and apply the result. It is of the target's own scale, unless given."
    )
    example = "damage han 4D stun"

    id: str = argument(UNIT)
    dice: Code = argument(CODE)
    kind: Arms = argument(choice("KIND", (Arms.PHYSICAL, Arms.ENERGY, Arms.STUN, Arms.ION)), Arms.PHYSICAL)
    scale: Scale | None = argument(choice("SCALE", Scale), None, named=True)
    arc: Arc | None = argument(choice("ARC", Arc), None, named=True)
    label: str = argument(LABEL, "")

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        for figure in everyone_in(tx.state, self.id):
            if self.label:
                tx.tell("harmed", who=figure, dice=self.dice.in_full(), caption=self.label)
            pool, arcs = Pool.of(Part(self.kind, self.dice)), (self.arc,) if self.arc else ()
            inflict(tx, Hit(f"damage {figure.id}", pool, self.scale or figure.sheet.scale, self.kind, arcs), figure.id)


@frozen
class Fall(D6Command):
    word = "fall"
    summary = N_("A figure falls so many metres, and takes the damage. With acrobatics=yes it tries to land well.")

    id: str = argument(FIGURE)
    metres: int = argument(number("METRES", 1, 1_000_000))
    acrobatics: bool = argument(YES_OR_NO, False, named=True)

    def plan(self, view: Battle) -> Plan:
        if not self.acrobatics:
            return Plan()
        require_character(view.figures[self.id])
        return hazards.plan_landing(view, view.figures[self.id])

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        hazards.fall(tx, self.id, self.metres, plan if isinstance(plan, Task) else None)


COMMANDS = (Set, Rename, Squad, Hide, Reveal, Damage, Fall)
