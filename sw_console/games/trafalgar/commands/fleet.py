"""Running a fleet: its divisions, who commands each, their standing orders, and a captain's readiness."""

from attrs import evolve, frozen

from sw_console.engine.command import CampaignCommand, CampaignResult, Context, Objection, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import ANYONE, Event
from sw_console.engine.parsing.grammar import argument, choice, member
from sw_console.engine.seats import roles
from sw_console.engine.seats.captains import BOT
from sw_console.engine.state import Campaign
from sw_console.games.trafalgar.commands.base import SHIP, SeaCommand, afloat, ship_argument
from sw_console.games.trafalgar.commands.standing_orders import fix_divisions
from sw_console.games.trafalgar.rules import line
from sw_console.games.trafalgar.rules.transaction import SeaTransaction
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.divisions import commanded, division_of, divisions, is_ready
from sw_console.games.trafalgar.state.enums import StandingOrder
from sw_console.games.trafalgar.text.fleet import division_line, flagship_name, seat_names
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import N_

NONE = N_("none")
_SHIP_OR_SIDE = member(
    "ID|SIDE", lambda context: [*context.view.roster, *context.view.sides], lambda: _("There is no ship {name}.")
)
_HOLDER = member(
    "SEAT|bot|none",
    lambda context: [N_("bot"), NONE, *roles.all_seats(context.campaign)],
    lambda: _("There is no seat {name}."),
)


def _side(view: SeaBattle, id: str) -> str:
    return view.ships[id].side if id in view.ships else id


@frozen
class _Ordered(Plan):
    """The ships that a standing order reaches."""

    ships: tuple[Ship, ...]


@frozen
class Standing(SeaCommand):
    word = "standing"
    summary = N_(
        "Give your ships in this ship's division, or in all of a side's, a standing order: keep the line, engage the "
        "nearest, or break off. They carry it out as each phase ends, unless you have ordered otherwise."
    )
    example = "standing victory engage, or standing british line"

    id: str = argument(_SHIP_OR_SIDE)
    order: str = argument(choice("line|engage|break-off|none", [*StandingOrder, NONE]))

    def actor(self, view: SeaBattle) -> str:
        return _side(view, self.id)

    def plan(self, view: SeaBattle) -> _Ordered:
        ships = commanded(view, view.seats, _side(view, self.id))
        if self.id in view.ships:
            ids = {each.id for each in division_of(view, afloat(view, self.id)).ships}
            ships = [each for each in ships if each.id in ids]
        if not ships:
            raise Refusal(Kind.FORBIDDEN, _("This seat commands none of those ships."))
        return _Ordered(tuple(ships))

    def act(self, tx: SeaTransaction, plan: _Ordered) -> None:
        side, order = _side(tx.state, self.id), None if self.order == NONE else StandingOrder(self.order)
        fix_divisions(tx, side)
        for division in divisions(tx.state, side):
            if ids := [each.id for each in plan.ships if tx[each.id].division == division.id]:
                for id in ids:
                    tx.change(id, standing=order, follows=None if order in line.LEAVES_THE_LINE else tx[id].follows)
                if order is StandingOrder.LINE:
                    line.form_line(tx, ids)
                tx.tell(f"standing-{self.order}", only=side, who=flagship_name(tx.state, division), count=len(ids))


@frozen
class Attach(SeaCommand):
    word = "attach"
    summary = N_("Move a ship to a friend's division, and its standing order. Name it twice to make it a division.")
    example = "attach africa victory"

    id: str = argument(SHIP)
    friend: str = argument(ship_argument("FRIEND"))

    def actor(self, view: SeaBattle) -> str:
        return self.id

    def plan(self, view: SeaBattle) -> Plan:
        ship, friend = view.ships[self.id], view.ships[self.friend]
        if not (ship.side == friend.side and ship.manned and friend.manned):
            raise Refusal(Kind.ILLEGAL, _("A division has only friends that are still under command."))
        return Plan()

    def act(self, tx: SeaTransaction, plan: Plan) -> None:
        fix_divisions(tx, tx[self.id].side)
        old, new = (division_of(tx.state, tx[id]) for id in (self.id, self.friend))
        if old.id == new.id and self.id != self.friend:
            return
        left = [each.id for each in old.ships if each.id != self.id]
        for id in left:
            follows = tx[self.id].follows if tx[id].follows == self.id else tx[id].follows
            tx.change(id, division=left[0] if old.id == self.id else old.id, follows=follows)
        id = self.id if self.id == self.friend else new.id
        tx.change(self.id, division=id, standing=tx[self.friend].standing, follows=None)
        joined = division_of(tx.state, tx[self.id])
        if tx[self.id].standing is StandingOrder.LINE:
            ahead = [each.id for each in joined.ships if each.id != self.id]
            line.form_line(tx, [*ahead, self.id], only=self.id)
        tx.tell("attached", only=tx[self.id].side, who=tx[self.id], other=flagship_name(tx.state, joined))


