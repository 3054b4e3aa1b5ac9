"""`check`: every fault in each file, at once."""

import argparse
from pathlib import Path

from sw_console.core.errors import Unusable
from sw_console.core.words import _, clean
from sw_console.store.scenario import check_file
from sw_console.store.shelf import shipped


def main(flags: argparse.Namespace) -> int:
    known = {each.name: each.path for each in shipped()}
    faulty = False
    for name in flags.files:
        try:
            check_file(known[name] if name in known and not Path(name).is_file() else Path(name))
            print(clean(_("{file}: no faults").format(file=name)))
        except Unusable as error:
            print(clean(str(error), lines=True))
            faulty = True
    return int(faulty)
