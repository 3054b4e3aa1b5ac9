"""The D6 game's importer: it tells what kind of file a text is, and makes templates and entries of its blocks."""

import re
from collections.abc import Collection, Iterator
from itertools import chain, count
from typing import Any

from sw_console.engine.scenarios.importer_api import CompendiumEntry, Importer, Remark, Row, Scenario, Template
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.d6.compendium.catalog import BOOK
from sw_console.games.d6.compendium.own import with_own_entries
from sw_console.games.d6.importing import printing
from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.building.entries import item_entry, make_typical, species_entry
from sw_console.games.d6.importing.building.template import stated_values, template_of
from sw_console.games.d6.importing.documents.foundry import read_foundry
from sw_console.games.d6.importing.documents.spreadsheet import read_spreadsheet
from sw_console.games.d6.importing.documents.yaml_records import read_yaml
from sw_console.games.d6.importing.matching import without_defaults
from sw_console.games.d6.importing.notation import split_brackets, split_count
from sw_console.games.d6.importing.reading import read_blocks, require_size
from sw_console.games.d6.importing.to_commands import define_command, template_commands
from sw_console.games.d6.importing.vocabulary import fold
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.battle import Battle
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
    "text": N_("notes"),
    "skill": N_("skill"),
    "cost": N_("cost"),
    "nature": N_("type"),
    "species": N_("species"),
    "powers": N_("Force powers"),
    "debt": N_("debt"),
}


def _name_for(title: str, taken: Collection[str]) -> str:
    """Return an unused template name for a title. Figures take their ids from it, so it starts with a letter."""
    name = split_count(split_brackets(title)[0].partition(" - ")[0] or title)[1].lower().replace("'", "")
    words = re.findall(
        r"[^\W_]+", re.sub("[À-ɏ]", lambda latin: fold(latin[0]), name)
    )  # other scripts keep their marks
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


def _value_words(key: str, value: Any) -> str:
    if key == "items":
        return ", ".join(f"{each.get('count', 1)}× {translate_term(each['name'])}" for each in value)
    if isinstance(value, dict):
        shown = {name: item for name, item in value.items() if isinstance(item, str)}
        return ", ".join(translate_term(v) if k == "item" else f"{translate_term(k)} {v}" for k, v in shown.items())
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list):
        return ", ".join(value)
    if key in ("length", "width", "ceiling"):
        return f"{format_number(value)} m"
    return translate_term(value) if key in ("kind", "nature", "scale", "cover", "piloting") else str(value)


def _rows(data: dict[str, Any]) -> Iterator[Row]:
    for key, value in data.items():
        if key == "weapons":
            yield from ((weapon["name"], _weapon_words(weapon)) for weapon in value)
        elif key not in ("symbol", "title"):
            yield _label("gear" if key == "items" else key), _value_words(key, value)


def _entry_rows(entry: CompendiumEntry) -> list[Row]:
    values = {key: value for key, value in entry.data.items() if key not in ("name", "arms", "skill", "cost", "text")}
    if entry.kind == "weapon" and "damage" in values:
        rows = [(_("weapon"), _weapon_words(values | {"kind": entry.data["arms"]}))]
    elif entry.kind == "species":
        rows = [(translate_term(name), "/".join(pair)) for name, pair in values["attributes"].items()]
    else:
        rows = [(translate_term(key), str(value)) for key, value in values.items()]
    return rows + [(_label(key), str(entry.data[key])) for key in ("skill", "cost", "text") if key in entry.data]


def _blocks_in(text: str) -> list[Block]:
    """Return the blocks of a text, of whichever kind of file it is."""
    text = text.removeprefix("\ufeff").replace("\u00a0", " ")
    text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)  # a chat's fence round data
    if blocks := read_foundry(text):
        return blocks
    require_size(text)
    return read_yaml(text) or read_spreadsheet(text) or read_blocks(text)


def _template(block: Block, title: str, key: str, reader: Reader) -> Template:
    """Return a block as a template, an entry of the compendium, or for a species both. Its faults become remarks."""
    data: dict[str, Any] = {}
    entry = None
    if block.is_species:
        make_typical(block)
        block.values["species"] = title
        entry = species_entry(block, title)
    if block.is_weapon or block.item_kind:
        entry = item_entry(block, title)
    stated = {"title": title} | stated_values(block)
    before = len(reader.faults)
    if not (block.is_weapon or block.item_kind):
        data = template_of(block, title)
        templates.read_sheet(data, reader, "")
    if entry:
        with_own_entries({title: {entry.kind: {key: entry.data}}}, reader)
    block.remarks += [Remark(0, *fault) for fault in reader.faults[before:]]
    remarks = sorted(dict.fromkeys(block.remarks), key=lambda each: (not each.unread, not each.line, each.line))
    return Template(key, data, stated, [*(_entry_rows(entry) if entry else ()), *_rows(data)], remarks, entry)


class BattleImporter(Importer):
    def templates(self, text: str, name: str, reader: Reader, taken: Collection[str] = ()) -> list[Template]:
        found, names = [], set(taken)
        for block in _blocks_in(text):
            title = block.title or name
            if block.is_weapon or block.item_kind:  # the book's item of that name stays as it is
                names |= BOOK.entries(block.item_kind or "weapon").keys()
            key = _name_for(title, names)
            names.add(key)
            found.append(_template(block, title, key, reader))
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
        entry = [define_command(template.name, template.entry)] if template.entry else []
        return entry + (template_commands(template.name, template.data) if template.data else [])

    def stat_block(self, data: dict[str, Any], reader: Reader) -> str:
        sheet = templates.read_sheet(data, reader, "") if data else None
        return printing.stat_block(sheet) if sheet else ""

    def table_row(self, data: dict[str, Any], reader: Reader) -> dict[str, str]:
        sheet = templates.read_sheet(data, reader, "")
        return printing.table_row(sheet) if sheet else {}

    def named_template(self, name: str, reader: Reader) -> dict[str, Any]:
        return templates.template_data(name, {}, reader)

    def member_data(self, view: Battle, member: str) -> dict[str, Any] | None:
        figure = view.figures[member]
        if figure.skills_hidden or figure.blur is not None:
            return None
        return without_defaults(figure.sheet) | {"title": figure.name}

    def blank_map(self, across: int, down: int, title: str, square: float | None = None) -> Scenario | None:
        from sw_console.games.d6.importing.maps.scenario import blank_scenario

        return blank_scenario(across, down, title, square)

    def no_template_hint(self) -> str:
        return _('No stat block yet. One has lines such as "Hull: 4D" or "Dexterity 3D".')

    def placing(self, template: Template) -> str:
        return f"add {template.name} " if template.data else f"lookup {template.name}"
