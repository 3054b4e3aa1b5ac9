"""The crew phase's orders for a ship's own work: posts, shot, the anchor and the rudder."""

import re
from collections.abc import Iterator
from typing import Any, Self

from attrs import evolve, frozen

from sw_console.engine.command import Context, Objection
from sw_console.engine.parsing.amounts import new_amount, plain_signs
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.grammar import Argument, argument, choice
from sw_console.games.trafalgar.commands.base import ALL, SHIP_OR_ALL
from sw_console.games.trafalgar.commands.crew_order import YES, CrewOrder, Note, chance, decks_note, post, post_faults
from sw_console.games.trafalgar.rules import crews
from sw_console.games.trafalgar.rules.transaction import SeaTransaction
from sw_console.games.trafalgar.state.battle import Orders, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Flank, Post, Shot
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import N_

_MOST_CREWS = 99


def _posts(text: str, context: object) -> tuple[tuple[Post, str], ...]:
    """Return each post that is named, with its number as it was typed."""
    words = re.sub(r"([+-]) +", r"\1", re.sub("[,:=]", " ", plain_signs(text))).split()
    if not words or len(words) % 2:
        raise ValueError(_("Give each post and its crews, as in: fires 2 guns 1"))
    return tuple({one_of(word, Post): count for word, count in zip(words[::2], words[1::2], strict=True)}.items())


@frozen
class Assign(CrewOrder):
    word = "assign"
    summary = N_("Post crews, until further orders. Spare ones are called first, and an empty gun deck costs a die.")
    example = "assign victory fires 2"
    tires = False

    typed: tuple[tuple[Post, str], ...] = argument(
        Argument("POST N…", _posts, lambda context, earlier: Post, rest=True)
    )
    posts: tuple[tuple[Post, int], ...] = ()

    def resolved(self, context: Context) -> Self:
        ship: Ship = context.view.ships[self.id]
        posts = tuple((post, new_amount(text, ship.at_post(post), 0, _MOST_CREWS)) for post, text in self.typed)
        return evolve(self, posts=posts)

    def faults(self, view: SeaBattle, ship: Ship) -> Iterator[str]:
        yield from post_faults(view, ship, dict(self.posts))
        if dict(self.posts).get(Post.GUNS, 0) > (decks := view.of_class(ship, "decks")):
            yield _("The guns take a crew for each deck, and {name} has {decks} (T41).").format(
                name=ship.name, decks=decks
            )

    def note(self, view: SeaBattle, ship: Ship) -> str:
        return decks_note(view, ship, dict(self.posts))

    def act(self, tx: SeaTransaction, plan: Note) -> None:
        post(tx, self.id, dict(self.posts))


@frozen
class Load(CrewOrder):
    word = "load"
    summary = N_(
        'Choose the shot that a side is loaded and reloaded with. One side a turn is free. "empty" stops reloading it.'
    )
    example = "load victory port chain, or load all both double"
    tires = False

    id: str = argument(SHIP_OR_ALL)
    flank: str = argument(choice("port|starboard|both", (*Flank, N_("both"))))
    shot: Shot = argument(choice("SHOT", Shot)._replace(rest=True))

    @property
    def flanks(self) -> list[Flank]:
        return [flank for flank in Flank if self.flank in (flank, "both")]

    def faults(self, view: SeaBattle, ship: Ship) -> Iterator[str]:
        if ship.fate is not Fate.FIGHTING:
            yield _("{name} does not fire: {fate} (T22).").format(name=ship.name, fate=_(ship.fate))
        if self.shot is Shot.HOT and ship.leader is None:
            yield _("Only a ship with a leader can load hot shot (T65).")

    def note(self, view: SeaBattle, ship: Ship) -> str:
        until = max(ship.batteries[flank].hot_until for flank in self.flanks)
        if self.shot is not Shot.HOT and view.turn < until:
            return _("After hot shot, those guns stay silent and take other shot in turn {turn} (T64).").format(
                turn=until
            )
        notes = {
            Shot.ROUND: _("The usual shot, and the one that carries furthest."),
            Shot.HOT: _("It starts fires in the target; but unless the loading roll succeeds, one starts here (T65)."),
            Shot.DOUBLE: _("Double damage at point-blank range. It takes two crew phases to load (T68)."),
            Shot.CHAIN: _("Each critical fells a mast. It carries to medium range (T70, T71)."),
            Shot.GRAPE: _("The first critical kills a crew. Point-blank range only (T71)."),
        }
        return notes.get(self.shot, "")

    def _able(self, view: SeaBattle) -> list[Ship]:
        return [ship for ship in self.ships(view) if self.id != ALL or not any(self.faults(view, ship))]

    def plan(self, view: SeaBattle) -> Note:
        if self.id != ALL:
            return CrewOrder.plan(self, view)
        if able := self._able(view):
            return Note(
                self.note(view, min(able, key=lambda ship: max(it.hot_until for it in ship.batteries.values())))
            )
        return Note("", objections=(Objection(_("No ship can load that shot.")),))

    def act(self, tx: SeaTransaction, plan: Note) -> None:
        ships = self._able(tx.seated)
        for flank in self.flanks if ships else ():
            for ship in ships:
                battery = ship.batteries[flank]
                tx.change_battery(ship.id, flank, wanted=self.shot, work=battery.work * (battery.wanted is self.shot))
            side, values = ships[0].side, {"flank": flank, "shot": self.shot}
            if self.id == ALL:
                tx.tell("fleet-will-load", only=side, side=side, **values)
            else:
                tx.tell("will-load", only=side, who=ships[0], **values)


