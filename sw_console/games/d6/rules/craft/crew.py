"""Who does each job on a craft: a character at that station, or else the template's crew."""

from typing import NamedTuple

from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.enums import Arms, Build, EffectKind, Mount, Scale, Station
from sw_console.games.d6.state.sheet import Weapon
from sw_console.i18n.translate import N_

FLYING = (Station.PILOT, Station.COPILOT)
SHIELDING = (Station.SHIELDS, Station.COPILOT, Station.PILOT)
SCANNING = (Station.SENSORS, Station.COPILOT, Station.PILOT)
NAVIGATING = (Station.ASTROGATOR, Station.COPILOT, Station.PILOT)
ANY_STATION = (Station.COPILOT, Station.PILOT, *Station)


class Operator(NamedTuple):
    """Whoever does a job. For a character on foot, `figure` and `craft` are the same."""

    figure: Figure
    """Whose skills, wounds and actions count."""
    post: str
    craft: Figure
    misplaced: bool = False
    """They are not at a station that does this job."""

    @property
    def id(self) -> str:
        return self.figure.id


def at_station(battle: Battle, craft: Figure, station: Station) -> list[Figure]:
    """Return the characters at one of a craft's stations."""
    return [figure for figure in battle.crews.get(craft.id, ()) if figure.station is station]


def _is_awake(figure: Figure) -> bool:
    return not (figure.is_down or figure.has(EffectKind.UNCONSCIOUS))


def operator_at(battle: Battle, figure: Figure, stations: tuple[Station, ...] = FLYING) -> Operator:
    """Return who does the job of these stations: a character itself, or for a craft the first that is manned."""
    if figure.aboard:
        return Operator(figure, LEAD, battle.figures[figure.aboard], figure.station not in stations)
    if figure.id not in battle.crews:
        return Operator(figure, LEAD, figure)
    taken_over = bool(at_station(battle, figure, Station.PILOT))
    manned = [each for station in stations for each in at_station(battle, figure, station)]
    if stations is FLYING and not taken_over and figure.crew:
        manned = []
    able = battle.in_fight if battle.in_fight(figure) else _is_awake
    chosen = next(filter(able, manned), manned[0] if taken_over else figure)
    return Operator(chosen, LEAD, figure)


def on_foot(figure: Figure) -> Operator:
    """Return a figure as the operator of its own body, even if it is aboard a craft."""
    return Operator(figure, LEAD, figure)


def is_pilots(craft: Figure, weapon: Weapon) -> bool:
    """Return whether the pilot fires this weapon, and not a gunner."""
    return craft.sheet.is_pilots(weapon)


def manned_guns(battle: Battle, craft: Figure) -> dict[str, Figure]:
    """Return the character at each weapon, by its name. Gunners who chose none take what is left, in order."""
    free = list(craft.sheet.gunners_weapons)
    manned = {}
    for gunner in sorted(at_station(battle, craft, Station.GUNNER), key=lambda each: each.gun not in free):
        if free:
            name = gunner.gun if gunner.gun in free else free[0]
            free.remove(name)
            manned[name] = gunner
    return manned


def _fires_ahead(craft: Figure, weapon: Weapon) -> bool:
    """Return whether it is a small starship's fixed forward gun, which the pilot can fire too (p134)."""
    return weapon.arc is Mount.FRONT and craft.sheet.kind is Build.STARSHIP and not is_capital(craft)


def gunner(battle: Battle, figure: Figure, weapon: Weapon) -> Operator:
    """Return who fires a craft's weapon when this figure, the craft or a character aboard it, gives the order."""
    craft = battle.carrier(figure)
    if is_pilots(craft, weapon):  # a copilot has them only in place of a pilot who cannot fly
        own = operator_at(battle, figure)
        return own._replace(misplaced=own.id != operator_at(battle, craft).id)
    seated = manned_guns(battle, craft).get(weapon.name)
    if figure.aboard:
        can_reach = figure.station is Station.GUNNER or (
            figure.station is Station.PILOT and _fires_ahead(craft, weapon)
        )
        return Operator(figure, LEAD, craft, not can_reach or seated not in (None, figure))
    return Operator(seated, LEAD, craft) if seated else Operator(craft, weapon.name, craft)


def posts(battle: Battle, figure: Figure) -> list[str]:
    """Return the posts that act in a figure's own turn. Characters aboard have turns of their own."""
    if not figure.is_craft:
        return [LEAD]
    if not figure.crew:
        return []
    if figure.id not in battle.crews:
        return [LEAD, *figure.sheet.gunners_weapons]
    manned = manned_guns(battle, figure)
    guns = [name for name in figure.sheet.gunners_weapons if name not in manned]
    return guns if at_station(battle, figure, Station.PILOT) else [LEAD, *guns]


def is_manned(battle: Battle, figure: Figure) -> bool:
    """Return whether anybody in a craft still fights. A character always counts as manned."""
    if not figure.sheet.is_craft or (figure.crew and figure.id not in battle.crews):
        return True
    return bool(posts(battle, figure)) or any(map(battle.in_fight, battle.crews.get(figure.id, ())))


def weapon_skill(owner: Figure, weapon: Weapon) -> str:
    """Return the skill that a weapon names, or else the usual one for its kind and its owner."""
    if weapon.skill:
        return weapon.skill
    if owner.sheet.kind is Build.STARSHIP:
        return N_("capital ship gunnery") if is_capital(owner) else N_("starship gunnery")
    if owner.is_craft:
        return N_("vehicle blasters")
    return {Arms.MELEE: N_("melee combat"), Arms.GRENADE: N_("grenade")}.get(weapon.kind, N_("blaster"))


def is_capital(craft: Figure) -> bool:
    """Return whether a craft is of capital scale or larger."""
    return craft.sheet.scale in (Scale.CAPITAL, Scale.DEATH_STAR)


def shield_skill(craft: Figure) -> str:
    """Return the skill that works a craft's shields."""
    return N_("capital ship shields") if is_capital(craft) else N_("starship shields")
