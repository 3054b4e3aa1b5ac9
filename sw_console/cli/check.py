"""`check`: every fault in each file, at once."""

import argparse
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.store.files.text import adding_line_numbers
from sw_console.store.import_files import check_source
from sw_console.store.scenarios.loading import check_file
from sw_console.store.scenarios.scenario_paths import scenario_file


def main(flags: argparse.Namespace) -> int:
    faulty = False
    for name in flags.files:
        try:
            if not check_source(path := scenario_file(name) or Path(name)):
                with adding_line_numbers(path):
                    check_file(path)
            print(clean(_("{file}: no faults").format(file=name)))
        except LoadError as error:
            print(clean(str(error), lines=True))
            faulty = True
    return int(faulty)
