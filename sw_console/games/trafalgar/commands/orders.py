"""The crew phase's orders. Each is kept secret, and carried out when both sides have given theirs (T47)."""

from collections.abc import Iterator
from typing import Any, ClassVar

from attrs import frozen

from sw_console.core.command import Objection, Plan
from sw_console.core.errors import Kind, Refusal
from sw_console.core.grammar import Argument, argument, choice, number, one_of, truth, whole_number
from sw_console.core.words import N_, _, percent
from sw_console.games.trafalgar.commands.base import TARGET, Order, out_of_turn, ship_argument
from sw_console.games.trafalgar.rules import boarding, crews
from sw_console.games.trafalgar.rules.sea import Sea, can_tire
from sw_console.games.trafalgar.sheet import post_steps
from sw_console.games.trafalgar.state import WRECKAGE, Action, Orders, Ship, Transfer
from sw_console.games.trafalgar.terms import Fate, Flank, Post, Shot
from sw_console.games.trafalgar.words import two_dice_odds

YES = Argument("yes", lambda text, context: truth(text), lambda context, earlier: ("yes", "no"))
CREWS = number("CREWS", 0, 99)


@frozen
class Note(Plan):
    text: str

    def explain(self) -> list[str]:
        return [self.text] if self.text else []


@frozen
class CrewOrder(Order):
    tires: ClassVar[bool] = True
    what: ClassVar[str] = ""
    """For the log, in English."""

    def faults(self, view: Action, ship: Ship) -> Iterator[str]:
        yield from ()

    def note(self, view: Action, ship: Ship) -> str:
        return ""

    def changes(self, view: Action) -> dict[str, Any]:
        """To its orders."""
        return {}

    def plan(self, view: Action) -> Note:
        ship = view.ships[self.id]
        if not ship.manned:
            raise Refusal(
                Kind.ILLEGAL, _("{name} takes no orders: {fate} (T22).").format(name=ship.name, fate=_(ship.fate))
            )
        faults = list(self.faults(view, ship))
        if self.tires and not can_tire(view, ship):
            message = _("{name}'s crew is too tired: fatigue {fatigue} of {limit}. A turn's rest recovers one (T44).")
            faults.append(message.format(name=ship.name, fatigue=ship.fatigue, limit=view.fatigue_limit(ship)))
        return Note(
            "" if faults else self.note(view, ship), objections=(*out_of_turn(view, ship), *map(Objection, faults))
        )

    def act(self, sea: Sea, plan: Note) -> None:
        sea.order(self.id, **self.changes(sea.action))
        sea.tell("ordered", only=sea[self.id].side, who=sea[self.id], what=self.what)


def _post(sea: Sea, id: str, fixed: dict[Post, int]) -> None:
    before = sea[id].posts
    sea.post(id, fixed)
    if sea[id].posts != before:
        sea.tell("posted", to=sea[id].side, who=sea[id], posts=post_steps(sea[id]))


def _too_many(ship: Ship, count: int) -> Iterator[str]:
    if count > ship.crews:
        yield _("{name} has {crews} crews, and each does one job (T42).").format(name=ship.name, crews=ship.crews)


def _apart(ship: Ship, other: Ship) -> Iterator[str]:
    if other.id == ship.id:
        raise Refusal(Kind.ILLEGAL, _("That needs two ships."))
    if not boarding.touching(ship, other):
        yield _("{other} is not touching {name} (T52, T53).").format(other=other.name, name=ship.name)


def _posts(text: str, context: object) -> tuple[tuple[Post, int], ...]:
    words = text.replace(",", " ").replace(":", " ").replace("=", " ").split()
    if not words or len(words) % 2:
        raise ValueError(_("Give each post and its crews, as in: fires 2 guns 1"))
    return tuple(
        {
            one_of(post, Post): whole_number(count, 0, 99) for post, count in zip(words[::2], words[1::2], strict=True)
        }.items()
    )


@frozen
class Assign(CrewOrder):
    word = "assign"
    summary = N_("Post crews, until further orders. Spare ones are called first, and an empty gun deck costs a die.")
    example = "assign victory fires 2"
    tires = False

    posts: tuple[tuple[Post, int], ...] = argument(
        Argument("POST N…", _posts, lambda context, earlier: Post, rest=True)
    )

    def faults(self, view: Action, ship: Ship) -> Iterator[str]:
        yield from _too_many(ship, sum(count for _post, count in self.posts))
        if dict(self.posts).get(Post.GUNS, 0) > (decks := view.of_class(ship, "decks")):
            yield _("{name} has {decks} gun decks (T41).").format(name=ship.name, decks=decks)

    def act(self, sea: Sea, plan: Note) -> None:
        _post(sea, self.id, dict(self.posts))


