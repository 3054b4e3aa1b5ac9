"""`check`: every fault in each file, at once."""

import argparse
from pathlib import Path

from sw_console.core.errors import Unusable
from sw_console.core.words import _, clean
from sw_console.store.imports import check_source
from sw_console.store.scenario import check_file
from sw_console.store.shelf import scenario_file
from sw_console.store.text import placing


def main(flags: argparse.Namespace) -> int:
    faulty = False
    for name in flags.files:
        try:
            if not check_source(path := scenario_file(name) or Path(name)):
                with placing(path):
                    check_file(path)
            print(clean(_("{file}: no faults").format(file=name)))
        except Unusable as error:
            print(clean(str(error), lines=True))
            faulty = True
    return int(faulty)
