"""The game as `import` sees it."""

import re
from collections.abc import Collection, Iterator
from itertools import chain, count
from typing import Any

from sw_console.engine.importer_api import Importer, Remark, Row, Scenario, Template
from sw_console.engine.reader import Reader
from sw_console.games.d6.importing.reading import read_blocks
from sw_console.games.d6.importing.template import given, template_of
from sw_console.games.d6.importing.to_commands import keeping
from sw_console.games.d6.importing.values import bracketed, counted
from sw_console.games.d6.importing.vocabulary import fold
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.codes import format_number
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.text.sheet import key_words
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_

_LONGEST_NAME = 32
_LABELS = {
    "kind": N_("type"),
    "attributes": N_("attributes"),
    "skills": N_("skills"),
    "piloting": N_("driven with"),
    "flies": N_("flies"),
    "width": N_("width"),
    "ceiling": N_("ceiling"),
    "reserve_shields": N_("reserve shields"),
    "nav_computer": N_("nav computer"),
    "medpacs": N_("medpacs"),
    "gear": N_("gear"),
    "notes": N_("notes"),
}


def _name_for(title: str, taken: Collection[str]) -> str:
    """It is the id of the figures that are made from it too, so it starts with a letter."""
    words = re.findall(
        r"[a-z0-9]+", fold(counted(bracketed(title)[0].partition(" - ")[0] or title)[1]).replace("'", "")
    )
    while len("-".join(words)) > _LONGEST_NAME and len(words) > 1:
        words.pop(0 if len(words) > 3 else -1)  # the maker's name comes first
    stem = "-".join(words)[:_LONGEST_NAME]
    stem = stem if not checks.id_fault(stem) else f"the-{stem}" if stem else "template"
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(name for name in names if name not in taken and name not in templates.shipped())


def _weapon_words(weapon: dict[str, Any]) -> str:
    parts = [
        _("STR+") + weapon["damage"].removeprefix("0D+") if weapon.get("strength") else weapon["damage"],
        f"×{weapon['count']}" if "count" in weapon else "",
        *(translate_term(weapon[key]) for key in ("kind", "arc", "scale") if key in weapon),
        _("fire control {dice}").format(dice=weapon["fire_control"]) if "fire_control" in weapon else "",
        weapon.get("ranges", ""),
        f"{_('ammunition')} {weapon['ammo']}" if "ammo" in weapon else "",
    ]
    return ", ".join(filter(None, parts))


def _label(key: str) -> str:
    return _(_LABELS[key]) if key in _LABELS else key_words(key)


def _rows(data: dict[str, Any]) -> Iterator[Row]:
    for key, value in data.items():
        if key == "weapons":
            yield from ((weapon["name"], _weapon_words(weapon)) for weapon in value)
        elif isinstance(value, dict):
            yield _label(key), ", ".join(f"{translate_term(name)} {item}" for name, item in value.items())
        elif isinstance(value, bool):
            yield _label(key), _("yes") if value else _("no")
        elif isinstance(value, list):
            yield _label(key), ", ".join(value)
        elif key in ("length", "width", "ceiling"):
            yield _label(key), f"{format_number(value)} m"
        elif key not in ("symbol", "title"):
            yield _label(key), translate_term(value) if key in ("kind", "scale", "cover", "piloting") else str(value)


class BattleImporter(Importer):
    def templates(self, text: str, name: str, reader: Reader, taken: Collection[str] = ()) -> list[Template]:
        found, names = [], set(taken)
        for block in read_blocks(text):
            title, stated = block.title or name, given(block)
            data = template_of(block, title)
            key = _name_for(title, names)
            names.add(key)
            before = len(reader.faults)
            templates.read_sheet(data, reader, "")
            block.remarks += [Remark(0, *fault) for fault in reader.faults[before:]]
            remarks = sorted(dict.fromkeys(block.remarks), key=lambda each: (not each.unread, not each.line, each.line))
            found.append(Template(key, data, {"title": title} | stated, list(_rows(data)), remarks))
        return found

    def scenario(self, text: str, title: str, square: float | None = None) -> Scenario | None:
        from sw_console.games.d6.importing.maps.reading import read_map

        return read_map(text, title, square)

    def renamed(self, template: Template, name: str) -> Template:
        key = templates.key_for(name)
        if fault := checks.id_fault(key):
            raise ValueError(fault)
        if key in templates.shipped():
            raise ValueError(_("A shipped template is called {name}. Choose another name.").format(name=quoted(key)))
        return template._replace(name=key)

    def keeping(self, template: Template) -> list[str]:
        return keeping(template.name, template.data)

    def no_template_hint(self) -> str:
        return _('No stat block yet. One has lines such as "Hull: 4D" or "Dexterity 3D".')

    def placing(self, template: Template) -> str:
        return f"add {template.name} "
