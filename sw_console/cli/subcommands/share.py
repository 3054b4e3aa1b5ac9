"""`share`: a campaign's host, the GM's console and the players' screen, kept open in tmux."""

import argparse

from sw_console.cli import complain
from sw_console.cli.hosted import hosted_folder, read_campaign, typed_name
from sw_console.cli.open_campaign import open_campaign, seat_in, start_from
from sw_console.cli.web_serving import serving_message
from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM, TABLE
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.net import tmux
from sw_console.net.links import served_address
from sw_console.net.socket_address import is_hosted
from sw_console.net.ssh import warning_about
from sw_console.store.campaigns import saves_folder


def _stop(name: str) -> int:
    folder = saves_folder.find(name, scenarios=False)
    print(_("Stopped. Everything is saved.") if tmux.stop_all(folder) else _("This campaign has nothing open in tmux."))
    if is_hosted(folder):
        print(_('Its host was started by "play" or "host", and is still running.'))
    return 0


def main(flags: argparse.Namespace) -> int:
    if flags.stop:
        return _stop(flags.source)
    if (flags.seat or "").lower() == GM:
        raise LoadError("--seat", _("The shared screen is for the players. Name a side."))
    tmux.require_tmux()
    start = start_from(flags)
    if (folder := hosted_folder(start)) is None:
        dispatcher, _seat, folder, notices = open_campaign(start, always_save=True, seat=flags.seat or TABLE)
        dispatcher.table.journal.close()
        assert folder
        for notice in notices:
            complain(notice)
    campaign = read_campaign(folder)
    seat = seat_in(campaign, flags.seat) if flags.seat else tmux.Tmux(folder, tmux.SCREEN).seat or TABLE
    if seat in campaign.seating.removed:
        raise LoadError("--seat", _("The GM has removed this seat from the table."))
    if warning := warning_about(campaign, seat):
        complain(warning)
    web_flags = ["--web", str(flags.web), *(["--tunnel", flags.tunnel] if flags.tunnel else [])] if flags.web else []
    tmux.start_host(folder, *web_flags)
    lines = []
    if flags.web and served_address(folder):
        lines.append(serving_message(folder))
    elif flags.web:
        message = _("No browser can join: {address} is in use, or the host was running already without --web.")
        complain(message.format(address=flags.web))
    for title, shown in ((_("The GM's console"), GM), (_("The players' screen"), seat)):
        here, afar = tmux.open_screen(folder, shown).ways_in()
        lines += [_("{screen}, here or over SSH:").format(screen=title), f"  {here}", f"  {afar}"]
    lines.append(_("To end them: sw-console share {name} --stop").format(name=typed_name(folder)))
    print(clean("\n".join(lines), lines=True))
    return 0
