"""Dark Side Points, turning, calling on the dark side, atonement and redemption (p88, pp179-180)."""

from attrs import evolve

from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import against, attribute, rated, skill_check
from sw_console.games.d6.rules.dice.pool import Check, Part
from sw_console.games.d6.rules.dice.rolls import look_up, roll_check
from sw_console.games.d6.rules.force.boosts import is_fallen
from sw_console.games.d6.rules.force.upkeep import change_conscience, change_force
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import NO_DICE
from sw_console.games.d6.state.enums import LEVELS, Attribute, Condition, EffectKind, Level
from sw_console.games.d6.state.force import FORCE_SKILLS, Atonement, Gift
from sw_console.i18n.translate import N_

_POINTS = "points"
_MINUTES_A_DAY = 24 * 60


def _feed_others(tx: D6Transaction, id: str) -> None:
    """Give those who feed on the dark side their points, when a light side Force-sensitive gains one (p168)."""
    rounds = tx.tables.rounds(tx.tables["feed_on_dark_side"]["minutes_to_spend"])
    for other in tx.state.everyone:
        if other.id != id and other.force.with_gift(Gift.FEED):
            tx.change_sheet(other.id, force_points=tx[other.id].sheet.force_points + 1)
            change_force(tx, other.id, fed=(*tx[other.id].force.fed, rounds))
            tx.tell_sides([other.side], "fed-on-dark-side", who=other)
            gain_points(tx, other.id, 1, feeds_others=False)


def gain_points(tx: D6Transaction, id: str, count: int, *, feeds_others: bool = True) -> bool:
    """Give Dark Side Points, rolling for each to turn, and return whether the character turns now (p88).

    One who has turned already rolls nothing, and gains Character Points with them (p179).
    """
    table, side, was_fallen = tx.tables["dark_side"], [tx[id].side], is_fallen(tx.state, tx[id])
    points = tx[id].sheet.dark_side_points
    turned, conscience = False, tx[id].force.conscience
    atonement = conscience.atonement and Atonement()  # a new point starts it again
    change_conscience(tx, id, points_gained=conscience.points_gained + count, atonement=atonement)
    tx.change_sheet(id, dark_side_points=points + count)
    if was_fallen:
        gained = count * table["fallen_character_points_a_point"]
        tx.change_sheet(id, character_points=tx[id].sheet.character_points + gained)
        tx.tell_sides(side, "dark-point-fallen", who=tx[id], total=points + count, points=gained)
        return False
    for total in range(points + 1, points + count + 1):
        roll = look_up(tx, id, tx.tables.dice("dark_side", "turning_roll"))
        turned = roll < total or total >= table["fallen_at"]
        tx.tell_sides(side, "turned-dark" if turned else "dark-point", who=tx[id], total=total, face=roll)
        if turned:
            tx.change_sheet(id, fallen=True)
            change_conscience(tx, id, atonement=None)
            break
    if feeds_others and tx[id].sheet.force_sensitive:
        _feed_others(tx, id)
    return turned


def earn_by_an_act(tx: D6Transaction, id: str, count: int = 1) -> None:
    """Give the points for an evil act. For the fallen, each act of an adventure is less likely to earn any (p179)."""
    acts = tx[id].force.conscience.evil_acts + 1
    change_conscience(tx, id, evil_acts=acts)
    dice = tx.tables.dice("dark_side", "fallen_point_roll")
    if is_fallen(tx.state, tx[id]) and acts > dice.dice:  # with fewer acts than dice, the roll cannot fail
        roll = look_up(tx, f"secret {id}", dice)
        tx.tell_sides((), "dark-side-demands", who=tx[id], total=roll, count=acts)
        if roll < acts:
            return
    if gain_points(tx, id, count) and tx.seat_knows(tx[id]):
        tx.referee.report(turned=[id])


def calling_check(battle: Battle, figure: Figure, *, harmless: bool) -> Check:
    """Return the roll to call on the dark side, with the better of control and Perception. It is no action (p88)."""
    table, operator, actions = battle.tables["calling_the_dark_side"], crew.on_foot(figure), figure.actions()
    index = LEVELS.index(Level(table["sensitive" if figure.sheet.force_sensitive else "others"]))
    level = LEVELS[min(len(LEVELS) - 1, index + table["levels_if_harmless"] * harmless)]
    count = (actions.declared or 1) + actions.reactions
    checks = (skill_check(battle, operator, skill, count) for skill in ("control", Attribute.PERCEPTION))
    earlier = Part(N_("earlier calls"), points=table["each_further_call"] * figure.force.conscience.calls)
    return against(operator, max(checks, key=lambda check: check.pool.code), rated(battle, level), earlier)