@frozen
class Anchor(CrewOrder):
    word = "anchor"
    summary = N_("Drop anchor, for one fatigue. The ship must have advanced one square at most.")
    what = N_("anchor")

    def faults(self, view: SeaBattle, ship: Ship) -> Iterator[str]:
        if ship.anchored:
            yield _("{name} is at anchor already.").format(name=ship.name)
        elif ship.advanced > (most := view.tables["sailing"]["anchor_after"]):
            message = _("{name} advanced {squares} this turn, and can anchor only after {most} at most (T32).")
            yield message.format(name=ship.name, squares=ship.advanced, most=most)

    def changes(self, view: SeaBattle) -> dict[str, Any]:
        return {"anchor": True}


@frozen
class Weigh(CrewOrder):
    word = "weigh"
    summary = N_("Weigh anchor, for one fatigue.")
    what = N_("weigh anchor")

    def faults(self, view: SeaBattle, ship: Ship) -> Iterator[str]:
        if not ship.anchored:
            yield _("{name} is not at anchor.").format(name=ship.name)

    def changes(self, view: SeaBattle) -> dict[str, Any]:
        return {"anchor": False}


@frozen
class Rudder(CrewOrder):
    word = "rudder"
    summary = N_("Try to mend the rudder, for one fatigue. A ship that keeps its routine does so without this order.")
    what = N_("mend the rudder")

    def faults(self, view: SeaBattle, ship: Ship) -> Iterator[str]:
        if ship.rudder:
            yield _("{name}'s rudder is sound.").format(name=ship.name)

    def note(self, view: SeaBattle, ship: Ship) -> str:
        return _("One fatigue. It succeeds {odds} of the time.").format(odds=chance(view.tables["check"]["rudder"]))

    def changes(self, view: SeaBattle) -> dict[str, Any]:
        return {"rudder": True}


@frozen
class Belay(CrewOrder):
    word = "belay"
    summary = N_("Cancel the ship's orders of this phase. Its loads stay as chosen.")
    what = N_("belay")
    tires = False

    def act(self, tx: SeaTransaction, plan: Note) -> None:
        super().act(tx, plan)
        tx.change(self.id, orders=Orders())
        post(tx, self.id, crews.idle_posts(tx.state, tx[self.id]))


@frozen
class Routine(CrewOrder):
    word = "routine"
    summary = N_(
        "Whether the ship fights fires, clears wreckage and mends its rudder without orders. At first it does."
    )
    tires = False

    keep: bool = argument(YES._replace(name="yes|no"))

    def act(self, tx: SeaTransaction, plan: Note) -> None:
        tx.change(self.id, routine=self.keep)
        what = N_("keep the routine") if self.keep else N_("rest unless ordered")
        tx.tell("ordered", only=tx[self.id].side, who=tx[self.id], what=what)


COMMANDS = (Assign, Load, Anchor, Weigh, Rudder, Routine, Belay)
