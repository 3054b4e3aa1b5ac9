"""Printing and saving what `import` has read, from one file or from a folder."""

import contextlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM
from sw_console.engine.scenarios.importer_api import Remark
from sw_console.i18n.text import clean, folded, quoted
from sw_console.i18n.translate import _
from sw_console.store import library
from sw_console.store.files.toml_writing import readable_toml
from sw_console.store.import_files import Imported
from sw_console.store.scenarios.scenario_paths import own_scenarios, shipped


def _remark_text(remark: Remark) -> str:
    place = _("line {number}").format(number=remark.line) if remark.line else ""
    kind = _("not understood") if remark.unread else _("assumed")
    return clean(": ".join(filter(None, (place, kind, remark.text and quoted(remark.text), remark.message))))


def named_remarks(found: Imported) -> list[tuple[str, Remark]]:
    """Return a file's remarks, each after the name of its stat block if there are several."""
    if found.scenario:
        return [("", remark) for remark in found.scenario.remarks]
    are_several = len(found.templates) > 1
    return [(each.name if are_several else "", remark) for each in found.templates for remark in each.remarks]


def remark_lines(found: Imported) -> list[str]:
    """Return a line for each thing that was assumed or not understood in a file."""
    return [": ".join(filter(None, (name, _remark_text(remark)))) for name, remark in named_remarks(found)]


def _remarks_data(remarks: Sequence[Remark]) -> dict[str, Any]:
    def listed(unread: bool) -> list[dict[str, Any]]:
        chosen = (each for each in remarks if each.unread == unread)
        return [{"line": each.line or None, "text": each.text, "message": each.message} for each in chosen]

    return {"unread": listed(True), "assumed": listed(False)}


def as_data(found: Imported) -> dict[str, Any]:
    """Return what `--json` prints for one file."""
    if found.scenario:
        data = found.scenario.data
        rows = {"map": data["map"] | {"rows": data["map"]["rows"].split()}} if "rows" in data.get("map", ()) else {}
        return data | rows | _remarks_data(found.scenario.remarks)
    first, *more = (
        {"name": each.name, **each.given, **_remarks_data(each.remarks), "template": each.data}
        | ({"entry": {"kind": each.entry.kind, **each.entry.data}} if each.entry else {})
        for each in found.templates
    )
    return first | {"more": more}


def as_toml(found: Imported) -> str:
    """Return a scenario's file, or a library's with the remarks as comments."""
    if found.scenario:
        return readable_toml(found.scenario.data)
    data: dict[str, Any] = {"game": found.game}
    notes = {}
    for each in found.templates:
        if each.entry:
            data.setdefault("compendium", {}).setdefault(each.entry.kind, {})[each.name] = each.entry.data
            place = f"compendium.{each.entry.kind}.{each.name}.{next(iter(each.entry.data))}"
        if each.data:
            data.setdefault("templates", {})[each.name] = each.data
            place = f"templates.{each.name}.{next(iter(each.data))}"
        notes[place] = "\n".join(map(_remark_text, each.remarks))
    return readable_toml(data, notes)


def write_file(path: Path, text: str, force: bool) -> str:
    """Write a file unless another is there, and return a sentence that says so. Raises LoadError."""
    if path.is_file() and not force and path.read_bytes() != text.encode():
        raise LoadError(path, _("This file is there already. --force replaces it."))
    path.write_text(text, encoding="utf-8")
    return clean(_("Written to {file}.").format(file=path))


def scenario_name(words: str) -> str:
    """Return the name that a map is saved under, for its file's name or the user's words."""
    return "-".join(re.findall(r"[^\W_]+", folded(words))) or "map"


def save_scenario(found: Imported, name: str, force: bool) -> str:
    """Save a map among the user's scenarios, and return a sentence that says where. Raises LoadError."""
    if name in (each.name for each in shipped()):
        raise LoadError(
            "--name", _("A shipped scenario is called {name}. Choose another name.").format(name=quoted(name))
        )
    own_scenarios().mkdir(parents=True, exist_ok=True)
    return write_file(own_scenarios() / f"{name}.toml", as_toml(found), force)


def save_templates(found: Imported) -> list[str]:
    """Save templates to the library, and return a sentence for each. Raises LoadError."""
    paths = [
        (each.name, library.save_template(found.game, each.name, each.data, each.entry)) for each in found.templates
    ]
    return [clean(_("{name} is in your library: {file}").format(name=name, file=path)) for name, path in paths]


def add_to_campaign(found: Imported, campaign: str) -> list[str]:
    """Give a campaign all the templates or none, and return a sentence for each. Raises LoadError."""
    from sw_console.cli.open_campaign import open_campaign
    from sw_console.store.campaigns import saves_folder
    from sw_console.tui.launcher.choices import Start

    dispatcher = open_campaign(Start(saves_folder.find(campaign, scenarios=False)), always_save=False).dispatcher
    with contextlib.closing(dispatcher.table.journal):
        if dispatcher.table.game.name != found.game:
            raise LoadError(campaign, _("Its present scene is of another game."))
        lines = [line for each in found.templates for line in found.importer.keeping(each)]
        for index, line in enumerate(lines):
            if refusal := dispatcher.send(GM, line, follows=index > 0).refusal:
                if index:
                    dispatcher.send(GM, "undo")
                raise LoadError(campaign, refusal.message)
    message = _("The campaign has the template {name}: {title}.")
    return [clean(message.format(name=each.name, title=each.title)) for each in found.templates]