@frozen
class Load(CrewOrder):
    word = "load"
    summary = N_(
        'Choose the shot that a side is loaded and reloaded with. One side a turn is free. "empty" stops reloading it.'
    )
    example = "load victory port chain"
    tires = False

    flank: str = argument(choice("port|starboard|both", (*Flank, "both")))
    shot: Shot = argument(choice("SHOT", Shot))

    @property
    def flanks(self) -> list[Flank]:
        return [flank for flank in Flank if self.flank in (flank, "both")]

    def faults(self, view: Action, ship: Ship) -> Iterator[str]:
        if ship.fate is not Fate.FIGHTING:
            yield _("{name} does not fire: {fate} (T22).").format(name=ship.name, fate=_(ship.fate))
        if self.shot is Shot.HOT and ship.leader is None:
            yield _("Only a ship with a leader can load hot shot (T65).")

    def note(self, view: Action, ship: Ship) -> str:
        until = max(ship.batteries[flank].hot_until for flank in self.flanks)
        if self.shot is not Shot.HOT and view.turn < until:
            return _("After hot shot, those guns stay silent and take other shot in turn {turn} (T64).").format(
                turn=until
            )
        notes = {
            Shot.HOT: _("It starts fires in the target; but unless the loading roll succeeds, one starts here (T65)."),
            Shot.DOUBLE: _("Double damage at point-blank range. It takes two crew phases to load (T68)."),
            Shot.CHAIN: _("Each critical fells a mast. It carries to medium range (T70, T71)."),
            Shot.GRAPE: _("The first critical kills a crew. Point-blank range only (T71)."),
        }
        return notes.get(self.shot, "")

    def act(self, sea: Sea, plan: Note) -> None:
        for flank in self.flanks:
            battery = sea[self.id].batteries[flank]
            sea.battery(self.id, flank, wanted=self.shot, work=battery.work * (battery.wanted is self.shot))
            sea.tell("will-load", only=sea[self.id].side, who=sea[self.id], flank=flank, shot=self.shot)


@frozen
class Anchor(CrewOrder):
    word = "anchor"
    summary = N_("Drop anchor, for one fatigue. The ship must have advanced one square at most.")
    what = N_("anchor")

    def faults(self, view: Action, ship: Ship) -> Iterator[str]:
        if ship.anchored:
            yield _("{name} is at anchor already.").format(name=ship.name)
        elif ship.advanced > (most := view.tables["sailing"]["anchor_after"]):
            message = _("{name} advanced {squares} this turn, and can anchor only after {most} at most (T32).")
            yield message.format(name=ship.name, squares=ship.advanced, most=most)

    def changes(self, view: Action) -> dict[str, Any]:
        return {"anchor": True}


@frozen
class Weigh(CrewOrder):
    word = "weigh"
    summary = N_("Weigh anchor, for one fatigue.")
    what = N_("weigh anchor")

    def faults(self, view: Action, ship: Ship) -> Iterator[str]:
        if not ship.anchored:
            yield _("{name} is not at anchor.").format(name=ship.name)

    def changes(self, view: Action) -> dict[str, Any]:
        return {"anchor": False}


@frozen
class Rudder(CrewOrder):
    word = "rudder"
    summary = N_("Try to mend the rudder, for one fatigue. A ship that keeps its routine does so without this order.")
    what = N_("mend the rudder")

    def faults(self, view: Action, ship: Ship) -> Iterator[str]:
        if ship.rudder:
            yield _("{name}'s rudder is sound.").format(name=ship.name)

    def changes(self, view: Action) -> dict[str, Any]:
        return {"rudder": True}


@frozen
class Grapple(CrewOrder):
    word = "grapple"
    summary = N_("Grapple a ship that is touching, for one fatigue. It needs a roll unless both ships want it.")
    what = N_("grapple")

    target: str = argument(TARGET)

    def faults(self, view: Action, ship: Ship) -> Iterator[str]:
        yield from _apart(ship, view.ships[self.target])

    def changes(self, view: Action) -> dict[str, Any]:
        return {"grapple": tuple(dict.fromkeys((*view.ships[self.id].orders.grapple, self.target)))}


@frozen
class Tow(Grapple):
    word = "tow"
    summary = N_("Lash a friend or a prize, and tow it at half the allowance. Both then fire one die short.")
    what = N_("tow")

    def faults(self, view: Action, ship: Ship) -> Iterator[str]:
        other = view.ships[self.target]
        yield from _apart(ship, other)
        if other.side != ship.side:
            yield _("Only a friend or a prize can be towed (T22, T36).")
        elif ship.tows or other.tows or view.in_tow(ship.id) or view.in_tow(other.id):
            yield _("One of them is towing or towed already.")

    def changes(self, view: Action) -> dict[str, Any]:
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

    def faults(self, view: Action, ship: Ship) -> Iterator[str]:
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
        if self.leader and (ship.leader is None or (other.manned and other.leader is not None)):
            yield _("That needs a leader here, and none there.")

    def changes(self, view: Action) -> dict[str, Any]:
        return {"transfer": Transfer(self.target, self.crews, self.leader)}


