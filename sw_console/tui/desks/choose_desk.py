"""Chooses what draws a game in the terminal."""

from typing import Any

from sw_console.engine.game import Game
from sw_console.present.board.boards import BoardPresenter
from sw_console.present.map.map_presenter import MapPresenter
from sw_console.present.presenter import Presenter
from sw_console.tui.desks.desk import Desk
from sw_console.tui.desks.map_desk import MapDesk
from sw_console.tui.desks.presenter_desk import PresenterDesk, PresenterShell


def make_desk(console: PresenterShell, game: Game[Any]) -> Desk:
    """Return the game's own widgets if it has any, or else the desk that suits its presenter."""
    if own := game.desk():
        desk: Desk = own(console)
        return desk
    presenter: type[Presenter] = game.presenter() or Presenter
    if issubclass(presenter, MapPresenter):
        return MapDesk(console, presenter)
    if issubclass(presenter, BoardPresenter):
        from sw_console.tui.desks.board_desk import BoardDesk  # a game on a map starts sooner without it

        return BoardDesk(console, presenter)
    return PresenterDesk(console, presenter)
