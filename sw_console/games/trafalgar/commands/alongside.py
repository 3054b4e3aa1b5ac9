"""The crew phase's orders that concern a ship alongside."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from sw_console.engine.dice import SIDES
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import argument, number
from sw_console.games.trafalgar.commands.base import TARGET, ship_argument
from sw_console.games.trafalgar.commands.crew_order import (
    CREWS,
    YES,
    CrewOrder,
    Note,
    chance,
    decks_note,
    post,
    post_faults,
)
from sw_console.games.trafalgar.rules import boarding, crews
from sw_console.games.trafalgar.rules.transaction import SeaTransaction
from sw_console.games.trafalgar.state.battle import WRECKAGE, SeaBattle, Ship, Transfer
from sw_console.games.trafalgar.state.enums import Post
from sw_console.games.trafalgar.text.events import two_dice_odds
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.text import percent
from sw_console.i18n.translate import N_


def _apart(ship: Ship, other: Ship) -> Iterator[str]:
    if other.id == ship.id:
        raise Refusal(Kind.ILLEGAL, _("That needs two ships."))
    if not boarding.touching(ship, other):
        yield _("{other} is not touching {name} (T52, T53).").format(other=other.name, name=ship.name)


@frozen
class Grapple(CrewOrder):
    word = "grapple"
    summary = N_("Grapple a ship that is touching, for one fatigue. It needs a roll unless both ships want it.")
    what = N_("grapple")

    target: str = argument(TARGET)

    def faults(self, view: SeaBattle, ship: Ship) -> Iterator[str]:
        yield from _apart(ship, view.ships[self.target])
        if boarding.are_grappled(view, ship.id, self.target):
            yield _("They are grappled already.")

    def note(self, view: SeaBattle, ship: Ship) -> str:
        other = view.ships[self.target]
        needs = view.tables["check"]["grapple"] if other.side != ship.side and other.manned else SIDES
        return _("One fatigue. It succeeds {odds} of the time.").format(odds=chance(needs))

    def changes(self, view: SeaBattle) -> dict[str, Any]:
        return {"grapple": tuple(dict.fromkeys((*view.ships[self.id].orders.grapple, self.target)))}


@frozen
class Tow(Grapple):
    word = "tow"
    summary = N_("Lash a friend or a prize, and tow it at half the allowance. Both then fire one die short.")
    what = N_("tow")

    def faults(self, view: SeaBattle, ship: Ship) -> Iterator[str]:
        other = view.ships[self.target]
        yield from _apart(ship, other)
        if other.side != ship.side or not other.manned:
            yield _("Only a friend or a prize can be towed (T22, T36).")
        elif not boarding.may_tow(view, ship, other):
            yield _("One of them is towing or towed already.")

    def is_free(self, view: SeaBattle, ship: Ship) -> bool:
        """Return whether they are grappled already, since the fatigue is paid once, on lashing (T36)."""
        return boarding.are_grappled(view, ship.id, self.target)

    def note(self, view: SeaBattle, ship: Ship) -> str:
        effect = _("It then has half its allowance, and both fire one die short (T36).")
        return effect if self.is_free(view, ship) else f"{_('One fatigue.')} {effect}"

    def changes(self, view: SeaBattle) -> dict[str, Any]:
        return {"tow": self.target}


@frozen
class SendCrews(CrewOrder):
    word = "transfer"
    summary = N_(
        "Send crews, or with leader=yes the leader, to a touching friend; or man a ship that has struck, as a prize."
    )
    example = "transfer phoenix didon 1"
    what = N_("transfer")

    target: str = argument(TARGET)
    crews: int = argument(CREWS, 1)
    leader: bool = argument(YES, False, named=True)

    def faults(self, view: SeaBattle, ship: Ship) -> Iterator[str]:
        other = view.ships[self.target]
        yield from _apart(ship, other)
        if not boarding.may_receive(ship, other):
            yield _("Crews go only to a friend, a prize, or an enemy that has struck (T22, T52).")
        elif self.crews > (room := boarding.room_aboard(view, ship, other)) or not (
            self.crews or (self.leader and other.manned)
        ):
            message = _(
                "{name} can send from 1 to {room}: it keeps a crew, and {other} takes only its complement (T52)."
            )
            yield message.format(name=ship.name, room=room, other=other.name)
        elif ship.crews - self.crews < crews.tied_up(view, ship):
            yield from post_faults(view, ship, {Post.BOARDING: 0})
        if self.leader and (ship.leader is None or (other.manned and other.leader is not None)):
            yield _("That needs a leader here, and none there.")

    def note(self, view: SeaBattle, ship: Ship) -> str:
        if view.ships[self.target].manned:
            return _("One fatigue.")
        return _("One fatigue. It becomes a prize, which scores double while it is held (T1, T22).")

    def changes(self, view: SeaBattle) -> dict[str, Any]:
        return {"transfer": Transfer(self.target, self.crews, self.leader)}


@frozen
class BoardShip(CrewOrder):
    word = "board"
    summary = N_(
        "Board an enemy, grappling it first if need be. The default is every crew. The fight goes on each turn."
    )
    example = "board phoenix didon 2 leader=yes"
    what = N_("board")

    target: str = argument(TARGET)
    crews: int | None = argument(number("CREWS", 1, 99), None)
    leader: bool = argument(YES, False, named=True)

    def faults(self, view: SeaBattle, ship: Ship) -> Iterator[str]:
        other = view.ships[self.target]
        yield from _apart(ship, other)
        yield from post_faults(view, ship, {Post.BOARDING: self.crews or ship.crews})
        if other.side == ship.side or not other.manned:
            yield _('{name} needs no boarding: "transfer" sends crews to it.').format(name=other.name)
        if any(each.attacker == ship.id and each.defender != other.id for each in view.boardings):
            yield _('{name} is boarding another ship. "recall" ends that.').format(name=ship.name)
        if self.leader and ship.leader is None:
            yield _("{name} has no leader.").format(name=ship.name)

    def note(self, view: SeaBattle, ship: Ship) -> str:
        other = view.ships[self.target]
        own, theirs = (
            boarding.strength(ship, self.crews or ship.crews, self.leader),
            boarding.strength(other, other.crews, True),
        )
        odds = two_dice_odds(boarding.needs(view, own, theirs)) * (1 - two_dice_odds(boarding.needs(view, theirs, own)))
        words = _("{own} against up to {theirs}: it wins a stage {odds} of the time (T56).")
        notes = [words.format(own=own, theirs=theirs, odds=percent(odds))]
        if other.id not in view.joined(ship.id):
            words = _("It must grapple first, which succeeds {odds} of the time.")
            notes.append(words.format(odds=chance(view.tables["check"]["grapple"])))
        return " ".join([*notes, decks_note(view, ship, {Post.BOARDING: self.crews or ship.crews})]).strip()

    def changes(self, view: SeaBattle) -> dict[str, Any]:
        return {"board": self.target, "leader": self.leader, "withdraw": False}

    def act(self, tx: SeaTransaction, plan: Note) -> None:
        super().act(tx, plan)
        post(tx, self.id, {Post.BOARDING: self.crews or tx[self.id].crews})


@frozen
class Recall(CrewOrder):
    word = "recall"
    summary = N_("Call the ship's boarders back.")
    what = N_("recall the boarders")
    tires = False

    def faults(self, view: SeaBattle, ship: Ship) -> Iterator[str]:
        if not view.is_boarding(ship.id):
            yield _("{name} is boarding nobody.").format(name=ship.name)

    def changes(self, view: SeaBattle) -> dict[str, Any]:
        return {"withdraw": True, "board": None}


@frozen
class Cut(CrewOrder):
    word = "cut"
    summary = N_(
        "Cut one grapple or fouling, or clear wreckage, for one fatigue. It takes a crew, and two make it easier."
    )
    example = "cut phoenix didon"
    what = N_("cut")

    target: str | None = argument(ship_argument("TARGET|wreckage", WRECKAGE), None)
    crews: int | None = argument(number("CREWS", 1, 99), None)

    def _target(self, view: SeaBattle) -> str:
        return self.target or next(iter(view.joined(self.id)), WRECKAGE)

    def is_free(self, view: SeaBattle, ship: Ship) -> bool:
        return bool(crews.lashing(view, ship, self._target(view)))

    def _posts(self, view: SeaBattle, ship: Ship) -> dict[Post, int]:
        """Return the crews to post. Casting off a friend takes none."""
        if self.is_free(view, ship):
            return {}
        return {Post.CUTTING: self.crews or max(1, ship.at_post(Post.CUTTING))}

    def faults(self, view: SeaBattle, ship: Ship) -> Iterator[str]:
        target = self._target(view)
        yield from post_faults(view, ship, self._posts(view, ship))
        if not (crews.has_wreckage(ship) if target == WRECKAGE else target in view.joined(ship.id)):
            yield _("{name} has nothing of that kind to cut.").format(name=ship.name)
        elif crews.boarders_between(view, ship.id, target):
            yield _("There is no cutting free with boarders aboard (T62).")

    def note(self, view: SeaBattle, ship: Ship) -> str:
        if not (posts := self._posts(view, ship)):
            return _("A friend's lashing is cast off with no roll.")
        needs = view.tables["check"]["cut"] + crews.crew_bonus(view, posts[Post.CUTTING])
        words = _("One fatigue. It succeeds {odds} of the time.").format(odds=chance(needs))
        return f"{words} {decks_note(view, ship, posts)}".strip()

    def changes(self, view: SeaBattle) -> dict[str, Any]:
        return {"cut": self._target(view)}

    def act(self, tx: SeaTransaction, plan: Note) -> None:
        super().act(tx, plan)
        post(tx, self.id, self._posts(tx.state, tx[self.id]))


COMMANDS = (Grapple, BoardShip, Recall, Cut, Tow, SendCrews)
