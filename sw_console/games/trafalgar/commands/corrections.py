"""The commands with which the GM corrects a ship, the wind or the tables."""

from collections.abc import Callable, Iterable
from typing import Any, Self

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.house_rule_commands import SetHouseRule
from sw_console.engine.parsing.amounts import new_amount, read_sign, whole_number
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.grammar import TEXT, Argument, argument, choice, square, truth
from sw_console.engine.parsing.names import named
from sw_console.engine.parsing.splitting import unquoted
from sw_console.games.trafalgar.commands.base import SHIP, SeaCommand
from sw_console.games.trafalgar.rules.transaction import SeaTransaction, reposted
from sw_console.games.trafalgar.scenario.checks import faults, ship_faults
from sw_console.games.trafalgar.state.battle import Fire, SeaBattle, Ship, Wind
from sw_console.games.trafalgar.state.enums import Fate, Flank, Heading, Mast, Sail, Shot, Stage, Strength
from sw_console.games.trafalgar.state.tables import house_rule, shipped_entries, table_faults
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import N_

_MOST_FIRES = 30
_MOST_COUNTED = 999
_AMOUNTS = ("hull", "crews", "fatigue", "fires")


def _amount(ship: Ship, key: str) -> int:
    """Return one of a ship's `_AMOUNTS`."""
    return len(ship.fires) if key == "fires" else int(getattr(ship, key))


def _most(battle: SeaBattle, ship: Ship, key: str) -> int:
    """Return the most that one of a ship's `_AMOUNTS` can be."""
    limits = {"hull": battle.of_class(ship, "hull"), "crews": battle.complement(ship), "fires": _MOST_FIRES}
    return int(limits.get(key, battle.fatigue_limit(ship)))


def _count(text: str) -> int:
    return whole_number(text, 0, _MOST_COUNTED)


def _masts(text: str) -> tuple[Mast, ...]:
    chosen = [one_of(word, [*Mast, "none"]) for word in text.replace(",", " ").split()]
    return tuple(mast for mast in Mast if mast in chosen)


def _leader(text: str) -> int | None:
    if any(map(str.isdigit, text)):
        return whole_number(read_sign(text)[1], -99, 99)
    one_of(text, ["none"])
    return None


_FATES = (Fate.FIGHTING, Fate.STRUCK, Fate.SUNK, Fate.WITHDRAWN)
_READERS: dict[str, Callable[[str], Any]] = {
    "at": square,
    "heading": lambda text: one_of(text, Heading),
    **dict.fromkeys(("hull", "crews", "fatigue"), _count),
    "sail": lambda text: one_of(text, Sail),
    "masts": _masts,
    "name": unquoted,
    **dict.fromkeys(("veteran", "rudder", "anchored", "moved"), truth),
    "leader": _leader,
    "class": str,
    "side": str,
    "fate": lambda text: one_of(text, _FATES),
    "fires": lambda text: (Fire(),) * whole_number(text, 0, _MOST_FIRES),
    **dict.fromkeys(Flank, lambda text: one_of(text, Shot)),
}


def _key(text: str, context: Context) -> str:
    if text.lower() in ("attitude", "allowance"):
        raise Refusal(
            Kind.ILLEGAL, _('That follows from the heading, the sail and the wind. Set those, or use "wind".')
        )
    return named(text, map(str, _READERS), _("There is no key {name}."), domain="trafalgar")


def _values(context: Context, earlier: list[str]) -> Iterable[str]:
    known: dict[str, Iterable[str]] = {
        "heading": Heading,
        "sail": Sail,
        "masts": [*Mast, "none"],
        "fate": _FATES,
        "leader": ["none"],
        "class": context.view.tables["class"],
        "side": context.view.sides,
        **dict.fromkeys(("veteran", "rudder", "anchored", "moved"), ("yes", "no")),
        **dict.fromkeys(Flank, Shot),
    }
    return map(str, known.get(earlier[1], ()))


