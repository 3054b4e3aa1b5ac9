"""The game as the editor sees it."""

from sw_console.core.drafting import Drafting
from sw_console.games.trafalgar.state import Action


class ActionDrafting(Drafting[Action]):
    pass
