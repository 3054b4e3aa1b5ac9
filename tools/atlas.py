"""Make the atlas's two data files from the lists of Segrimsjinn/SW-WEG-D6-Toolkit: `python -m tools.atlas FOLDER`.

FOLDER has `systems.csv` (name, grid, region) and `planets.csv`. Their free text becomes the words of
`data/galaxy/words.toml`, and whatever fits none is left unknown. Where they disagree, `systems.csv` wins.
"""

import csv
import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.compendium.atlas_words import FOLDER, words_of

# Each table gives a word and the pattern of the free text that means it.
PORTS = {
    "imperial": r"imperial(?![ -](?:only|ships|military|garrison|prison|marker|detention))",
    "stellar": "stellar",
    "standard": "standard",
    "limited": "limited",
    "landing-field": "landing field",
    "none": "^none",
}
ATMOSPHERES = {
    "type-i": r"^type i\b|life support|artificially",
    "type-ii": r"^type ii\b",
    "type-iii": r"^type iii\b",
    "type-iv": r"^type iv\b|^lethal",
    "none": "^none",
}
GRAVITIES = {
    "zero": "^(zero|none|minimal)",
    "light": r"^(very light|light|low|slightly l|\d\d%)",
    "heavy": r"^(heavy|[12]\.\d+ standard)",
    "standard": "^(standard|artificial)",
}
TECHNOLOGIES = {
    "space": "^(hyper|lesser )?space|^imperial standard|^old republic",
    "information": "^information",
    "atomic": "^atomic",
    "industrial": "^industrial",
    "feudal": "^feudal|^pre-industrial",
    "stone": "^(stone|primitive|bone|none)",
}
TERRAINS = {
    "barren": r"barren|wasteland|airless|\brock|badland",
    "cave": "cave|tunnel|subterranean",
    "crater": "crater",
    "desert": "desert|dune",
    "forest": "forest|wood",
    "glacier": r"glaci|\bice\b|frozen|tundra",
    "jungle": "jungle",
    "mountain": "mountain|hill",
    "ocean": r"ocean|\bseas?\b|island|reef",
    "plain": "plain|grass|savann|farmland|scrub|steppe",
    "plateau": "plateau|mesa|canyon",
    "urban": "urban|city|cities|industrial",
    "wetlands": "wetland|swamp|marsh|mudflat|bog",
    "volcanic": "volcan|lava",
    "asteroids": "asteroid",
    "station": "station|platform|artificial",
    "gas": r"\bgas",
}
GOODS = {
    "food": r"food|fish|grain|meat|fruit|beans|roots|cuisine|agricultur\w+ (prod|goods)|candy|nectar|fungus|consumables"
    r"|^supplies|all supplies|zinsian|namana",
    "water": r"water(?! tabacc)|^ice$",
    "ore": r"\bores?\b|mineral|raw material|raw and|natural resources|salt|lommite|asteroid mat|marble|sandstone|clay",
    "metals": "metal|alloy|tungsten|copper|chromium|ardanium|durelium|quadrillium|hfredium|ytterbium|corintium",
    "gems": r"gem|crystals|rubies|precious stones",
    "fuel": r"fuel|\bgas|energy sources|radioactive|hyperbaride",
    "chemicals": "chemical|fertilizer|biomolecules|biotech|explosive|poison",
    "timber": r"lumber|timber|\bwood|(building|construction) materials",
    "medicine": r"medicin|medical(?! services| facilities)|pharma|bacta|drugs|prosthetic",
    "spice": r"spice\b(?! wine)|spices|ryll\b",
    "textiles": "textile|cloth|fabric|leather|skins|hides",
    "animals": "animals|wild game",
    "art": r"\bart\b|artifacts|holos|souvenirs",
    "luxuries": "luxury|liquor|alcohol|wine|intoxicant|tabacc",
    "low-tech": r"\blow\b.*tech|^low$|tools|trade goods|all levels|household|consumer goods|basic mech",
    "mid-tech": r"\b(mid|medium)\b.*tech|^mid$|low to high|all levels|^technology|manufactured|machine|equipment|"
    "vehicles|(finished|industrial|processed) goods|(mechanical|spare|repair) parts|cloud cars|breath masks",
    "high-tech": r"\bhigh\b.*tech|^high$|all levels|^technology|(new|covert|shielding|mining) technology|electronic|"
    r"droid|computer|cybernetic|ships\b(?! serv)|ship (part|comp|drive)|starfighter|hyperdrive|repulsorlift|"
    "communication devices",
    "weapons": "weapon|munition|military (hardware|supplies)|walkers",
    "contraband": "contraband|stolen|smuggled|illegal (merch|spice)|black.market|plunder|forged",
    "services": "services|touris|entertain|gambling|mercenaries|research|information|training|labor|workers|repairs",
}
EVERYTHING = ("food", "metals", "medicine", "low-tech", "mid-tech", "high-tech")
"""What a world is taken to mean by "all" or "everything"."""
SYSTEM_OF = {
    "Kuat Passenger Port": "Kuat",
    "Kuat Freight Port": "Kuat",
    "Gelgelar Free Port": "Gelgelar",
    "Kala'uun": "Ryloth",
    "Wayfar": "Tatooine",
    "Roche Asteroid Field": "Roche",
    "Shesharile 5 & 6": "Shesharile",
    "Nwarcol Point": "Nwarcol",
    "Alien Construct (Kathol Rift Waystation)": "Alien Construct (Kathol Rift)",
}
"""Places whose system cannot be told by dropping a number from their name."""
COLUMNS = "name grid alias within port exports imports terrain atmosphere gravity technology"


