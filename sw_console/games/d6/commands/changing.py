"""The GM changes, hides, equips, hurts and heals figures."""

from typing import Any, Self

from attrs import evolve

from sw_console.core.command import Context, Plan
from sw_console.core.errors import Kind, Refusal
from sw_console.core.grammar import LABEL, TEXT, Argument, argument, choice, number
from sw_console.core.late import frozen_late
from sw_console.core.splitting import unquoted
from sw_console.core.vocabulary import meant
from sw_console.core.words import N_, _, quoted
from sw_console.games.d6 import editing, library
from sw_console.games.d6.codes import Code, code
from sw_console.games.d6.commands.base import (
    CODE,
    FIGURE,
    GROUP,
    UNIT,
    WEAPON,
    Act,
    everyone_in,
    figure_ids,
    need_character,
    objecting,
)
from sw_console.games.d6.commands.roster import (
    SQUAD_NAME,
    Arrivals,
    misplaced,
    new_side,
    require_sound,
    seat_taken,
    with_figures,
)
from sw_console.games.d6.rules.blows import Blow, inflict
from sw_console.games.d6.rules.fight import Fight, term
from sw_console.games.d6.rules.knowledge import forget
from sw_console.games.d6.rules.pool import Part, Pool
from sw_console.games.d6.rules.weapons import matching
from sw_console.games.d6.sheet import Weapon
from sw_console.games.d6.spelling import weapon_key
from sw_console.games.d6.state import Battle, Figure
from sw_console.games.d6.tables import earned
from sw_console.games.d6.terms import Arc, Arms, Attribute, Scale, Station
from sw_console.games.d6.words.figure import key_words, shown_value, value_words

_ALL_CAN_SEE = ("at", "facing", "speed", "condition", "name", "side", "size", "altitude", "fate")
_GM_ONLY = ("concealment", "hidden", "notes")


def _first_of(battle: Battle, word: str) -> Figure | None:
    return next((each for each in battle.everyone if word.lower() in (each.id, each.squad, each.side)), None)


def _key(text: str, context: Context) -> str:
    """Return a key with dots in English, whichever language each part is in. Any other is understood later."""
    group, dot, part = text.partition(".")
    if not dot or (english := meant(group, (*editing.OWN_KEYS, *library.SHEET_KEYS, "ammo"), "d6")) in (None, group):
        return text
    parts = {"skills": context.view.tables["skills"], "attributes": Attribute, "armor": ("physical", "energy")}
    return f"{english}.{meant(part, parts.get(str(english), ()), 'd6') or part}".replace(" ", "-")


def _keys(context: Context, earlier: list[str]) -> list[str]:
    figure = _first_of(context.view, earlier[0])
    return editing.keys_of(context.view, figure) if figure else []


def _values(context: Context, earlier: list[str]) -> list[str]:
    figure = _first_of(context.view, earlier[0]) if len(earlier) == 2 else None
    return editing.values_of(context.view, figure, earlier[1].lower()) if figure else []


@frozen_late
class Changes(Arrivals):
    lines: tuple[str, ...] = ()

    def explain(self) -> list[str]:
        return list(self.lines)


