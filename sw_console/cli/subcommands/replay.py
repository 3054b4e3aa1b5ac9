"""`replay`: a campaign again, step by step."""

import argparse
import contextlib

from sw_console.cli import CANNOT_START, complain
from sw_console.export.timeline import Timeline
from sw_console.store.campaigns import saves_folder
from sw_console.store.campaigns.copying import entry_named
from sw_console.tui.replay.replay_seat import ReplaySeat
from sw_console.tui.replay.screen import Replay
from sw_console.tui.terminal.base_app import prepare_terminal


def main(flags: argparse.Namespace) -> int:
    with contextlib.closing(
        Timeline(saves_folder.find(flags.source, scenarios=False), undone=flags.undone)
    ) as timeline:
        seat, _name = timeline.seat(flags.seat)
        if flags.at is None:
            index = timeline.session(flags.session or "all").start
        else:
            index = timeline.index(entry_named(timeline.journal, flags.at, timeline.outline))
        prepare_terminal()
        replay = Replay(ReplaySeat(timeline, seat, index), flags.speed)
        replay.run()
    if replay.crash_report:
        complain(replay.crash_report)
    return CANNOT_START if replay.crash_report else 0
