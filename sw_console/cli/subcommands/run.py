"""`run`: commands from standard input, with no screen."""

import argparse
import contextlib
import io
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sw_console.cli import complain
from sw_console.cli.hosted import hosted_folder, process_origin
from sw_console.cli.open_campaign import open_campaign, start_from
from sw_console.engine.game import Game
from sw_console.engine.parsing.grammar import LONGEST_LINE, find_command
from sw_console.engine.plugins import load_game
from sw_console.i18n.language import current_language
from sw_console.i18n.translate import _
from sw_console.net.socket_address import connect_to_host
from sw_console.store.files.decoding import read_lines
from sw_console.store.journal.disk_journal import FileJournal
from sw_console.table.commands.basic import commands_of
from sw_console.table.commands.quit import Quit
from sw_console.table.dispatcher import Reply
from sw_console.table.event_text import event_text


def as_json(game: Game[Any], reply: Reply) -> str:
    if reply.refusal:
        return json.dumps({"ok": False, "error": {"kind": reply.refusal.kind, "message": reply.refusal.message}})
    events = [{"type": event.type, "text": event_text(game, event)} for event in reply.events]
    text = {"text": "\n".join(reply.lines)} if reply.lines else {}
    return json.dumps({"ok": True, "events": events, "data": reply.data, **text})


def _print_words(game: Game[Any], reply: Reply) -> None:
    for line in (*(event_text(game, event) for event in reply.events), *reply.lines):
        print(line, flush=True)


def _quits(game: Game[Any], line: str, reply: Reply) -> bool:
    """Return whether the line was the general `quit`, and neither `plan quit` nor a game's own command."""
    return "quit" in reply.data and find_command(line.strip(), commands_of(game)) is Quit


def _run_lines(send: Callable[[str], Reply], game: Callable[[], Game[Any]], *, in_json: bool) -> int:
    """Send each line of standard input and print its reply. Return 1 if any was refused, or else 0."""
    refused = False
    stream = sys.stdin.buffer if sys.stdin else io.BufferedReader(io.BytesIO())
    assert isinstance(stream, io.BufferedReader)
    for number, line in enumerate(read_lines(stream, LONGEST_LINE), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        reply = send(line)
        refused = refused or reply.refusal is not None
        if in_json:
            print(as_json(game(), reply), flush=True)
        elif reply.refusal:
            complain(_("line {number}: {message}").format(number=number, message=reply.refusal.message))
        else:
            _print_words(game(), reply)
        if _quits(game(), line, reply):
            break
    return int(refused)


def _run_through_host(folder: Path, flags: argparse.Namespace) -> int | None:
    """Run the script in a seat of the campaign's host. Return None if the host has only just gone."""
    from sw_console.net.protocol import Hello
    from sw_console.net.script_client import HostGone, ScriptSeat

    hello = Hello(flags.seat, current_language(), folder=str(Path.cwd()), origin=process_origin(), check=True)
    try:
        seat = ScriptSeat(folder, hello, connection) if (connection := connect_to_host(folder)) else None
    except HostGone:
        return None
    if seat is None:
        return None
    with contextlib.closing(seat):
        return _run_lines(seat.send, lambda: load_game(seat.game), in_json=flags.json)


def main(flags: argparse.Namespace) -> int:
    start = start_from(flags)
    if (folder := hosted_folder(start)) and (status := _run_through_host(folder, flags)) is not None:
        return status
    dispatcher, seat, _folder, notices = open_campaign(start, always_save=False, seat=flags.seat)
    with contextlib.closing(dispatcher.table.journal) as journal:
        for notice in notices:
            complain(notice)
        woken = dispatcher.wake_bots(seat)
        if not flags.json:
            _print_words(dispatcher.table.game, woken)
        status = _run_lines(lambda line: dispatcher.send(seat, line), lambda: dispatcher.table.game, in_json=flags.json)
    if isinstance(journal, FileJournal) and journal.trouble:
        complain(journal.trouble)
    return status