@frozen_late
class Set(Act):
    word = "set"
    summary = N_(
        "Change any value of a figure, or of all in a squad or a side. + and - adjust an amount; = sets it outright."
    )
    example = "set red1 speed high, or set han blaster +1D, or set han credits -500"

    id: str = argument(GROUP)
    key: str = argument(Argument("KEY", _key, _keys))
    value: str = argument(TEXT._replace(name="VALUE", offer=_values))
    changed: tuple[Figure, ...] = ()

    def resolved(self, context: Context) -> Self:
        battle: Battle = context.view
        chosen = everyone_in(battle, self.id)
        if not chosen:
            raise Refusal(Kind.ILLEGAL, _("Nobody is on the side {name}.").format(name=self.id))
        figures = [editing.edited(battle, each, self.key, self.value, context.reader()) for each in chosen]
        if self.id in battle.figures and figures[0].side != chosen[0].side:  # a deserter leaves their squad
            figures = [evolve(figures[0], squad=None)]
        return evolve(self, changed=tuple(figures))

    def plan(self, view: Battle) -> Plan:
        key, figures = editing.key_word(self.key), list(self.changed)
        if key == "aboard":
            figures = [evolve(each, station=each.station or Station.PASSENGER, trail=()) for each in figures]
        require_sound(view, figures)
        faults = [new_side(view, figures[0].side), *(misplaced(view, figures) if key == "at" else ())]
        if key in ("aboard", "station"):
            faults.append(seat_taken(view, figures))
        most = view.tables["force_points"]["most_without_the_force"]
        if key == "force_points" and any(f.sheet.force_points > most and not f.sheet.force_sensitive for f in figures):
            faults.append(_("Whoever is not Force-sensitive holds {most} Force Points at most (§3).").format(most=most))
        lines = tuple(self._preview(view, each) for each in figures)
        return Changes(tuple(figures), lines, objections=objecting(*faults).objections)

    def _preview(self, battle: Battle, after: Figure) -> str:
        before = battle.figures[after.id]
        key, text = editing.key_and_value(battle, before, self.key, self.value)
        try:
            old, new = (shown_value(editing.value_of(battle, each, key)) for each in (before, after))
        except Refusal:  # the key named a weapon by the name that it is losing
            old, new = shown_value(editing.value_of(battle, before, key)), text
        amounts = _amounts(battle, before, after, key)
        old, new = (value_words(key, each) for each in (amounts.get("old", old), amounts.get("value", new)))
        line = _("{name}'s {key}: from {old} to {new}").format(name=before.name, key=key_words(key), old=old, new=new)
        return f"{line}. {_('The balance is below zero.')}" if amounts.get("overdrawn") else line

    def act(self, fight: Fight, plan: Arrivals) -> None:
        for figure in plan.figures:
            before = fight[figure.id]
            key, text = editing.key_and_value(fight.battle, before, self.key, self.value)
            values = {"who": before, "key": key, "value": unquoted(text)} | _amounts(fight.battle, before, figure, key)
            fight.battle = with_figures(fight.battle, [figure])
            if figure.hidden and not before.hidden:
                fight.battle = forget(fight.battle, figure.id)
            if figure.at != before.at or (before.hidden and not figure.hidden):
                fight.change(figure.id, trail=())
            fight.look()
            if key in _ALL_CAN_SEE:
                fight.tell("set", **values)
            else:
                fight.confide([] if key in _GM_ONLY else [figure.side], "set", **values)


def _amounts(battle: Battle, before: Figure, after: Figure, key: str) -> dict[str, Any]:
    """Return the values by which the log says how an amount changed, or none if the key holds no amount."""
    old = editing.amount_of(battle, before, key)
    if old is None or (new := editing.amount_of(battle, after, key)) is None:
        return {}
    overdrawn = key == "credits" and after.sheet.credits < 0
    return {"old": editing.amount_text(old), "value": editing.amount_text(new), "overdrawn": overdrawn or None}


@frozen_late
class Rename(Act):
    word = "rename"
    summary = N_("Give a figure another name. Its id stays.")

    id: str = argument(FIGURE)
    name: str = argument(Argument("NAME", lambda text, context: unquoted(text), rest=True))

    def act(self, fight: Fight, plan: Plan) -> None:
        fight.tell("set", who=fight[self.id], key="name", value=self.name)
        fight.change(self.id, name=self.name)


def _members(text: str, context: Context) -> tuple[str, ...]:
    return tuple(dict.fromkeys(figure_ids(text, context.view)))


@frozen_late
class Squad(Act):
    word = "squad"
    summary = N_(
        "Make figures a squad, whose name then serves as an ID in declare, move, fire and next. With none, disband it."
    )
    example = "squad alpha st1 st2 st3"

    name: str = argument(SQUAD_NAME)
    ids: tuple[str, ...] = argument(Argument("ID…", _members, FIGURE.offer, rest=True), ())

    def plan(self, view: Battle) -> Plan:
        if not (self.ids or self.name in view.squads):
            complaint = _("There is no squad {name} to disband. To make one, name its members.")
            raise Refusal(Kind.UNKNOWN, complaint.format(name=quoted(self.name)))
        leaving = [evolve(each, squad=None) for each in view.squads.get(self.name, ())]
        require_sound(with_figures(view, leaving), [evolve(view.figures[id], squad=self.name) for id in self.ids])
        return Plan()

    def act(self, fight: Fight, plan: Plan) -> None:
        for figure in fight.battle.everyone:
            if figure.id in self.ids or figure.squad == self.name:
                fight.change(figure.id, squad=self.name if figure.id in self.ids else None)
        names = ", ".join(fight[id].name for id in self.ids)
        fight.confide((), "squad" if names else "disbanded", name=self.name, names=names)


