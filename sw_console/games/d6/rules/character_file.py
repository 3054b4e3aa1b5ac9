"""A character or a ship as a file, which another campaign reads."""

from typing import Any

from attrs import field, frozen

from sw_console.engine.patch import plain
from sw_console.engine.scenarios.editor_api import non_default_fields
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.rules.species.traits import with_traits
from sw_console.games.d6.state.battle import Battle, Figure, Harm
from sw_console.games.d6.state.sheet import Sheet
from sw_console.games.d6.state.sheet_checks import sheet_faults
from sw_console.games.d6.translation import _

GAME, KEY = "d6", "character"


@frozen
class CharacterFile:
    """What goes with a character to another table. The GM's notes, and any true name, stay behind."""

    id: str
    sheet: Sheet
    name: str = ""
    template: str = ""
    harm: Harm = field(factory=Harm)
    fired: dict[str, int] = field(factory=dict)
    player_notes: tuple[str, ...] | None = None

    def as_figure(self, id: str, side: str) -> Figure:
        """Return the character with this id, on this side."""
        record = {"harm": self.harm, "fired": self.fired, "player_notes": self.player_notes or None}
        return Figure(id, side, self.name or id, self.template, self.sheet, **record)  # type: ignore[arg-type]


def _brief(value: Any) -> Any:
    """Return a value as plain data, with no field that holds its default at any depth."""
    if isinstance(value, tuple) and value and hasattr(value[0], "__attrs_attrs__"):
        return [_brief(each) for each in value]
    if not hasattr(value, "__attrs_attrs__") or hasattr(value, "parse"):
        return plain(value)
    return {key: _brief(getattr(value, key)) for key in non_default_fields(value)}


def file_data(battle: Battle, figure: Figure) -> dict[str, Any]:
    """Return the data of a figure's file. It holds its species' abilities, which the next campaign may not have."""
    sheet = with_traits(compendium_of(battle), figure.sheet)
    whole = CharacterFile(
        figure.id, sheet, figure.name, figure.template, figure.harm, figure.fired, figure.player_notes
    )
    return {"game": GAME, KEY: _brief(whole)}


def read_character(data: dict[str, Any], reader: Reader) -> CharacterFile | None:
    """Return the character in a file's data, or None if it has faults, which the reader records."""
    if data.get("game") != GAME or KEY not in data:
        reader.fault("", _('This is not a D6 character\'s file, which has game = "d6" and a [character] table.'))
        return None
    found = reader.read(data[KEY], CharacterFile, KEY)
    faults = list(sheet_faults(found.sheet)) if found else []
    for place, message in faults:
        reader.fault(f"{KEY}.sheet.{place}", message)
    return None if faults else found
