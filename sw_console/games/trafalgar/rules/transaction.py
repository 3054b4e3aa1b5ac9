"""A battle while one command changes it, and the changes that several phases make to a ship."""

from typing import Any

from attrs import evolve

from sw_console.engine.referee import Referee
from sw_console.engine.transaction import Transaction
from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.state.battle import Link, Orders, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Flank, LinkKind, Post

_CALLED = (Post.TOPSIDE, Post.DEFENCE, Post.GUNS, Post.CUTTING, Post.PUMPS, Post.FIRES, Post.BOARDING)
"""The order in which crews are called to another post. The guns give way, so that one order does not undo another."""


def usual_posts(battle: SeaBattle, ship: Ship, crews: int) -> dict[Post, int]:
    """Return the posts with a crew on each gun deck, and the rest topside."""
    guns = min(crews, battle.of_class(ship, "decks"))
    return {post: count for post, count in ((Post.GUNS, guns), (Post.TOPSIDE, crews - guns)) if count}


def reposted(battle: SeaBattle, ship: Ship, crews: int, fixed: dict[Post, int]) -> dict[Post, int]:
    """Return the posts with the `fixed` ones as given. Spare crews go to the guns; losses fall in `Post`'s order."""
    posts = {post: fixed.get(post, ship.at_post(post)) for post in Post}
    for post in (*(each for each in (_CALLED if fixed else Post) if each not in fixed), *fixed):
        posts[post] -= max(0, min(posts[post], sum(posts.values()) - crews))
    if Post.GUNS not in fixed:
        posts[Post.GUNS] = min(battle.of_class(ship, "decks"), posts[Post.GUNS] + crews - sum(posts.values()))
    posts[Post.TOPSIDE] += crews - sum(posts.values())
    return {post: count for post, count in posts.items() if count}


def can_tire(battle: SeaBattle, ship: Ship) -> bool:
    """Return whether the ship can do another tiring task (T44)."""
    return ship.fatigue < battle.fatigue_limit(ship) and (battle.options["tasks"] == "any" or not ship.tasks)


def fatigue_of(battle: SeaBattle, crews: int) -> int:
    """Return what a task costs when so many crews do it (T45)."""
    return max(1, crews) if battle.options["fatigue"] == "each-crew" else 1


