"""`replay`: a campaign again, step by step."""

import argparse
import contextlib

from sw_console.cli import CANNOT_START, complain
from sw_console.record.projector import Projector
from sw_console.record.reel import Reel
from sw_console.record.screen import Replay
from sw_console.store import saves
from sw_console.store.copying import entry_named
from sw_console.ui.terminal import prepare_terminal


def main(flags: argparse.Namespace) -> int:
    with contextlib.closing(Reel(saves.find(flags.source, scenarios=False), undone=flags.undone)) as reel:
        seat, _name = reel.seat(flags.seat)
        if flags.at is None:
            index = reel.session(flags.session or "all").start
        else:
            index = reel.index(entry_named(reel.journal, flags.at, reel.outline))
        prepare_terminal()
        replay = Replay(Projector(reel, seat, index), flags.speed)
        replay.run()
    if replay.crash_report:
        complain(replay.crash_report)
    return CANNOT_START if replay.crash_report else 0
