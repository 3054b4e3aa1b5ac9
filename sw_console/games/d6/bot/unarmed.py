"""The normal and hard bots for a character with nothing to attack with: it keeps out of danger, and gives first aid."""

from functools import cache
from itertools import islice

from attrs import evolve

from sw_console.engine.grid import Square
from sw_console.games.d6.bot import firefight
from sw_console.games.d6.bot.choice import Choice
from sw_console.games.d6.bot.goals import destination, nearest_enemies
from sw_console.games.d6.bot.places import Place, PlaceChooser, Tactic, Thoroughness
from sw_console.games.d6.bot.walking import distance_to, squares_beside, walks
from sw_console.games.d6.rules.combat import melee
from sw_console.games.d6.rules.combat.weapons import HARMLESS, is_usable
from sw_console.games.d6.rules.damage import first_aid
from sw_console.games.d6.rules.dice.abilities import attribute
from sw_console.games.d6.rules.map.geometry import distance
from sw_console.games.d6.rules.map.walls_and_cover import sightline
from sw_console.games.d6.rules.rounds.actions import Task
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Arms, Attribute, Condition, EffectKind, Speed
from sw_console.i18n.translate import N_

_BRAWLER_DICE = 4
"""With this much Strength, fists are worth using on an armed enemy."""
_SAFE = 0.02
"""A place with no more danger than this is safe."""
_WORTH_MOVING = 0.9
"""It leaves a place only for one with less than this share of its danger."""
_LIKELY_AID = 0.5
"""First aid with a lesser chance is not tried, since a botch does harm."""
_PLACES_TRIED = 8
_TO_SAFETY = N_("It has nothing to attack with, so it keeps out of danger.")
_TO_PATIENT = N_("A friend needs first aid, and it can get nearer in safety.")
_AID = N_("It has nothing to attack with, and its first aid is likely to work.")
_CORNERED = N_("It cannot get away, so it uses its fists.")


def _has_a_weapon(figure: Figure) -> bool:
    """Return whether a figure has a weapon that does harm. An empty one counts if it can be reloaded."""
    return any(
        each.kind not in HARMLESS and (each.kind is not Arms.GRENADE or is_usable(figure, each))
        for each in figure.sheet.weapons
    )


def is_helpless(battle: Battle, figure: Figure) -> bool:
    """Return whether a character has no weapon, no harmful Force power, and no enemy that its fists are a match for."""
    if _has_a_weapon(figure):
        return False
    if figure.sheet.powers:
        from sw_console.games.d6.bot import force  # it loads the compendium

        if force.can_do_harm(battle, figure):
            return False
    foes = nearest_enemies(battle, figure)
    if foes and all(foe.is_craft for foe in foes):
        return True
    is_fist_fight = bool(foes) and not any(map(_has_a_weapon, foes))
    return not is_fist_fight and attribute(battle, figure, Attribute.STRENGTH).dice < _BRAWLER_DICE


def _plan_aid(battle: Battle, medic: Figure, patient: Figure) -> Task:
    return first_aid.plan_aid(battle, medic, patient, first_aid.usual_aid(medic, patient))


def _can_help(battle: Battle, medic: Figure, patient: Figure) -> bool:
    """Return whether a friend is hurt, and the medic's first aid would be likely to work once it was beside them."""
    is_hurt = patient.harm.condition.rank > Condition.STUNNED.rank or patient.has(EffectKind.UNCONSCIOUS)
    if patient.is_craft or not (is_hurt and battle.on_map(patient)):
        return False
    aid = _plan_aid(battle, evolve(medic, at=patient.at), patient)
    is_legal = all(each.timing for each in aid.objections)
    return is_legal and aid.check is not None and aid.check.odds(aid.drop) >= _LIKELY_AID


def _patients(battle: Battle, medic: Figure) -> list[Figure]:
    """Return the friends that a medic can help, the worst hurt first."""
    found = [each for each in battle.everyone if each.side == medic.side and _can_help(battle, medic, each)]
    return sorted(found, key=lambda each: (-each.harm.condition.rank, distance(medic.at, each.at)))


def _give_aid(battle: Battle, medic: Figure, patients: list[Figure]) -> Choice | None:
    """Return first aid for the first of these patients who can have it now."""
    ready = (each for each in patients if not _plan_aid(battle, medic, each).objections)
    return next((Choice(f"aid {medic.id} {each.id}", _AID) for each in ready), None)


