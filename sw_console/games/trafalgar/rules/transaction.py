"""A battle while one command changes it, and the changes that several phases make to a ship."""

from typing import Any

from attrs import evolve

from sw_console.engine.referee import Referee
from sw_console.engine.transaction import Transaction
from sw_console.games.trafalgar.rules.geometry import distance
from sw_console.games.trafalgar.state.battle import Link, Orders, SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Flank, Post, Tie

_CALLED = (Post.TOPSIDE, Post.DEFENCE, Post.GUNS, Post.CUTTING, Post.PUMPS, Post.FIRES, Post.BOARDING)
"""The order in which crews are called to another post. The guns give way, so that one order does not undo another."""


def usual_posts(action: SeaBattle, ship: Ship, crews: int) -> dict[Post, int]:
    guns = min(crews, action.of_class(ship, "decks"))
    return {post: count for post, count in ((Post.GUNS, guns), (Post.TOPSIDE, crews - guns)) if count}


def reposted(action: SeaBattle, ship: Ship, crews: int, fixed: dict[Post, int]) -> dict[Post, int]:
    """With these posts manned as given. Spare crews go to the guns, and losses fall in the order of `Post`."""
    posts = {post: fixed.get(post, ship.at_post(post)) for post in Post}
    for post in (*(each for each in (_CALLED if fixed else Post) if each not in fixed), *fixed):
        posts[post] -= max(0, min(posts[post], sum(posts.values()) - crews))
    if Post.GUNS not in fixed:
        posts[Post.GUNS] = min(action.of_class(ship, "decks"), posts[Post.GUNS] + crews - sum(posts.values()))
    posts[Post.TOPSIDE] += crews - sum(posts.values())
    return {post: count for post, count in posts.items() if count}


def can_tire(action: SeaBattle, ship: Ship) -> bool:
    """T44: any number of tasks, up to the ship's limit."""
    return ship.fatigue < action.fatigue_limit(ship) and (action.options["tasks"] == "any" or not ship.tasks)


def fatigue_of(action: SeaBattle, crews: int) -> int:
    """T45: what a task costs, when so many crews do it."""
    return max(1, crews) if action.options["fatigue"] == "each-crew" else 1


class SeaTransaction(Transaction[SeaBattle]):
    def __init__(self, action: SeaBattle, referee: Referee) -> None:
        super().__init__(action, referee)
        self.tables = action.tables
        self.worked: set[tuple[str, Post]] = set()
        """The posts of each ship that have done their one job in this crew phase (T42)."""

    def __getitem__(self, id: str) -> Ship:
        return self.state.ships[id]

    def change(self, id: str, /, **changes: Any) -> None:
        self.set(ships={**self.state.ships, id: evolve(self[id], **changes)})

    def order(self, id: str, /, **changes: Any) -> None:
        self.change(id, orders=evolve(self[id].orders, **changes))

    def battery(self, id: str, flank: Flank, /, **changes: Any) -> None:
        batteries = self[id].batteries
        self.change(id, batteries={**batteries, flank: evolve(batteries[flank], **changes)})

    def tell(self, type: str, /, *, only: str | None = None, **values: Any) -> None:
        """With `only`, no other side hears."""
        named = {key: value.name if isinstance(value, Ship) else value for key, value in values.items()}
        self.referee.tell(type, None if only is None else (only,), **named)

    def tire(self, id: str, fatigue: int = 1) -> None:
        """T46: fatigue stops at the limit."""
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
        """A task for the crews at a post, if there are any."""
        if done := bool(self[id].at_post(post)) and self.task(id, what, self[id].at_post(post)):
            self.worked.add((id, post))
        return done

    def check(self, id: str, what: str, help: int, needs: int) -> bool:
        """One die, at or under. Only the ship's own side sees it, since the help would give its posts away."""
        die = self.roll(id)
        passed = die - help <= needs
        values = {"who": self[id], "what": what, "die": die, "modifier": -help or None, "needs": needs}
        self.tell("check-passed" if passed else "check-failed", only=self[id].side, **values)
        return passed

    def post(self, id: str, fixed: dict[Post, int]) -> None:
        self.change(id, posts=reposted(self.state, self[id], self[id].crews, fixed))

    def set_crews(self, id: str, crews: int) -> None:
        """T43: with no crew alive, the ship surrenders."""
        crews = max(0, crews)
        self.change(id, crews=crews, posts=reposted(self.state, self[id], crews, {}))
        if not crews and self[id].manned:
            self.meet(id, Fate.STRUCK)

    def hole(self, id: str, hull: int) -> None:
        """T23: zero hull sinks."""
        self.change(id, hull=max(0, self[id].hull - hull))
        if not self[id].hull and self[id].afloat:
            self.meet(id, Fate.SUNK)

    def join(self, a: str, b: str, kind: Tie) -> None:
        if (link := Link(min(a, b), max(a, b), kind)) not in self.state.links:
            self.set(links=(*self.state.links, link))

    def part(self, gone: list[Link]) -> None:
        """Whatever the links held together, a tow or a boarding, ends with them."""
        self.set(links=tuple(link for link in self.state.links if link not in gone))
        action = self.state
        self.set(boardings=tuple(each for each in action.boardings if each.defender in action.joined(each.attacker)))
        for ship in action.fleet:
            if ship.tows and ship.tows not in action.joined(ship.id):
                self.change(ship.id, tows=None)

    def part_the_distant(self) -> None:
        """After the GM has moved a ship that was held fast."""
        if gone := [link for link in self.state.links if distance(self[link.a].at, self[link.b].at) > 1]:
            self.part(gone)

    def leave_the_line(self, id: str) -> None:
        for ship in self.state.fleet:
            if ship.follows == id:
                self.change(ship.id, follows=self[id].follows)
            if ship.tows == id:
                self.change(ship.id, tows=None)
        self.change(id, follows=None, tows=None, orders=Orders())
        self.set(boardings=tuple(each for each in self.state.boardings if id not in (each.attacker, each.defender)))

    def meet(self, id: str, fate: Fate) -> None:
        """A ship strikes, sinks or withdraws."""
        self.leave_the_line(id)
        self.change(id, fate=fate)
        if not self[id].afloat:
            self.change(id, fires=())
            self.part(self.state.links_of(id))
        self.tell(fate.value, who=self[id])
