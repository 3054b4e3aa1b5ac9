"""`run`: commands from standard input, with no screen."""

import argparse
import contextlib
import io
import json
import sys
from collections.abc import Iterator
from typing import Any

from sw_console.cli import complain
from sw_console.cli.opening import open_session, start_from
from sw_console.core.game import Game
from sw_console.core.grammar import LONGEST_LINE
from sw_console.core.narration import words
from sw_console.core.session import Reply
from sw_console.core.words import _
from sw_console.store.text import decode, wide_encoding


def read_lines(stream: io.BufferedReader) -> Iterator[str]:
    """Each line as soon as it is whole. Of one that is too long, only enough to refuse it is kept."""
    if encoding := wide_encoding(stream.peek(4)[:4]):
        yield from io.TextIOWrapper(stream, encoding, errors="replace")
        return
    most = LONGEST_LINE * 8
    while raw := stream.readline(most):
        rest = raw
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(most)
        yield from decode(raw.replace(b"\0", b"")).rstrip("\r\n").split("\r")


def as_json(game: Game[Any], reply: Reply) -> str:
    if reply.refusal:
        return json.dumps({"ok": False, "error": {"kind": reply.refusal.kind, "message": reply.refusal.message}})
    events = [{"type": event.type, "text": words(game, event)} for event in reply.events]
    text = {"text": "\n".join(reply.lines)} if reply.lines else {}
    return json.dumps({"ok": True, "events": events, "data": reply.data, **text})


def _print_words(game: Game[Any], reply: Reply) -> None:
    for line in (*(words(game, event) for event in reply.events), *reply.lines):
        print(line, flush=True)


def main(flags: argparse.Namespace) -> int:
    session, seat, _folder, notices = open_session(start_from(flags), always_save=False, seat=flags.seat)
    refused = False
    with contextlib.closing(session.table.journal):
        for notice in notices:
            complain(notice)
        woken = session.wake_bots(seat)
        if not flags.json:
            _print_words(session.table.game, woken)
        stream = sys.stdin.buffer if sys.stdin else io.BufferedReader(io.BytesIO())
        assert isinstance(stream, io.BufferedReader)
        for number, line in enumerate(read_lines(stream), 1):
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            reply = session.send(seat, line)
            refused = refused or reply.refusal is not None
            if flags.json:
                print(as_json(session.table.game, reply), flush=True)
            elif reply.refusal:
                complain(_("line {number}: {message}").format(number=number, message=reply.refusal.message))
            else:
                _print_words(session.table.game, reply)
    return int(refused)