class SeaTransaction(Transaction[SeaBattle]):
    def __init__(self, battle: SeaBattle, referee: Referee) -> None:
        super().__init__(battle, referee)
        self.tables = battle.tables
        self.captains = referee.captains
        self.worked: set[tuple[str, Post]] = set()
        """The posts of each ship that have done their one job in this crew phase (T42)."""

    def __getitem__(self, id: str) -> Ship:
        return self.state.ships[id]

    @property
    def seated(self) -> SeaBattle:
        """Return the battle with the giver's captains in it, so that "all" means what it meant in the plan."""
        return evolve(self.state, captains=self.captains)

    def change(self, id: str, /, **changes: Any) -> None:
        self.set(ships={**self.state.ships, id: evolve(self[id], **changes)})

    def change_orders(self, id: str, /, **changes: Any) -> None:
        self.change(id, orders=evolve(self[id].orders, **changes))

    def change_battery(self, id: str, flank: Flank, /, **changes: Any) -> None:
        batteries = self[id].batteries
        self.change(id, batteries={**batteries, flank: evolve(batteries[flank], **changes)})

    def tell(self, type: str, /, *, only: str | None = None, **values: Any) -> None:
        """Log an event, with each ship as its name. With `only`, no other side hears."""
        named = {
            key: self.state.names.get(value.id, value.name) if isinstance(value, Ship) else value
            for key, value in values.items()
        }
        self.referee.tell(type, None if only is None else (only,), **named)

    def tire(self, id: str, fatigue: int = 1) -> None:
        """Add fatigue, up to the ship's limit (T46)."""
        ship = self[id]
        self.change(id, fatigue=min(self.state.fatigue_limit(ship), ship.fatigue + fatigue), tired=True)

    def task(self, id: str, what: str, crews: int = 1) -> bool:
        """Pay for a task, if the ship can (T45)."""
        if not can_tire(self.state, self[id]):
            self.tell("exhausted", only=self[id].side, who=self[id], what=what)
            return False
        self.tire(id, fatigue_of(self.state, crews))
        self.change(id, tasks=self[id].tasks + 1)
        return True

    def work(self, id: str, what: str, post: Post) -> bool:
        """Pay for a task by the crews at a post. Return False if there are none, or they are too tired."""
        if done := bool(self[id].at_post(post)) and self.task(id, what, self[id].at_post(post)):
            self.worked.add((id, post))
        return done

    def check(self, id: str, what: str, help: int, needs: int) -> bool:
        """Roll one die, to pass at or under. Only its own side sees it, as the help gives its posts away."""
        die = self.roll(id)
        passed = die - help <= needs
        values = {"who": self[id], "what": what, "die": die, "modifier": -help or None, "needs": needs}
        self.tell("check-passed" if passed else "check-failed", only=self[id].side, **values)
        return passed

    def post(self, id: str, fixed: dict[Post, int]) -> None:
        self.change(id, posts=reposted(self.state, self[id], self[id].crews, fixed))

    def set_crews(self, id: str, crews: int) -> None:
        """Change how many crews are alive. With none, the ship strikes (T43)."""
        crews = max(0, crews)
        self.change(id, crews=crews, posts=reposted(self.state, self[id], crews, {}))
        if not crews and self[id].manned:
            self.set_fate(id, Fate.STRUCK)

    def damage_hull(self, id: str, hull: int) -> None:
        """Take hull points from a ship. At 0 it sinks (T23)."""
        self.change(id, hull=max(0, self[id].hull - hull))
        if not self[id].hull and self[id].afloat:
            self.set_fate(id, Fate.SUNK)

    def link(self, a: str, b: str, kind: LinkKind) -> None:
        if (link := Link(min(a, b), max(a, b), kind)) not in self.state.links:
            self.set(links=(*self.state.links, link))

    def unlink(self, gone: list[Link]) -> None:
        """Remove links, and end any tow or boarding that they held together."""
        self.set(links=tuple(link for link in self.state.links if link not in gone))
        battle = self.state
        self.set(boardings=tuple(each for each in battle.boardings if each.defender in battle.joined(each.attacker)))
        for ship in battle.fleet:
            if ship.tows and ship.tows not in battle.joined(ship.id):
                self.change(ship.id, tows=None)

    def unlink_distant(self) -> None:
        """Remove the links between ships that no longer touch, as after the GM moves one."""
        if gone := [link for link in self.state.links if distance(self[link.a].at, self[link.b].at) > 1]:
            self.unlink(gone)

    def leave_the_line(self, id: str) -> None:
        """Close the line up behind a ship, and end its tows, orders and boardings."""
        for ship in self.state.fleet:
            if ship.follows == id:
                self.change(ship.id, follows=self[id].follows)
            if ship.tows == id:
                self.change(ship.id, tows=None)
        self.change(id, follows=None, division=None, standing=None, tows=None, orders=Orders())
        self.set(boardings=tuple(each for each in self.state.boardings if id not in (each.attacker, each.defender)))

    def remove(self, id: str) -> None:
        """Take a ship out of the battle, with its links, the damage that waits for it, and the orders that name it."""

        def without_it(ship: Ship) -> Ship:
            given = ship.orders
            concerns = (given.tow, given.board, given.cut, given.transfer and given.transfer.to, *given.grapple)
            return evolve(ship, orders=Orders()) if id in concerns else ship

        self.leave_the_line(id)
        self.unlink(self.state.links_of(id))
        kept = {each.id: without_it(each) for each in self.state.fleet if each.id != id}
        self.set(ships=kept, roster=tuple(kept), held=tuple(each for each in self.state.held if each.target != id))

    def set_fate(self, id: str, fate: Fate) -> None:
        """Have a ship strike, sink or withdraw."""
        self.leave_the_line(id)
        self.change(id, fate=fate)
        if not self[id].afloat:
            self.change(id, fires=())
            self.unlink(self.state.links_of(id))
        self.tell(fate.value, who=self[id])
