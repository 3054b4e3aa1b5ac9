"""The end of an adventure: what becomes of each Force Point that was spent (p88, p179), and of atonement."""

from attrs import evolve

from sw_console.engine.event import GM
from sw_console.games.d6.rules.force import dark_side
from sw_console.games.d6.rules.force.boosts import is_fallen
from sw_console.games.d6.rules.force.upkeep import change_conscience, change_force
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.enums import Condition
from sw_console.games.d6.state.force import FORCE_SKILLS, Atonement, Conduct, Conscience, SpentPoint

_RETURNED = {Conduct.HEROIC: 1, Conduct.DRAMATIC: 2}
_RETURNED_TO_THE_FALLEN = {Conduct.DRAMATIC_EVIL: 2}
_CONDUCTS = (Conduct.HEROIC, Conduct.DRAMATIC, Conduct.UNHEROIC, Conduct.EVIL)
_CONDUCTS_OF_THE_FALLEN = (Conduct.UNHEROIC, Conduct.EVIL, Conduct.DRAMATIC_EVIL, Conduct.DRAMATIC)


def give_force_points(tx: D6Transaction, id: str, count: int) -> tuple[int, int]:
    """Give Force Points, and return how many were kept and the Character Points that the rest came to (§3)."""
    table, sheet = tx.tables["force_points"], tx[id].sheet
    room = count if sheet.force_sensitive else max(0, table["most_without_the_force"] - sheet.force_points)
    kept = min(count, room)
    traded = (count - kept) * table["traded_for"]
    tx.change_sheet(id, force_points=sheet.force_points + kept, character_points=sheet.character_points + traded)
    return kept, traded


def _judge(tx: D6Transaction, id: str, point: SpentPoint, number: int, count: int) -> None:
    """Ask the GM how one point was used, and apply the answer. A selfless deed redeems the fallen (p180)."""
    fallen = is_fallen(tx.state, tx[id])
    values = {"who": tx[id], "number": number, "count": count, "round": point.round, "on": term(point.on)}
    choices = [each.value for each in (_CONDUCTS_OF_THE_FALLEN if fallen else _CONDUCTS)]
    conduct = point.conduct or Conduct(tx.ask(GM, "ask-conduct", choices, fallen=fallen or None, **values))
    if fallen and conduct is Conduct.DRAMATIC:
        dark_side.redeem(tx, id)
        return
    kept, traded = give_force_points(tx, id, (_RETURNED_TO_THE_FALLEN if fallen else _RETURNED).get(conduct, 0))
    told = {"conduct": conduct.value, "force": kept or None, "points": traded or None, "on": term(point.on)}
    tx.tell_sides([tx[id].side], "point-judged", who=tx[id], **told)
    if conduct in (Conduct.EVIL, Conduct.DRAMATIC_EVIL):
        dark_side.gain_points(tx, id, 1, feeds_others=False)


def _demand_evil(tx: D6Transaction, id: str) -> None:
    """Take a Force Point, or else dice, from a fallen character who earned no Dark Side Point (p179)."""
    sheet = tx[id].sheet
    if sheet.force_points:
        left = max(0, sheet.force_points - tx.tables["dark_side"]["fallen_idle_force_points"])
        tx.change_sheet(id, force_points=left)
        tx.tell_sides([tx[id].side], "dark-side-idle", who=tx[id], left=left)
    elif skills := [each for each in FORCE_SKILLS if sheet.skills.get(each)]:
        best = max(skills, key=sheet.skills.__getitem__)
        dark_side.lose_dice(tx, id, best, "dark_side", "fallen_idle_dice", dies=False)
        if not any(each in tx[id].sheet.skills for each in FORCE_SKILLS):
            dark_side.consume(tx, id)


def _count_adventure(tx: D6Transaction, id: str, atonement: Atonement) -> None:
    change_conscience(tx, id, atonement=evolve(atonement, adventures=atonement.adventures + 1))
    if not dark_side.has_atoned(tx.state, tx[id]):
        return
    if tx.ask(GM, "ask-absolve", ("yes", "no"), who=tx[id]) == "yes":
        dark_side.absolve(tx, id)
    else:
        change_conscience(tx, id, atonement=Atonement())


def reckon(tx: D6Transaction, id: str, *, was_played: bool = True) -> None:
    """Settle one character's account with the Force as an adventure ends, and open a new one.

    The GM's own characters are not judged. `was_played` is false when the first adventure begins.
    """
    figure = tx[id]
    if figure.side not in tx.referee.not_players and figure.harm.condition is not Condition.DEAD:
        spent, was_fallen = figure.force.conscience.spent, is_fallen(tx.state, figure)
        for number, point in enumerate(spent, 1):
            if was_fallen and not is_fallen(tx.state, tx[id]):
                break  # redemption has taken every point
            _judge(tx, id, point, number, len(spent))
        conscience = tx[id].force.conscience
        if was_played and conscience.atonement:
            _count_adventure(tx, id, conscience.atonement)
        elif was_played and is_fallen(tx.state, tx[id]) and not conscience.points_gained:
            _demand_evil(tx, id)
    if (fresh := Conscience(atonement=tx[id].force.conscience.atonement)) != tx[id].force.conscience:
        change_force(tx, id, conscience=fresh)
