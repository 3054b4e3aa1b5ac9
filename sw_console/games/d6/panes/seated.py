"""The part of the desk that depends on who sits at it: whom they command, and where the map looks."""

from heapq import nsmallest
from itertools import repeat
from math import dist

from sw_console.core.event import GM
from sw_console.core.grid import Square
from sw_console.core.seat import Role
from sw_console.games.d6.panes.picture import Scenery
from sw_console.games.d6.state import Battle, Figure
from sw_console.ui.mapdesk import MapDesk

_FRAMED = 12


class SeatedDesk(MapDesk):
    battle: Battle
    scenery: Scenery
    _role = Role(GM)

    def _near(self, at: Square) -> list[Square]:
        places = [each for each, _cell in self.scenery.landmarks]
        return [each for _away, each in nsmallest(_FRAMED, zip(map(dist, places, repeat(at)), places, strict=True))]

    def _stirred(self) -> list[Square]:
        return [self.battle.carrier(each).at for each in self.scenery.stirred[:_FRAMED]]

    def _look_at(self, figure: Figure, *, always: bool = False) -> None:
        self.map.put_cursor(at := self.battle.carrier(figure).at)
        self.map.frame([*self._near(at), *self._stirred()], always=always)

    def _follow(self, acting: Figure | None) -> None:
        """While the seat only watches, the map shows what has just happened, and then whoever is next."""
        battle, pause = self.battle, self.shell.context.campaign.pause
        asked = battle.figures.get(pause.question.seat) if pause else None
        places = [*self._stirred(), *(battle.carrier(each).at for each in (asked, acting) if each)]
        if places and battle.board.mapped:
            own = [battle.carrier(self.own_figure).at] if self.own_figure else []
            self.map.put_cursor(places[0])
            self.map.frame([*places, *own, *self._near(places[0])])
            self.map.fit([] if self._role.parts else places)

    @property
    def is_gm(self) -> bool:
        return self._role.seat == GM

    def commands(self, id: str) -> bool:
        return self._role.commands(self.shell.context.game, self.battle, id)

    @property
    def decides(self) -> bool:
        return self.commands(self.battle.turn or GM)

    @property
    def own_figure(self) -> Figure | None:
        """A player's own, or the first of their side."""
        parts = () if self.is_gm else self._role.parts
        own = (each for part in parts for each in self.battle.everyone if part in (each.id, each.side))
        return next(own, None)