class Place(NamedTuple):
    name: str
    grid: str
    region: str


Worlds = dict[Place, dict[str, str]]


def matches(patterns: dict[str, str], text: str) -> list[str]:
    """Return the words whose patterns the text has."""
    return [word for word, pattern in patterns.items() if re.search(pattern, text.lower().strip())]


def first_match(patterns: dict[str, str], text: str) -> str:
    """Return the first word that fits the text outside its brackets, or "" for unknown."""
    return next(iter(matches(patterns, re.sub(r"\(.*?\)|—.*", "", text))), "")


def goods(text: str) -> str:
    """Return the words for a list of goods: "none" if there are none, and "" if they are unknown."""
    if text.lower().startswith("none"):
        return "none"
    if re.match(r"(all|everything)( \(|$| manner)", text.lower()):
        return " ".join(EVERYTHING)
    parts = re.sub(r"\(.*?\)", "", text).split(",")
    return " ".join(dict.fromkeys(word for part in parts for word in matches(GOODS, part)))


def region(text: str) -> str:
    """Return the key of the region that the text starts with, or "" for unknown."""
    key = name_key(text).replace("outer-rim", "outer-rim-territories")
    return next((each for each in words_of("region") if key.startswith(each)), "")


def natural(name: str) -> str:
    """Return a name such as `Wheel, The` as it is spoken."""
    return re.sub(r"^(.*), The$", r"The \1", name.strip())


def described(planet: dict[str, str]) -> dict[str, str]:
    """Return the columns that describe a world."""
    return {
        "port": first_match(PORTS, planet["starport"]),
        "exports": goods(planet["exports"]),
        "imports": goods(planet["imports"]),
        "terrain": " ".join(matches(TERRAINS, planet["terrain"])),
        "atmosphere": first_match(ATMOSPHERES, planet["atmosphere"]),
        "gravity": first_match(GRAVITIES, planet["gravity"]),
        "technology": first_match(TECHNOLOGIES, planet["technology"]),
    }


def read(path: Path) -> list[dict[str, str]]:
    """Return the rows of a CSV file."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def inner_places(places: list[Place]) -> Worlds:
    """Return a row for each place that is named after its system, such as `Tatooine - Mos Eisley`."""
    names = {place.name for place in places}
    rows = {}
    for place in places:
        system, _dash, own_name = place.name.partition(" - ")
        if own_name and system in names:
            rows[place] = {"alias": own_name, "within": name_key(system)}
    return rows


def placed(planets: list[dict[str, str]], places: list[Place]) -> Worlds:
    """Return each planet's row by its place: the system of its name, the one that it is numbered in, or a new one."""
    by_key = defaultdict(list)
    for place in places:
        by_key[name_key(place.name)].append(place)
    named_outright = {name_key(natural(planet["name"])) for planet in planets}
    worlds = inner_places(places)
    for planet in planets:
        name = natural(planet["name"])
        bare = SYSTEM_OF.get(name) or re.sub(r"( [IVX]+|[ -]\d+| Prime| \(.*\))$", "", name)
        namesakes = by_key.get(name_key(name)) or by_key.get(name_key(bare), [])
        place = min(namesakes, key=lambda each: each.grid != planet["grid"], default=None)
        row = described(planet)
        if place is None:
            place = Place(name, planet["grid"], region(planet["region"]))
        elif name_key(name) not in by_key and (name_key(bare) in named_outright or place in worlds):
            row["within"] = name_key(place.name)
            place = place._replace(name=name)
        elif name_key(name) not in by_key:
            row["alias"] = name
        worlds[place] = row | {key: value for key, value in worlds.get(place, {}).items() if value}
    return worlds


def write(name: str, rows: list[list[str]]) -> None:
    """Write one of the data files."""
    (FOLDER / name).write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")


def convert(folder: Path) -> None:
    """Write `systems.tsv` and `worlds.tsv`."""
    places = [Place(natural(row["name"]), row["grid"], region(row["region"])) for row in read(folder / "systems.csv")]
    worlds = placed(read(folder / "planets.csv"), places)
    squares = defaultdict(list)
    for place in sorted({*places, *worlds}):
        squares[place.grid, place.region].append(place.name)
    write("systems.tsv", [[*square, *names] for square, names in sorted(squares.items())])
    rows = [place._asdict() | worlds[place] for place in sorted(worlds)]
    write("worlds.tsv", [COLUMNS.split(), *([row.get(key, "") for key in COLUMNS.split()] for row in rows)])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    convert(Path(sys.argv[1]))
