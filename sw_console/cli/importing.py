"""`import`: stat blocks as templates, and a map as a scenario."""

import argparse
import contextlib
import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sw_console.cli import complain
from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM
from sw_console.engine.importer_api import Remark, Template
from sw_console.i18n.text import clean, folded, quoted
from sw_console.i18n.translate import _, ngettext
from sw_console.store import library
from sw_console.store.files.toml_writing import readable_toml
from sw_console.store.import_files import Imported, import_file
from sw_console.store.scenarios.scenario_paths import own_scenarios, shipped


def _remark_text(remark: Remark) -> str:
    place = _("line {number}").format(number=remark.line) if remark.line else ""
    kind = _("not understood") if remark.unread else _("assumed")
    return clean(": ".join(filter(None, (place, kind, remark.text and quoted(remark.text), remark.message))))


def _remarks_data(remarks: Sequence[Remark]) -> dict[str, Any]:
    def listed(unread: bool) -> list[dict[str, Any]]:
        chosen = (each for each in remarks if each.unread == unread)
        return [{"line": each.line or None, "text": each.text, "message": each.message} for each in chosen]

    return {"unread": listed(True), "assumed": listed(False)}


def _as_json(found: Imported) -> str:
    if found.scenario:
        data = found.scenario.data
        rows = {"map": data["map"] | {"rows": data["map"]["rows"].split()}} if "rows" in data.get("map", ()) else {}
        return json.dumps(data | rows | _remarks_data(found.scenario.remarks)) + "\n"
    first, *more = (
        {"name": each.name, **each.given, **_remarks_data(each.remarks), "template": each.data}
        for each in found.templates
    )
    return json.dumps(first | {"more": more}) + "\n"


def _as_toml(found: Imported) -> str:
    if found.scenario:
        return readable_toml(found.scenario.data)
    notes = {
        f"templates.{each.name}.{next(iter(each.data))}": "\n".join(map(_remark_text, each.remarks))
        for each in found.templates
    }
    return readable_toml({"game": found.game, "templates": {each.name: each.data for each in found.templates}}, notes)


def _named(found: Imported, name: str | None) -> Imported:
    if name is None or found.scenario:
        return found
    if len(found.templates) > 1:
        raise LoadError("--name", _("The file has several stat blocks, so each keeps its own name."))
    try:
        return found._replace(templates=[found.importer.renamed(found.templates[0], name)])
    except ValueError as error:
        raise LoadError("--name", str(error)) from None


def _write(path: Path, text: str, force: bool) -> None:
    if path.is_file() and not force:
        raise LoadError(path, _("This file is there already. --force replaces it."))
    path.write_text(text, encoding="utf-8")
    print(clean(_("Written to {file}.").format(file=path)))


def _save_scenario(found: Imported, flags: argparse.Namespace) -> None:
    name = "-".join(re.findall(r"[^\W_]+", folded(flags.name or Path(flags.file).stem))) or "map"
    if name in (each.name for each in shipped()):
        raise LoadError(
            "--name", _("A shipped scenario is called {name}. Choose another name.").format(name=quoted(name))
        )
    own_scenarios().mkdir(parents=True, exist_ok=True)
    _write(own_scenarios() / f"{name}.toml", _as_toml(found), flags.force)


def _save_templates(found: Imported, force: bool) -> None:
    own = library.own_templates(found.game)
    for each in found.templates:
        if own.get(each.name, each.data) != each.data and not force:
            message = _("Your library has a template {name} already. Choose a --name, or replace it with --force.")
            raise LoadError("--library", message.format(name=quoted(each.name)))
    for each in found.templates:
        path = library.save_template(found.game, each.name, each.data)
        print(clean(_("{name} is in your library: {file}").format(name=each.name, file=path)))


def _add_to_campaign(found: Imported, campaign: str) -> None:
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
                raise LoadError(campaign, refusal.message)
    for each in found.templates:
        print(clean(_("The campaign has the template {name}: {title}.").format(name=each.name, title=_title(each))))


def _title(template: Template) -> str:
    return str(template.data.get("title", template.name))


def _print_remarks(found: Imported, file: str) -> None:
    """Say on standard error what was assumed or not understood, naming the stat block if there are several."""
    groups = [(each.name if len(found.templates) > 1 else "", each.remarks) for each in found.templates]
    if not groups and found.scenario:
        groups = [("", found.scenario.remarks)]
    for name, remarks in groups:
        for remark in remarks:
            complain(": ".join(filter(None, (file, name, _remark_text(remark)))))


def main(flags: argparse.Namespace) -> int:
    keeps_map = flags.library or not flags.json
    found = _named(import_file(Path(flags.file), flags.square, keep_picture=keeps_map), flags.name)
    if found.scenario and flags.campaign:
        raise LoadError("--campaign", _('A map is a scenario. Save it with --library, and open it with "scene NAME".'))
    if flags.output or not flags.json:
        _print_remarks(found, flags.file)
    text = _as_json(found) if flags.json else _as_toml(found)
    if flags.output:
        _write(Path(flags.output).expanduser(), text, flags.force)
    elif flags.json or not (flags.library or flags.campaign):
        print(text, end="")
    unread = sum(remark.unread for each in found.templates for remark in each.remarks)
    if (flags.library or flags.campaign) and unread and not flags.force:
        message = ngettext(
            "Nothing was saved, as {count} line was not understood. Mend it, or keep it as a note with --force.",
            "Nothing was saved, as {count} lines were not understood. Mend them, or keep them as notes with --force.",
            unread,
        )
        complain(message.format(count=unread))
        return 1
    with contextlib.redirect_stdout(sys.stderr if flags.json and not flags.output else sys.stdout):
        if flags.library and found.scenario:
            _save_scenario(found, flags)
        elif flags.library:
            _save_templates(found, flags.force)
        if flags.campaign:
            _add_to_campaign(found, flags.campaign)
    return 0
