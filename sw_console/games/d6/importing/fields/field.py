"""A labelled field, and the groups of labels. A key is the name of a label in `labels.toml`."""

from attrs import define, field

from sw_console.games.d6.importing.lines.line import Line
from sw_console.games.d6.state.enums import Attribute

ATTRIBUTES = frozenset(each.value for each in Attribute)
SENSORS = ("passive", "scan", "search", "focus")
HEADS = frozenset(("name", "craft", "type"))
"""The labels that a block starts with."""
OF_WEAPON = frozenset(
    ("arc", "fire_control", "damage", "space_range", "air_range", "range", "ammo", "blast", "difficulty", "damage_type")
)
SHARED = ("scale", "skill", "crew")
"""Both a craft and its weapons have these."""
CRAFT_CORE = frozenset(("hull", "body", "maneuverability", "space", "sublight", "speed_code"))
"""The labels that show a block to be a craft's."""
BEING_CORE = ATTRIBUTES | {"all_stats"}
"""The labels that show a block to be a being's, which is a character, a creature or a droid."""
CORE = BEING_CORE | CRAFT_CORE


@define
class Field:
    key: str
    label: str
    """As it was written."""
    lines: list[Line] = field(factory=list)
    """All that follows it, up to the next label. The first is the rest of the label's own line, and may be empty."""
    starts_line: bool = True
    colon: bool = True

    def labelled(self, value: Line) -> Line:
        """Return a value with this field's label before it, as a note or a remark shows it."""
        return value.with_text(f"{self.label}: {value.text}")
