"""A map, and what is painted on it."""

from functools import cached_property

from attrs import evolve, field, frozen

from sw_console.games.d6.state.codes import NO_DICE, Code, Rating
from sw_console.games.d6.state.enums import Cover, Level, Light, Setting

WALL, DOOR = "#", "+"


@frozen
class Ground:
    """What a painted symbol means."""

    name: str
    terrain: Rating | None = None
    wall: bool = False
    obstacle: bool = False
    """A failed move has something to hit here."""
    soft: bool = False
    cover: Cover = Cover.NONE
    veil: Code = NO_DICE
    strength: Code | None = None
    concealment: int = 0
    height: float = 2.0
    becomes: str | None = None
    """A door's other symbol."""
    clear: bool = False
    """It is a wall that stops moves and blasts, but not sight or shots: a window."""


@frozen(slots=False, cache_hash=True)
class BattleMap:
    """A scene's map: its size, scale and light, and its rows of symbols with their legend."""

    setting: Setting
    width: int
    height: int
    square: float = 1.0
    square_metres: float = 50.0
    terrain: Rating = field(default=Rating(Level.VERY_EASY))
    open: bool = False
    light: Light = Light.GOOD
    fog: bool = False
    sight: int = 60
    rows: tuple[str, ...] = ()
    legend: dict[str, Ground] = field(factory=dict, hash=False)
    """It is compared but not hashed, so that a map can be the key of a cache."""
    picture: str = ""
    """The name of a stored picture, which is stretched over the whole map."""

    @cached_property
    def mapped(self) -> bool:
        """Return whether the scene has a map. One without has a board of no size."""
        return self.width > 0

    @cached_property
    def edged(self) -> bool:
        """Return whether figures cannot pass the edge, which is so only on a surface map (D1)."""
        return self.mapped and self.setting is Setting.SURFACE and not self.open

    @cached_property
    def metres_a_square(self) -> float:
        """Return the side of a square in metres. In space, `square` is in units."""
        return self.square_metres if self.setting is Setting.SPACE else self.square

    def symbol(self, x: int, y: int) -> str:
        """Return the symbol on a square, which is "." wherever nothing is painted."""
        rows = self.rows
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else "."

    def ground(self, x: int, y: int) -> Ground | None:
        """Return what is painted on a square, or None for plain ground."""
        return self.legend.get(self.symbol(x, y))

    @cached_property
    def symbols(self) -> frozenset[str]:
        """Return the symbols that are in the map's rows."""
        return frozenset("".join(self.rows))

    @cached_property
    def wall_symbols(self) -> frozenset[str]:
        """Return the legend's symbols that are walls."""
        return frozenset(symbol for symbol, ground in self.legend.items() if ground.wall)

    @cached_property
    def cover_symbols(self) -> frozenset[str]:
        """Return the legend's symbols that give cover."""
        return frozenset(symbol for symbol, ground in self.legend.items() if ground.cover is not Cover.NONE)

    @cached_property
    def veil_symbols(self) -> frozenset[str]:
        """Return the legend's symbols that veil what is behind them, as smoke does."""
        return frozenset(symbol for symbol, ground in self.legend.items() if ground.veil)

    @cached_property
    def symbols_by_terrain(self) -> dict[Rating, list[str]]:
        """Return the legend's symbols, and "." for plain ground, by their terrain."""
        terrains = {".": self.terrain} | {symbol: each.terrain or self.terrain for symbol, each in self.legend.items()}
        found: dict[Rating, list[str]] = {}
        for symbol, terrain in terrains.items():
            found.setdefault(terrain, []).append(symbol)
        return found

    @cached_property
    def painted(self) -> tuple[Ground, ...]:
        """Return the kinds of ground that are on the map."""
        return tuple(ground for symbol, ground in self.legend.items() if symbol in self.symbols)

    @cached_property
    def for_sight(self) -> "BattleMap":
        """Return the map as sight and shots meet it, on which a window is half cover and no wall."""
        windows = {symbol: each for symbol, each in self.legend.items() if each.clear and each.wall}
        covers = {symbol: evolve(each, wall=False, cover=Cover.HALF) for symbol, each in windows.items()}
        return evolve(self, legend=self.legend | covers) if covers else self

    @cached_property
    def walled(self) -> bool:
        """Return whether there is any wall on the map."""
        return any(ground.wall for ground in self.painted)
