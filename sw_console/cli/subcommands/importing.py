"""`import`: stat blocks as templates, and a map as a scenario."""

import argparse
import json
import sys
from pathlib import Path

from sw_console.cli import complain
from sw_console.cli.subcommands.import_output import (
    add_to_campaign,
    as_data,
    as_toml,
    remark_lines,
    save_scenario,
    save_templates,
    scenario_name,
    write_file,
)
from sw_console.engine.errors import LoadError
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import _, ngettext
from sw_console.store import library
from sw_console.store.import_files import Imported, import_file, import_picture, is_picture, over_picture


def _named(found: Imported, name: str | None) -> Imported:
    if name is None or found.scenario:
        return found
    if len(found.templates) > 1:
        raise LoadError("--name", _("The file has several stat blocks, so each keeps its own name."))
    try:
        return found._replace(templates=[found.importer.renamed(found.templates[0], name)])
    except ValueError as error:
        raise LoadError("--name", str(error)) from None


def _read(flags: argparse.Namespace) -> Imported:
    """Import the one file that the flags name, over any picture. Raises LoadError."""
    path, keep, grid = Path(flags.file), flags.library or not flags.json, None
    if flags.grid:
        from sw_console.store.picture_import import Grid

        grid = Grid(*flags.grid)
    if is_picture(path):
        return import_picture(path, grid, flags.square, keep_picture=keep)
    found = import_file(path, flags.square, keep_picture=keep and not flags.picture)
    if flags.picture and found.scenario:
        return found._replace(scenario=over_picture(found.scenario, Path(flags.picture), grid, keep_picture=keep))
    if flags.picture or grid:
        raise LoadError("--picture" if flags.picture else "--grid", _("It goes with a picture that lies under a map."))
    return found


def _require_no_clash(found: Imported) -> None:
    """Raise LoadError if saving would replace something else in the library."""
    if clash := next(filter(library.Contents(found.game).clashes, found.templates), None):
        message = _("Your library has a template {name} already. Choose a --name, or replace it with --force.")
        raise LoadError("--library", message.format(name=quoted(clash.name)))


def _save(found: Imported, flags: argparse.Namespace) -> list[str]:
    """Save to the library and the campaign as asked, and return what to tell the user. Raises LoadError."""
    if found.scenario:
        name = scenario_name(flags.name or Path(flags.file).stem)
        return [save_scenario(found, name, flags.force)] if flags.library else []
    if flags.library and not flags.force:
        _require_no_clash(found)
    in_campaign = add_to_campaign(found, flags.campaign) if flags.campaign else []
    return (save_templates(found) if flags.library else []) + in_campaign


def main(flags: argparse.Namespace) -> int:
    if Path(flags.file).is_dir():
        from sw_console.cli.subcommands.import_folder import import_folder

        return import_folder(flags)
    found = _named(_read(flags), flags.name)
    if found.scenario and flags.campaign:
        raise LoadError("--campaign", _('A map is a scenario. Save it with --library, and open it with "scene NAME".'))
    if flags.output or not flags.json:
        for line in remark_lines(found):
            complain(f"{flags.file}: {line}")
    text = json.dumps(as_data(found)) + "\n" if flags.json else as_toml(found)
    if flags.output:
        print(write_file(Path(flags.output).expanduser(), text, flags.force))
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
    for sentence in _save(found, flags):
        print(sentence, file=sys.stderr if flags.json and not flags.output else sys.stdout)
    return 0
