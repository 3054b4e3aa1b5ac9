"""The book's planet generator (pp458-469), from the tables in `data/galaxy/planets.toml`."""

from collections import Counter, defaultdict
from typing import Any

from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.house_rules import read_data, threshold_lookup
from sw_console.engine.parsing.names import name_key
from sw_console.engine.referee import Referee
from sw_console.games.d6.compendium.atlas import Atlas
from sw_console.games.d6.compendium.systems import System
from sw_console.games.d6.state.galaxy_tables import FOLDER
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean

ROLLER = "planet"
"""Whose dice these are, so that making a planet changes nobody else's rolls."""
_MOST_TRIES = 20


def _tables() -> dict[str, Any]:
    return read_data(FOLDER / "planets.toml")


def roll_total(referee: Referee, roller: str, dice: int) -> int:
    """Return the sum of some plain dice, or the total that real dice gave."""
    given = referee.given_total(roller)
    return sum(referee.die(roller) for _die in range(dice)) if given is None else given


class _Rolls:
    """The rolls for one planet, where each result can modify or rule out later ones."""

    def __init__(self, referee: Referee, with_modifiers: bool) -> None:
        self._referee, self._with_modifiers = referee, with_modifiers
        self._modifiers: Counter[str] = Counter()
        self._ruled_out: dict[str, set[str]] = defaultdict(set)

    def die(self, most: int = 6) -> int:
        """Return a die's face, rolling again while it is over `most`."""
        while (face := max(1, roll_total(self._referee, ROLLER, 1))) > most:
            continue
        return face

    def on(self, topic: str) -> tuple[str, dict[str, Any]]:
        """Return the key and the row of a roll on one table. A result that is ruled out is rolled again (p457)."""
        dice, results = _tables()[topic]["dice"], _tables()[topic]["results"]
        thresholds = {key: row["roll"] for key, row in results.items()}
        allowed = [key for key in results if key not in self._ruled_out[topic]]
        key = allowed[0]
        for _try in range(_MOST_TRIES if len(allowed) > 1 else 0):
            total = self.die() * 10 + self.die() if dice == "d66" else roll_total(self._referee, ROLLER, dice)
            rolled = threshold_lookup(thresholds, total + self._modifiers[topic]) or next(iter(results))
            if rolled in allowed:
                key = rolled
                break
        row = results[key]
        if self._with_modifiers:
            self._modifiers.update(row.get("modifies", {}))
        for later, keys in row.get("never", {}).items():
            self._ruled_out[later].update(keys)
        return self.on(row["then"]) if "then" in row else (key, row)

    def climate(self) -> dict[str, Any]:
        """Return the fields that only a natural world rolls for (pp462-468)."""
        fields: dict[str, Any] = {"terrain": (self.on("terrain")[0],)}
        for topic in ("temperature", "gravity", "atmosphere", "hydrosphere"):
            fields[topic] = self.on(topic)[0]
        day, year = self.on("day")[1], _tables()["year"]
        fields["day_hours"] = roll_total(self._referee, ROLLER, day["dice"]) + day["plus"]
        fields["year_days"] = self.die() * year["days_a_pip"] + year["days"][self.die() - 1]
        return fields

    def population(self) -> int:
        """Return a population, to two significant figures (p468)."""
        table = _tables()["population"]
        zeros = self.on("population")[1]["zeros"] + table["more_zeros"][self.die() - 1]
        two_figures = self._figure() * 10 + self._figure()
        return int(min(two_figures * 10**zeros // 10, table["most"]))

    def _figure(self) -> int:
        """Return a figure from 1 to 5 or from 6 to 9, as a first die decides."""
        return self.die(most=5) if self.die() <= 3 else 5 + self.die(most=4)


def _invented_name(referee: Referee, atlas: Atlas) -> str:
    """Return a name that no system has."""
    while True:
        name = "".join(each[referee.pick(ROLLER, len(each))] for each in _tables()["syllables"].values())
        if not atlas.answering(name):
            return name


def new_planet(
    referee: Referee, atlas: Atlas, name: str | None = None, near: System | None = None, with_modifiers: bool = True
) -> System:
    """Return a world that is rolled in the book's order, in the square and region of `near`.

    With no name, it invents one. With the name of a system in the atlas, the world has that system's key and
    place, so that it fills in one of which nothing is known. `with_modifiers` applies the book's optional ones.
    Raise a Refusal, before any roll, for a name that is no name or that two systems have.
    """
    name = clean(name).strip() if name else _invented_name(referee, atlas)
    if not any(map(str.isalnum, name)):
        raise Refusal(Kind.ILLEGAL, _("A system's name needs a letter or a digit."))
    existing = atlas.look_up(name) if atlas.answering(name) else None
    place = existing or near
    rolls = _Rolls(referee, with_modifiers)
    function, economy = rolls.on("function")
    government = rolls.on("government")[0]
    body, row = rolls.on("body")
    climate = _tables()["regulated"] | {"terrain": (row["regulated"],)} if "regulated" in row else rolls.climate()
    return System(
        key=existing.key if existing else name_key(name),
        name=existing.name if existing else name,
        aliases=existing.aliases if existing else (),
        within=existing.within if existing else None,
        secret=existing.secret if existing else False,
        grid=place.grid if place else None,
        region=place.region if place else None,
        function=function,
        government=government,
        body=body,
        port=rolls.on("port")[0],
        population=rolls.population(),
        technology=rolls.on("technology")[0],
        exports=economy.get("exports", ()),
        imports=economy.get("imports", ()),
        **climate,
    )
