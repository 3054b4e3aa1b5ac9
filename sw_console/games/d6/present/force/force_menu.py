"""The menu "Use a power": a character's own powers with their odds, those in use, and the dark side."""

from collections.abc import Iterator
from itertools import chain, count
from string import ascii_lowercase, digits

from sw_console.games.d6.compendium.powers import Power, Reach, Target
from sw_console.games.d6.present.offers import offer_item
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.force import dark_side, reach, refusals
from sw_console.games.d6.rules.force.boosts import is_fallen
from sw_console.games.d6.rules.force.known import find_power, known_powers
from sw_console.games.d6.rules.force.moving import held_load
from sw_console.games.d6.rules.force.power_plan import PowerPlan, plan_power
from sw_console.games.d6.rules.rounds.durations import counts_rounds
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.force import PowerUse
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import do

_MOST_TARGETS = 30
_POWER_KEYS = digits[1:] + ascii_lowercase


def undrafted(screen: BattleScreen, id: str) -> Battle:
    """Return the battle with any actions that the seat has chosen to declare. Otherwise a power declares its own."""
    return screen.turn.drafted if screen.chosen_count and screen.actor == id else screen.battle


def likely_targets(battle: Battle, user: Figure, power: Power) -> list[Figure]:
    """Return those whom a power could be used on, with the likeliest first. With none, return whoever is nearest."""
    friendly = power.willing or power.reach is Reach.TOUCH
    others = [each for each in battle.everyone if each.id != user.id and each.blur is None]
    others.sort(key=lambda each: reach.metres_between(battle, user, each))
    near = sorted(
        others[:_MOST_TARGETS], key=lambda each: ((each.side == user.side) != friendly, not friendly and each.is_down)
    )
    allowed = [
        each
        for each in near
        if not any(refusals.target_faults(battle, user, power, PowerUse(power.key, targets=(each.id,))))
    ]
    return allowed or near


def _plan(battle: Battle, user: Figure, power: Power) -> PowerPlan:
    aimed = power.target in (*refusals.NEEDS_A_FIGURE, Target.OPPONENTS)
    targets = tuple(each.id for each in likely_targets(battle, user, power)[:1]) if aimed else ()
    return plan_power(battle, user, power, PowerUse(power.key, targets=targets, slow=not counts_rounds(battle)))


def _power_items(screen: BattleScreen, user: Figure) -> Iterator[Item]:
    """Yield a row for each power. Typing the digit or letter that starts it puts it first."""
    battle = undrafted(screen, user.id)
    keys = chain(_POWER_KEYS, map(str, count(len(_POWER_KEYS) + 1)))
    for key, power in zip(keys, known_powers(battle, user).values(), strict=False):
        plan = _plan(battle, battle.figures[user.id], power)
        problem = next((each.message for each in plan.objections if not each.timing), "")
        at = ", ".join(battle.figures[id].name for id in plan.use.targets if id in battle.figures)
        notes = [
            problem or plan.summary(),
            at if not problem else "",
            _("dark side!") if power.dark_side_points else "",
        ]
        detail = " · ".join(filter(None, notes))
        yield Item(
            f"{key} {power.shown_name}", detail, do("start_power", user.id, power.key), dim=bool(plan.objections)
        )


def _in_use_items(screen: BattleScreen, user: Figure) -> Iterator[Item]:
    force = user.force
    if held_load(user):
        yield Item(_("Move or throw what is held…"), "", do("start_hurling", user.id))
    names = {each.power: each.name for each in force.active}
    for key, name in (names | ({force.calling.power: force.calling.name} if force.calling else {})).items():
        yield offer_item(screen, _("Let go of {power}").format(power=_(name)), f"drop {user.id} {key}")
    for effect in force.effects:
        if effect.left and (power := find_power(screen.battle, effect.power)) and power.rounds_a_character_point:
            label = _("Lengthen {power}, for a Character Point").format(power=power.shown_name)
            yield offer_item(screen, label, f"extend {user.id} {power.key}")


def _dark_side_items(screen: BattleScreen, user: Figure) -> Iterator[Item]:
    battle, id = screen.battle, user.id
    calls = {_("Call on the dark side, to harm"): "", _("Call on the dark side, harming nobody"): " harm=no"}
    for label, option in calls.items():
        found = screen.preview(f"darkside {id}{option}")
        detail = found.problem or found.lines[1]
        yield Item(label, detail, do("confirm_dark_act", label, found.line), dim=bool(found.problem))
    if is_fallen(battle, user):
        yield from [offer_item(screen, _("Bring back to the light"), f"redeem {id}")] if screen.is_gm else ()
    elif user.force.conscience.atonement:
        yield offer_item(screen, _("Give up atoning"), f"atone {id} no")
        if screen.is_gm and dark_side.has_atoned(battle, user):
            yield offer_item(screen, _("Lift a Dark Side Point"), f"absolve {id}")
    elif user.sheet.dark_side_points:
        yield offer_item(screen, _("Begin to atone"), f"atone {id}")
    if screen.is_gm:
        yield offer_item(screen, _("Give a Dark Side Point"), f"award {id} dark=1")
        yield offer_item(screen, _("Say how well they know somebody"), f"relate {id} ")


def power_menu(screen: BattleScreen, user: Figure) -> Form:
    """Return all that a character can do with the Force now."""
    sections = {
        "": list(_power_items(screen, user)),
        _("In use"): list(_in_use_items(screen, user)),
        _("The dark side"): list(_dark_side_items(screen, user)),
    }
    items = [item for heading, rows in sections.items() if rows for item in ([Item(heading)] if heading else []) + rows]
    foot = (
        screen.keys_or_taps(
            _("Type its key or its name. Each roll is dice/difficulty."), _("Each roll is dice/difficulty.")
        )
        if user.sheet.powers
        else ""
    )
    return Form(_("{name}: the Force").format(name=user.name), items, foot=foot)
