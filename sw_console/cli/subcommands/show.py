"""`show`: a campaign's position, as one seat knows it."""

import argparse
import contextlib
import json

from sw_console.cli import complain
from sw_console.cli.open_campaign import seat_in
from sw_console.engine.command import Context
from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM
from sw_console.engine.journal import UnreadableEntry
from sw_console.engine.patch import plain
from sw_console.engine.plugins import load_game
from sw_console.engine.seats.roles import view
from sw_console.export.older_entries import OlderGuards
from sw_console.i18n.translate import _
from sw_console.store.campaigns import saves_folder
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.store.scenarios.loading import FileReader
from sw_console.table.commands.basic import status_report


def _map_lines(context: Context) -> list[str]:
    """Return the seat's map or board with its legend, as a Markdown recap draws it, and an empty line."""
    from sw_console.cli.widget_adapter import adapt_widgets
    from sw_console.export.still import StillRenderer, text_of  # only --map needs the presenters

    still = StillRenderer(adapt_widgets, is_story=True).render_view(context)
    lines = [text_of(line) for line in (*still.map, *still.legend_lines())]
    return [*(lines or [_("This scene has no map.")]), ""]


def main(flags: argparse.Namespace) -> int:
    if flags.map and flags.json:
        raise LoadError("--map", _("A map is text, so it cannot go with --json."))
    with contextlib.closing(StoredJournal(saves_folder.find(flags.source, scenarios=False))) as journal:
        for warning in journal.warnings:
            complain(warning)
        last = journal.head.number
        if flags.at is not None and not 0 <= flags.at <= last:
            raise LoadError("--at", _("The journal's entries run from 0 to {last}.").format(last=last))
        try:
            campaign = journal.position(number := last if flags.at is None else flags.at)
        except UnreadableEntry as lost:
            raise LoadError(journal.path, str(lost)) from None
        if flags.seat != GM:
            campaign = OlderGuards(journal).apply(number, campaign)
    game, seat = load_game(campaign.scene.game), seat_in(campaign, flags.seat)
    context = Context(game, view(game, campaign, seat), seat, FileReader)
    if flags.json:
        print(json.dumps(plain(context.campaign), sort_keys=True))
    else:
        drawn = _map_lines(context) if flags.map else []
        print(
            "\n".join(
                [
                    _(context.campaign.scene.title),
                    *status_report(context).lines,
                    "",
                    *drawn,
                    *game.overview(context.view),
                ]
            )
        )
    return 0
