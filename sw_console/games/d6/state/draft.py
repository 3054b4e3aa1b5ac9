"""A character who is still being made."""

from attrs import field, frozen

from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import Attribute

CUSTOM = "custom"
"""In place of an archetype, a character of the player's own design."""
MOST_DRAFTS = 40


@frozen
class Draft:
    """A player's choices so far. `rules.creation.Build` works out what follows from them."""

    id: str
    player: str
    """The seat that makes it. If that is its own id, the draft is a seat, which a newcomer can join."""
    archetype: str = ""
    """The key of an archetype or a stock droid, or `custom`. It is empty until one is chosen."""
    species: str = "human"
    name: str = ""
    description: str = ""
    attributes: dict[Attribute, Code] = field(factory=dict)
    gains: dict[str, Code] = field(factory=dict)
    """How far each skill is above its attribute, or a specialization above its skill, so that they rise together.

    Advanced skills and Force skills count from 0D.
    """
    attachments: dict[str, Code] = field(factory=dict)
    """A droid's built-in bonuses, by skill."""
    force_sensitive: bool = False
    powers: tuple[str, ...] = ()
    purchases: dict[str, int] = field(factory=dict)
    """How many of each item are bought, by key."""
    picks: tuple[str, ...] = ()
    """The keys of the items that were chosen where the archetype leaves a choice."""
    # Each of these four is None where the archetype's or the species' stands.
    move: int | None = None
    credits: int | None = None
    debt: int | None = None
    ship: str | None = None
    """A craft's key, or "" for no ship."""
    ship_name: str = ""
    overruled: dict[str, int] = field(factory=dict)
    """How far the GM has let each limit be passed."""
    withheld: bool = False
    """Set only in the view of another player, who gets its id and name but none of its choices."""

    @property
    def shown_name(self) -> str:
        """Return its name, or until it has one, its id with capitals."""
        return self.name or self.id.replace("-", " ").title()