@frozen
class GiveDivision(CampaignCommand):
    word = "division"
    summary = N_(
        "Give this ship's division to a seat or to the bot, or take it back. A side means its ships that nobody has "
        "been given. The bot leaves alone a ship whose captain has joined."
    )
    example = "division victory victory, or division british bot"
    skipped_by_undo = True

    id: str = argument(_SHIP_OR_SIDE)
    holder: str = argument(_HOLDER)

    def _ids(self, battle: SeaBattle, given: dict[str, str]) -> list[str]:
        if self.id in battle.ships:
            return [each.id for each in division_of(battle, afloat(battle, self.id)).ships]
        fleet = (each.id for each in battle.fleet if each.side == self.id and each.manned)
        return [id for id in fleet if self.holder == NONE or (id not in given and id not in given.values())]

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        game, battle, given = context.game, campaign.scene.state, campaign.seating.given
        if not (ids := self._ids(battle, given)):
            raise Refusal(Kind.ILLEGAL, _("No ship is left there to give."))
        values: dict[str, object] = {"count": len(ids), "side": _side(battle, self.id)}
        if self.holder not in (BOT, NONE):
            if not roles.may_be_given(game, campaign, ids[0], roles.role(game, campaign, self.holder).parts):
                raise Refusal(Kind.ILLEGAL, _("A seat can be given only ships of its own side."))
            values["other"] = seat_names(battle, [self.holder])
        if self.id in battle.ships:
            values["who"] = flagship_name(battle, division_of(battle, battle.ships[self.id]))
        kept = {id: holder for id, holder in given.items() if id not in ids}
        handed = {} if self.holder == NONE else dict.fromkeys(ids, self.holder)
        kind = {BOT: "division-bot", NONE: "division-taken"}.get(self.holder, "division-given")
        changed = evolve(campaign, seating=evolve(campaign.seating, given=kept | handed))
        return changed, Event(kind, values, game=game.name)


class Divisions(Query):
    word = "divisions"
    summary = N_("List your side's divisions, with their ships, commanders and standing orders.")

    def report(self, context: Context) -> Report:
        view: SeaBattle = context.view
        captains = evolve(view.seats, given=view.seats.given or context.campaign.seating.given)
        known = [side for side in view.sides if any(each.side == side and each.posts for each in view.fleet)]
        found = [each for side in known for each in divisions(view, side)]
        data = [
            {"id": each.id, "ships": {ship.id: ship.standing and ship.standing.value for ship in each.ships}}
            for each in found
        ]
        lines = [division_line(view, captains, each) for each in found]
        return Report({"divisions": data}, lines or [_("A side's divisions are known only to its own seats.")])


class Unready(SeaCommand):
    word = "unready"
    summary = N_('Take back your "next" while other captains are still awaited.')

    def actor(self, view: SeaBattle) -> str:
        return view.acting or ANYONE

    def plan(self, view: SeaBattle) -> Plan:
        return Plan(objections=() if is_ready(view) else (Objection(_("This seat is not waiting for anybody.")),))

    def act(self, tx: SeaTransaction, plan: Plan) -> None:
        for seat in tx.captains.own[:1]:
            tx.set(ready=tuple(each for each in tx.state.ready if each != seat))
            tx.tell("unready", who=seat_names(tx.state, [seat]))


COMMANDS = (Standing, Attach, GiveDivision, Divisions, Unready)