def lose_dice(tx: D6Transaction, id: str, name: str, table: str, key: str, *, dies: bool = True) -> None:
    """Let the dark side take dice from an attribute, with its skills, or from a Force skill. At 0D it kills."""
    figure, loss = tx[id], tx.tables.dice(table, key)
    skills = dict(figure.sheet.skills)
    if name in FORCE_SKILLS:
        left = skills[name] = max(NO_DICE, skills[name] - loss)
    else:
        left = max(NO_DICE, attribute(tx.state, figure, Attribute(name)) - loss)
        tx.change_sheet(id, attributes=figure.sheet.attributes | {Attribute(name): left})
        for skill, dice in figure.sheet.skills.items():
            base = skill.partition(":")[0]
            if tx.tables["skills"].get(base) == name and base not in tx.tables["advanced"]:
                skills[skill] = max(left, dice - loss)
    tx.change_sheet(id, skills={skill: dice for skill, dice in skills.items() if dice})
    tx.tell_sides([figure.side], "dark-toll-dice", who=figure, what=term(name), dice=str(loss), left=left.in_full())
    if dies and not left.dice:
        consume(tx, id)


def consume(tx: D6Transaction, id: str) -> None:
    """Kill a character from whom the dark side has taken too much."""
    tx.change_harm(id, condition=Condition.DEAD, prone=True)
    tx.tell("consumed", who=tx[id])


def _pay_toll(tx: D6Transaction, id: str) -> None:
    """Take the price of a failed call: Character Points or, by choice or for want of them, dice."""
    figure = tx[id]
    points = look_up(tx, id, tx.tables.dice("calling_the_dark_side", "toll_character_points"))
    codes = {str(each): attribute(tx.state, figure, each) for each in Attribute}
    codes |= {skill: figure.sheet.skills[skill] for skill in FORCE_SKILLS if figure.sheet.skills.get(skill)}
    choices = [_POINTS] if figure.sheet.character_points >= points else []
    choices += sorted(codes, key=codes.__getitem__, reverse=True)
    values = {"points": points, "dice": tx.tables["calling_the_dark_side"]["toll_dice"]}
    choice = tx.ask(id, "ask-dark-toll", choices, who=figure, codes={k: str(v) for k, v in codes.items()}, **values)
    if choice == _POINTS:
        tx.change_sheet(id, character_points=figure.sheet.character_points - points)
        tx.tell_sides([figure.side], "dark-toll-points", who=figure, points=points)
    else:
        lose_dice(tx, id, choice, "calling_the_dark_side", "toll_dice")


def call_on_dark_side(tx: D6Transaction, id: str, check: Check) -> None:
    """Roll the call. Success gives a Force Point, spent at once; either way it earns a Dark Side Point."""
    table, outcome = tx.tables["calling_the_dark_side"], roll_check(tx, id, check)
    change_conscience(tx, id, calls=tx[id].force.conscience.calls + 1)
    event = "dark-side-answers" if outcome.success else "dark-side-silent"
    tx.tell_sides([tx[id].side], event, who=tx[id], roll=outcome.roll, against=outcome.against)
    for _point in range(table["force_points"] if outcome.success else 0):
        tx.add_effect(id, EffectKind.FORCE_POINT, 1)
    if not outcome.success:
        _pay_toll(tx, id)
    turned = gain_points(tx, id, table["dark_side_points"])
    tx.referee.report(total=outcome.roll.total, success=outcome.success, turned=[id] if turned else [])


def days_to_atone(battle: Battle, figure: Figure) -> int:
    """Return the days that it takes to lose the next point, which go by how many the character has (p180)."""
    table = battle.tables["atonement_days"]
    return int(table.get(str(figure.sheet.dark_side_points), max(table.values())))


def has_atoned(battle: Battle, figure: Figure) -> bool:
    """Return whether a character has atoned long enough, in days or in adventures, for the GM to lift a point."""
    atonement = figure.force.conscience.atonement
    if atonement is None or not figure.sheet.dark_side_points:
        return False
    long_enough = atonement.minutes >= days_to_atone(battle, figure) * _MINUTES_A_DAY
    return long_enough or atonement.adventures >= battle.tables["atonement"]["adventures_a_point"]


def atone_for(tx: D6Transaction, id: str, minutes: int) -> None:
    """Count time towards a character's atonement, and tell the GM when it is enough."""
    before = tx[id]
    if minutes and (atonement := before.force.conscience.atonement):
        change_conscience(tx, id, atonement=evolve(atonement, minutes=atonement.minutes + minutes))
        if has_atoned(tx.state, tx[id]) and not has_atoned(tx.state, before):
            tx.tell_sides((), "atonement-due", who=before, id=id)


def absolve(tx: D6Transaction, id: str) -> None:
    """Lift one Dark Side Point. Any atonement goes on, for the next."""
    left = max(0, tx[id].sheet.dark_side_points - 1)
    tx.change_sheet(id, dark_side_points=left)
    change_conscience(tx, id, atonement=Atonement() if left and tx[id].force.conscience.atonement else None)
    tx.tell_sides([tx[id].side], "absolved", who=tx[id], total=left)


def redeem(tx: D6Transaction, id: str) -> None:
    """Bring a fallen character back to the light, at the price of all their Force and Character Points (p180)."""
    points = min(tx[id].sheet.dark_side_points, tx.tables["dark_side"]["points_when_redeemed"])
    tx.change_sheet(id, fallen=False, dark_side_points=points, force_points=0, character_points=0)
    change_force(tx, id, fed=())
    change_conscience(tx, id, spent=())
    tx.tell_sides([tx[id].side], "redeemed", who=tx[id], total=points)
