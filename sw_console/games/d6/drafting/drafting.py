"""The game as the editor sees it."""

from sw_console.core.drafting import Drafting
from sw_console.games.d6.state import Battle


class BattleDrafting(Drafting[Battle]):
    pass
