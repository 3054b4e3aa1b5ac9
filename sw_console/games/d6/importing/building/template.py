"""Turning what a block states into a template that can be placed and can fight. Every guess is reported."""

import re

from sw_console.engine.patch import plain
from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.building.audit import (
    report_contrary_words,
    report_unplaced_values,
    report_unused_text,
)
from sw_console.games.d6.importing.building.beings import BEING_KEYS, being_of
from sw_console.games.d6.importing.building.craft import craft_keys, craft_of
from sw_console.games.d6.importing.building.weapons import Data
from sw_console.games.d6.importing.fields.field import SENSORS
from sw_console.games.d6.importing.vocabulary import fold
from sw_console.games.d6.state.codes import Code
from sw_console.games.d6.state.enums import Attribute, Scale
from sw_console.games.d6.translation import _

LONGEST_NOTES = 8_000


def stated_values(block: Block) -> Data:
    """Return only the values that the block itself states, for JSON. Call it before `template_of`."""
    values = block.values
    data = {
        "scale": values.get("scale") or (Scale.CHARACTER if block.is_being else None),
        **{key: values.get(key) for key in ("length", "width", "space")},
        "move": block.first_value("atmosphere", "move"),
        "maneuverability": values.get("maneuverability"),
        "hull": block.first_value("hull", "body"),
        **{key: values.get(key) for key in ("shields", "hyperdrive", "backup", *(each.value for each in Attribute))},
        "sensors": {key: values[key] for key in SENSORS if values.get(key)} or None,
        "skills" if block.is_being else "crew_skills": block.skills or None,
        "weapons": [
            {"name": stated.name, "damage": stated.written_damage} | ({"count": stated.count} if stated.count else {})
            for stated in block.weapons
            if stated.damage is not None
        ],
    }
    return {
        key: each.in_full() if isinstance(each, Code) else plain(each) for key, each in data.items() if each is not None
    }


def template_of(block: Block, title: str) -> Data:
    """Return the data of a block's template. Whatever has to be filled in goes to the block's remarks."""
    data = being_of(block) if block.is_being else craft_of(block)
    report_unplaced_values(block, BEING_KEYS if block.is_being else craft_keys(block, data))
    report_unused_text(block)
    report_contrary_words(block, data)
    notes = "\n".join(dict.fromkeys(block.notes))
    if len(notes) > LONGEST_NOTES:
        block.assume(None, _("Only the first {most} characters of its notes are kept.").format(most=LONGEST_NOTES))
    symbol = re.search("[a-z]", fold(title))
    data = {"title": title, "symbol": symbol[0].upper() if symbol else None, **data, "notes": notes[:LONGEST_NOTES]}
    return {key: value for key, value in data.items() if value is not None and value not in ("", [], {})}