@frozen
class Set(SeaCommand):
    word = "set"
    summary = N_("Change one of a ship's values. + and - adjust its hull, crews, fatigue or fires.")
    example = "set victory hull 12, or set victory hull -3"

    id: str = argument(SHIP)
    key: str = argument(Argument("KEY", _key, lambda context, earlier: map(str, _READERS)))
    text: str = argument(TEXT._replace(name="VALUE", offer=_values))
    value: Any = None

    def resolved(self, context: Context) -> Self:
        if self.key in _AMOUNTS:
            ship = context.view.ships[self.id]
            adjusts, text = read_sign(self.text)
            if adjusts:
                text = str(new_amount(text, _amount(ship, self.key), 0, _most(context.view, ship, self.key)))
            return evolve(self, text=text, value=_READERS[self.key](text))
        if self.key in ("class", "side"):
            return evolve(self, value=one_of(self.text, _values(context, [self.id, self.key])))
        return evolve(self, value=_READERS[self.key](self.text))

    def _changed(self, battle: SeaBattle) -> Ship:
        ship = battle.ships[self.id]
        if self.key in tuple(Flank):
            flank = Flank(self.key)
            wanted = ship.batteries[flank].wanted if self.value is Shot.EMPTY else self.value
            return evolve(
                ship,
                batteries={**ship.batteries, flank: evolve(ship.batteries[flank], loaded=self.value, wanted=wanted)},
            )
        ship = evolve(ship, **{"rate" if self.key == "class" else self.key: self.value})
        if self.key == "class":
            hull, crews = battle.of_class(ship, "hull"), battle.complement(ship)
            ship = evolve(ship, hull=hull * bool(ship.hull), crews=crews * bool(ship.crews), posts={})
        if self.key == "side":
            ship = evolve(ship, flag=ship.side, prisoners=0, fate=Fate.FIGHTING if ship.manned else ship.fate)
        if self.key == "veteran":
            ship = evolve(ship, fatigue=min(ship.fatigue, battle.fatigue_limit(ship)))
        if self.key == "fate" and self.value is Fate.FIGHTING:
            ship = evolve(
                ship, side=ship.flag, left_as=None, absent=False, hull=max(1, ship.hull), crews=max(1, ship.crews)
            )
        return evolve(ship, posts=reposted(battle, ship, ship.crews, {}), wake=() if self.key == "at" else ship.wake)

    def plan(self, view: SeaBattle) -> Plan:
        ship = self._changed(view)
        ship = evolve(ship, hull=max(1, ship.hull), crews=max(1, ship.crews), posts={})  # 0 sinks it, or it strikes
        others = tuple(id for id in view.roster if id != ship.id)
        after = evolve(view, ships={**view.ships, ship.id: ship}, roster=(*others, ship.id))
        for key, cause in ship_faults(after, evolve(ship, follows=None)):
            raise Refusal(Kind.ILLEGAL, f"{key}: {cause}")
        return Plan()

    def act(self, tx: SeaTransaction, plan: Plan) -> None:
        before, ship = tx[self.id], self._changed(tx.state)
        only = ship.side if self.key in tuple(Flank) else None
        old = _amount(before, self.key) if self.key in _AMOUNTS else None
        tx.tell("set", only=only, who=before, key=self.key, value=unquoted(self.text), old=old)
        tx.set(ships={**tx.state.ships, ship.id: ship})
        if ship.side != before.side:
            tx.leave_the_line(ship.id)
        if ship.fate not in (before.fate, Fate.FIGHTING):
            tx.set_fate(ship.id, ship.fate)
        if self.key == "at":
            tx.unlink_distant()
        tx.damage_hull(ship.id, 0)
        tx.set_crews(ship.id, ship.crews)
        if tx.state.phase is Stage.OVER and self.key == "fate" and self.value is Fate.FIGHTING:
            tx.set(phase=Stage.INITIATIVE, winner=None)


@frozen
class SetWind(SeaCommand):
    word = "wind"
    summary = N_("Set where the wind blows from, and perhaps its strength.")

    origin: Heading = argument(choice("FROM", Heading))
    strength: Strength | None = argument(choice("STRENGTH", Strength)._replace(rest=True), None)

    def act(self, tx: SeaTransaction, plan: Plan) -> None:
        tx.set(wind=Wind(self.origin, self.strength or tx.state.wind.strength))
        tx.tell("wind-set", heading=self.origin, strength=tx.state.wind.strength)


def _entries(context: Context) -> dict[str, Any]:
    return {**shipped_entries(), **context.view.house_rules}


@frozen
class Rule(SetHouseRule[SeaBattle, SeaTransaction], SeaCommand):
    summary = N_('Make a house rule: change one entry of the tables, for this battle. "default" puts it back.')
    example = "rule battle.turns 30"

    entry: str = argument(
        Argument(
            "ENTRY",
            lambda text, context: named(text, _entries(context), _("The tables have no entry {name}.")),
            lambda context, earlier: _entries(context),
        )
    )
    text: str = argument(TEXT._replace(name="VALUE"))
    value: Any = None

    def shipped_value(self) -> object:
        return shipped_entries().get(self.entry)

    def checked(self, value: Any) -> Any:
        return house_rule(self.entry, value)

    def _changed(self, battle: SeaBattle) -> SeaBattle:
        """Return the battle under the new rule. If a class's hull changes, its ships keep their damage."""
        after = evolve(battle, house_rules=self.rules_after(battle.house_rules))
        if any(table_faults(after.house_rules)) or any(ship.rate not in after.tables["class"] for ship in after.fleet):
            return after

        def refitted(ship: Ship) -> Ship:
            hull = ship.hull + after.of_class(ship, "hull") - battle.of_class(ship, "hull")
            crews = min(ship.crews, after.complement(ship))
            return evolve(
                ship,
                hull=max(1, hull) if ship.hull else 0,
                crews=crews,
                posts=reposted(after, ship, crews, {}) if ship.posts else {},
                fatigue=min(ship.fatigue, after.fatigue_limit(ship)),
            )

        return evolve(after, ships={id: refitted(ship) for id, ship in battle.ships.items()})

    def plan(self, view: SeaBattle) -> Plan:
        for place, cause in faults(self._changed(view)):
            raise Refusal(Kind.ILLEGAL, f"{place.removeprefix('house_rules.')}: {cause}")
        return Plan()

    def act(self, tx: SeaTransaction, plan: Plan) -> None:
        tx.state = self._changed(tx.state)
        super().act(tx, plan)


COMMANDS = (Set, SetWind, Rule)
