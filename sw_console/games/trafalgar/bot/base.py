"""What the bots of every level share: which ships are theirs, and the order of a turn."""

from abc import abstractmethod
from collections.abc import Iterator

from sw_console.engine.bot import Bot
from sw_console.games.trafalgar.bot.reasons import reason_for
from sw_console.games.trafalgar.bot.seamanship import more_sail
from sw_console.games.trafalgar.rules import gunnery, sailing
from sw_console.games.trafalgar.rules.helm import format_helm
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.divisions import commanded
from sw_console.games.trafalgar.state.enums import Stage


class SeaBot(Bot[SeaBattle]):
    @abstractmethod
    def leaves_line(self, battle: SeaBattle, ship: Ship) -> bool:
        """Return whether a ship that is in line should now choose its own place."""

    @abstractmethod
    def helm(self, battle: SeaBattle, ship: Ship, luck: int) -> str | None:
        """Return the helm that a ship steers, or None if it has no move."""

    @abstractmethod
    def crew_orders(self, battle: SeaBattle, ship: Ship) -> Iterator[str]:
        """Yield the crew orders that the ship wants and has not been given yet."""

    def aim_of(self, battle: SeaBattle, ship: Ship) -> str:
        """Return a sentence on what a ship is trying to do as it moves, or "" if it only seeks a shot."""
        return ""

    def _sail(self, battle: SeaBattle, own: list[Ship], luck: int) -> str | None:
        """Return the next command of the movement phase: make sail, and then move each leader and each lone ship."""
        waiting = [ship for ship in own if sailing.can_move(battle, ship)]
        if order := more_sail(own, waiting):
            return order
        ids = {ship.id for ship in waiting}
        for ship in sorted(waiting, key=lambda each: each.follows in ids):
            for each in (ship, *sailing.line_behind(battle, ship.id)):
                if each.follows and each.id in ids and self.leaves_line(battle, each):
                    return f"follow {each.id} none"
            if (helm := self.helm(battle, ship, luck)) is not None:
                return f"move {ship.id} {format_helm(helm)}"
        return None

    def next_order(self, battle: SeaBattle, own: list[Ship], luck: int) -> str | None:
        """Return the next command of this phase for these ships, or None if they have no more. "all" is just them."""
        if battle.phase is Stage.FIRE and any(gunnery.broadsides(battle, ship) for ship in own):
            return "fire all"
        if battle.phase is Stage.MOVE:
            return self._sail(battle, own, luck)
        if battle.phase is Stage.CREW:
            return next((line for ship in own for line in self.crew_orders(battle, ship)), None)
        return None

    def decide(self, view: SeaBattle, luck: int) -> str:
        """Return the next command for the seat's ships on the acting side, less those with standing orders."""
        own = [ship for ship in commanded(view, view.seats, view.acting) if not ship.standing]
        return self.next_order(view, own, luck) or "next"

    def reason(self, view: SeaBattle, luck: int) -> str:
        word, *rest = self.decide(view, luck).split()
        aim = self.aim_of(view, view.ships[rest[0]]) if word == "move" else ""
        return f"{aim} {reason_for(view, word, rest)}".strip()
