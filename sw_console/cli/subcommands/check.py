"""`check`: every fault in each file, at once."""

import argparse
import re
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.store.adventures.paths import adventure_path
from sw_console.store.files.text import adding_line_numbers, read_text
from sw_console.store.import_files import check_source
from sw_console.store.scenarios.loading import FileReader, check_file
from sw_console.store.scenarios.scenario_paths import scenario_file


def _check_adventure(path: Path) -> None:
    """Raise LoadError with every fault of an adventure, by file and line."""
    from sw_console.store.adventures.reading import as_error, read_adventure  # a scenario needs neither
    from sw_console.table.notebook.checking import adventure_faults

    if faults := list(dict.fromkeys(adventure_faults(read_adventure(path, FileReader), FileReader))):
        raise as_error(faults)


def _is_stat_blocks(path: Path) -> bool:
    """Return whether a Markdown file holds stat blocks alone, and no adventure."""
    return path.is_file() and not re.search(
        r"(?mi)^>|\[\[|^\W*(map|mapa|roll|tirada|next|siguiente)\W*:", read_text(path)
    )


def main(flags: argparse.Namespace) -> int:
    faulty = False
    for name in flags.files:
        try:
            if scenario_file(name) is None and (adventure := adventure_path(name)) and not _is_stat_blocks(adventure):
                _check_adventure(adventure)
            elif not check_source(path := scenario_file(name) or Path(name)):
                with adding_line_numbers(path):
                    check_file(path)
            print(clean(_("{file}: no faults").format(file=name)))
        except LoadError as error:
            print(clean(str(error), lines=True))
            faulty = True
    return int(faulty)