def _hit_back(battle: Battle, figure: Figure, foes: list[Figure]) -> Choice | None:
    near = (foe for foe in foes if not (foe.is_craft or melee.plan_strike(battle, figure, foe).objections))
    return next((Choice(f"strike {figure.id} {foe.id}", _CORNERED) for foe in near), None)


def _places(battle: Battle, figure: Figure) -> list[Place]:
    """Return every place that a figure can still move to, the nearest first."""
    found: dict[Square, Place] = {}
    for level in () if figure.doings.moved else (Speed.CAUTIOUS, Speed.CRUISE):
        for at, walk in walks(battle, figure, level).items():
            found.setdefault(at, Place(walk, level))
    return list(found.values())


def _shelters(battle: Battle, places: list[Place], foes: list[Figure]) -> list[Place]:
    """Return the places worth weighing for safety: some that no enemy sees, some in cover, and the farthest off."""
    board = battle.board
    farthest = sorted(places, key=lambda place: -min(distance(place.at, foe.at) for foe in foes))

    def is_hidden(place: Place) -> bool:
        return all(sightline(board, foe.at, place.at).walls for foe in foes)

    def is_covered(place: Place) -> bool:
        return sightline(board, foes[0].at, place.at).cover is not None

    kinds = filter(is_hidden, places), filter(is_hidden, farthest), filter(is_covered, places), farthest
    return list(dict.fromkeys(place for kind in kinds for place in islice(kind, _PLACES_TRIED)))


def _nearer_to(battle: Battle, figure: Figure, places: list[Place], patient: Figure) -> list[Place]:
    """Return the few places that bring a figure nearest to a patient's side."""
    remaining = distance_to(battle, figure.at, squares_beside(battle.board, patient.at) or (patient.at,))
    if remaining is None or melee.within_reach(battle, figure, patient):
        return []
    nearer = [place for place in places if remaining(place.at) < remaining(figure.at)]
    return sorted(nearer, key=lambda place: remaining(place.at))[:_PLACES_TRIED]


def _keep_safe(battle: Battle, figure: Figure, foes: list[Figure], thoroughness: Thoroughness) -> Choice | None:
    """Return a move to safety, first aid, or a safe move towards a patient. Return None if it should stay as it is."""
    chooser = PlaceChooser(battle, figure, foes, thoroughness._replace(looks_ahead=True))
    here, places, patients = Place((figure.at,)), _places(battle, figure), _patients(battle, figure)

    @cache
    def danger(place: Place) -> float:
        return max(_SAFE, chooser.danger(place, 1, crouches=False))

    def move_to_first(candidates: list[Place], most_danger: float, why: str) -> Choice | None:
        tactics = (Tactic(place, 1, 0.0) for place in candidates if danger(place) <= most_danger)
        return next(filter(None, (firefight.next_step(battle, figure, each, why) for each in tactics)), None)

    if danger(here) > _SAFE:
        safest = sorted(_shelters(battle, places, foes), key=danger)
        move = move_to_first(safest, max(_SAFE, _WORTH_MOVING * danger(here)), _TO_SAFETY)
        return move or _give_aid(battle, figure, patients) or _hit_back(battle, figure, foes)
    if aid := _give_aid(battle, figure, patients):
        return aid
    moves = (move_to_first(_nearer_to(battle, figure, places, each), _SAFE, _TO_PATIENT) for each in patients[:2])
    return next(filter(None, moves), None)


def decide(battle: Battle, figure: Figure, thoroughness: Thoroughness) -> Choice | None:
    """Return a helpless character's next command, or None where the easy bot's will do."""
    foes = nearest_enemies(battle, figure)
    if figure.held:
        return None
    goal = destination(battle, figure) if battle.board.mapped else None
    if goal and not goal.covers(figure.at):
        return firefight.manoeuvre(battle, figure, foes[: thoroughness.enemies], thoroughness)
    if goal or figure.hidden or not battle.board.mapped:  # it has no reason to move
        choice = None if figure.hidden else _give_aid(battle, figure, _patients(battle, figure))
    else:
        choice = _keep_safe(battle, figure, foes, thoroughness)
    return choice or Choice("next", _TO_SAFETY)