@frozen
class Board(CrewOrder):
    word = "board"
    summary = N_(
        "Board an enemy, grappling it first if need be. The default is every crew. The fight goes on each turn."
    )
    example = "board phoenix didon 2 leader=yes"
    what = N_("board")

    target: str = argument(TARGET)
    crews: int | None = argument(number("CREWS", 1, 99), None)
    leader: bool = argument(YES, False, named=True)

    def faults(self, view: Action, ship: Ship) -> Iterator[str]:
        other = view.ships[self.target]
        yield from _apart(ship, other)
        yield from _too_many(ship, self.crews or 0)
        if other.side == ship.side or not other.manned:
            yield _('{name} needs no boarding: "transfer" sends crews to it.').format(name=other.name)
        if any(each.attacker == ship.id and each.defender != other.id for each in view.boardings):
            yield _('{name} is boarding another ship. "recall" ends that.').format(name=ship.name)
        if self.leader and ship.leader is None:
            yield _("{name} has no leader.").format(name=ship.name)

    def note(self, view: Action, ship: Ship) -> str:
        other = view.ships[self.target]
        own, theirs = (
            boarding.strength(ship, self.crews or ship.crews, self.leader),
            boarding.strength(other, other.crews, True),
        )
        odds = two_dice_odds(boarding.needs(view, own, theirs)) * (1 - two_dice_odds(boarding.needs(view, theirs, own)))
        words = _("{own} against up to {theirs}: it wins a stage {odds} of the time, and capture takes two (T56).")
        return words.format(own=own, theirs=theirs, odds=percent(odds))

    def changes(self, view: Action) -> dict[str, Any]:
        return {"board": self.target, "leader": self.leader, "withdraw": False}

    def act(self, sea: Sea, plan: Note) -> None:
        super().act(sea, plan)
        _post(sea, self.id, {Post.BOARDING: self.crews or sea[self.id].crews})


@frozen
class Recall(CrewOrder):
    word = "recall"
    summary = N_("Call the ship's boarders back.")
    what = N_("recall the boarders")
    tires = False

    def faults(self, view: Action, ship: Ship) -> Iterator[str]:
        if all(each.attacker != ship.id for each in view.boardings):
            yield _("{name} is boarding nobody.").format(name=ship.name)

    def changes(self, view: Action) -> dict[str, Any]:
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

    def _target(self, view: Action) -> str:
        return self.target or next(iter(view.joined(self.id)), WRECKAGE)

    def faults(self, view: Action, ship: Ship) -> Iterator[str]:
        target = self._target(view)
        yield from _too_many(ship, self.crews or 0)
        if not (crews.has_wreckage(ship) if target == WRECKAGE else target in view.joined(ship.id)):
            yield _("{name} has nothing of that kind to cut.").format(name=ship.name)
        elif crews.boarders_between(view, ship.id, target):
            yield _("There is no cutting free with boarders aboard (T62).")

    def changes(self, view: Action) -> dict[str, Any]:
        return {"cut": self._target(view)}

    def act(self, sea: Sea, plan: Note) -> None:
        super().act(sea, plan)
        _post(sea, self.id, {Post.CUTTING: self.crews or max(1, sea[self.id].at_post(Post.CUTTING))})


@frozen
class Belay(CrewOrder):
    word = "belay"
    summary = N_("Cancel the ship's orders of this phase. Its loads stay as chosen.")
    what = N_("belay")
    tires = False

    def act(self, sea: Sea, plan: Note) -> None:
        super().act(sea, plan)
        sea.change(self.id, orders=Orders())
        _post(sea, self.id, crews.idle_posts(sea.action, sea[self.id]))


@frozen
class Routine(CrewOrder):
    word = "routine"
    summary = N_(
        "Whether the ship fights fires, clears wreckage and mends its rudder without orders. At first it does."
    )
    tires = False

    keep: bool = argument(YES._replace(name="yes|no"))

    def act(self, sea: Sea, plan: Note) -> None:
        sea.change(self.id, routine=self.keep)
        what = N_("keep the routine") if self.keep else N_("rest unless ordered")
        sea.tell("ordered", only=sea[self.id].side, who=sea[self.id], what=what)


COMMANDS = (Assign, Load, Grapple, Board, Recall, Cut, Tow, SendCrews, Anchor, Weigh, Rudder, Routine, Belay)