@frozen_late
class Hide(Act):
    word = "hide"
    summary = N_("Hide a figure or a squad from the other sides, until a roll finds it or it attacks.")

    id: str = argument(UNIT)

    def act(self, fight: Fight, plan: Plan) -> None:
        for figure in everyone_in(fight.battle, self.id):
            fight.change(figure.id, hidden=True)
            fight.battle = forget(fight.battle, figure.id)
            fight.confide([figure.side], "hidden", who=figure)


@frozen_late
class Reveal(Act):
    word = "reveal"
    summary = N_("Show a hidden figure or squad to everybody who could see it.")

    id: str = argument(UNIT)

    def act(self, fight: Fight, plan: Plan) -> None:
        for figure in everyone_in(fight.battle, self.id):
            fight.reveal(figure.id)


def _hand_weapon(text: str, context: Context) -> Weapon:
    reader, text = context.reader(), weapon_key(text)
    if (sheet := library.read_sheet({"weapons": [text]}, reader, "")) is None:
        raise Refusal(Kind.UNKNOWN, reader.faults[0].message)
    return sheet.weapons[0]


@frozen_late
class Give(Act):
    word = "give"
    summary = N_("Give a character a hand weapon from the library, loaded. It becomes their first choice.")
    example = "give han thermal-detonator"

    id: str = argument(UNIT)
    weapon: Weapon = argument(
        Argument("WEAPON", _hand_weapon, lambda context, earlier: library.hand_weapons(), rest=True)
    )

    def plan(self, view: Battle) -> Plan:
        for figure in everyone_in(view, self.id):
            need_character(figure)
        return Plan()

    def act(self, fight: Fight, plan: Plan) -> None:
        name = self.weapon.name
        for figure in everyone_in(fight.battle, self.id):
            fight.amend(figure.id, weapons=(self.weapon, *(each for each in figure.sheet.weapons if each.name != name)))
            fight.change(figure.id, fired={key: shots for key, shots in figure.fired.items() if key != name})
            fight.tell("given", who=figure, weapon=term(name))


@frozen_late
class Take(Act):
    word = "take"
    summary = N_("Take a weapon away from a figure.")

    id: str = argument(FIGURE)
    weapon: str = argument(WEAPON)

    def plan(self, view: Battle) -> Plan:
        matching(view.figures[self.id].sheet.weapons, self.weapon, view.figures[self.id])
        return Plan()

    def act(self, fight: Fight, plan: Plan) -> None:
        figure = fight[self.id]
        weapon = matching(figure.sheet.weapons, self.weapon, figure)[0]
        fight.amend(self.id, weapons=tuple(each for each in figure.sheet.weapons if each is not weapon))
        fight.tell("taken", who=figure, weapon=term(weapon.name))


@frozen_late
class Damage(Act):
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

    def act(self, fight: Fight, plan: Plan) -> None:
        for figure in everyone_in(fight.battle, self.id):
            if self.label:
                fight.tell("harmed", who=figure, dice=self.dice.in_full(), caption=self.label)
            pool, arcs = Pool.of(Part(self.kind, self.dice)), (self.arc,) if self.arc else ()
            inflict(
                fight, Blow(f"damage {figure.id}", pool, self.scale or figure.sheet.scale, self.kind, arcs), figure.id
            )


@frozen_late
class Fall(Act):
    word = "fall"
    summary = N_("A figure falls so many metres, and takes the damage.")

    id: str = argument(FIGURE)
    metres: int = argument(number("METRES", 1, 1_000_000))

    def act(self, fight: Fight, plan: Plan) -> None:
        figure, dice = fight[self.id], earned(fight.tables["fall"], self.metres)
        fight.change(self.id, altitude=max(0.0, figure.altitude - self.metres))
        fight.tell("dropped", who=figure, metres=self.metres)
        if dice:
            pool = Pool.of(Part(N_("fall"), code(dice)))
            inflict(fight, Blow(f"damage {self.id}", pool, figure.sheet.scale, Arms.PHYSICAL), self.id)


COMMANDS = (Set, Rename, Squad, Hide, Reveal, Give, Take, Damage, Fall)
