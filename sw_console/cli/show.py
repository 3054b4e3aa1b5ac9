"""`show`: a campaign's position, as one seat knows it."""

import argparse
import contextlib
import json

from sw_console.cli import complain
from sw_console.cli.opening import seat_in
from sw_console.core.command import Context
from sw_console.core.errors import Unusable
from sw_console.core.event import GM
from sw_console.core.general import status_report
from sw_console.core.journal import Lost
from sw_console.core.plain import plain
from sw_console.core.plugins import load_game
from sw_console.core.seat import view
from sw_console.core.words import _
from sw_console.record.older import OlderGuards
from sw_console.store import saves
from sw_console.store.journal import StoredJournal
from sw_console.store.reader import FileReader


def main(flags: argparse.Namespace) -> int:
    with contextlib.closing(StoredJournal(saves.find(flags.source, scenarios=False))) as journal:
        for warning in journal.warnings:
            complain(warning)
        last = journal.head.number
        if flags.at is not None and not 0 <= flags.at <= last:
            raise Unusable("--at", _("The journal's entries run from 0 to {last}.").format(last=last))
        try:
            campaign = journal.position(number := last if flags.at is None else flags.at)
        except Lost as lost:
            raise Unusable(journal.path, str(lost)) from None
        if flags.seat != GM:
            campaign = OlderGuards(journal).apply(number, campaign)
    game, seat = load_game(campaign.scene.game), seat_in(campaign, flags.seat)
    context = Context(game, view(game, campaign, seat), seat, FileReader)
    if flags.json:
        print(json.dumps(plain(context.campaign), sort_keys=True))
    else:
        print("\n".join([_(campaign.scene.title), *status_report(context).lines, "", *game.overview(context.view)]))
    return 0
