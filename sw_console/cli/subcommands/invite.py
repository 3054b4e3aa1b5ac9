"""`invite`: a seat's link, or the `authorized_keys` line that gives it to a key. Advice goes to standard error."""

import argparse
import contextlib
import sys
from pathlib import Path

from sw_console.cli import complain
from sw_console.cli.hosted import read_campaign, require_served
from sw_console.cli.open_campaign import seat_in
from sw_console.engine.errors import LoadError
from sw_console.engine.seats.seat_settings import ALL
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.net import public_keys, ssh
from sw_console.net.links import WHOLE_TABLE, LinksFile
from sw_console.net.programs import ssh_command
from sw_console.net.public_keys import require_usable
from sw_console.net.qr_code import qr_rows
from sw_console.store.campaigns import saves_folder
from sw_console.store.files.decoding import decode
from sw_console.store.files.text import read_text

_DARK_ON_LIGHT = "\x1b[38;5;16;48;5;231m{}\x1b[0m"


def _key(name: str, *, to_invite: bool = False) -> public_keys.PublicKey:
    """Read a key from a file, or from standard input for "-". One that is unfit to invite can still be revoked."""
    text = (
        decode(sys.stdin.buffer.read(public_keys.LONGEST_KEY * 4))
        if name == "-"
        else read_text(Path(name).expanduser())
    )
    try:
        key = public_keys.read_key(text)
        return require_usable(key) if to_invite else key
    except ValueError as error:
        raise LoadError(name, str(error)) from None


def _row(invitation: ssh.Invitation) -> str:
    return clean(f"{invitation.seat}  {invitation.key.fingerprint}  {invitation.key.comment}").rstrip()


def _seat_to_revoke(keys: ssh.KeysFile, folder: Path, typed: str) -> str:
    """Return the seat's id. An invitation can outlast its figure, and its campaign too."""
    if typed not in {each.seat for each in keys.invitations(folder)}:
        with contextlib.suppress(LoadError, OSError):
            return seat_in(read_campaign(folder), typed)
    return typed.lower()


def _revoke(keys: ssh.KeysFile, folder: Path, flags: argparse.Namespace) -> int:
    if not (flags.seat or flags.key):
        raise LoadError("--revoke", _("Say which, with --seat or --key."))
    seat, blob = flags.seat and _seat_to_revoke(keys, folder, flags.seat), flags.key and _key(flags.key).blob
    gone = keys.revoke(folder, lambda each: seat in (None, each.seat) and blob in (None, each.key.blob))
    for each in gone:
        print(_row(each))
    for seat in dict.fromkeys(each.seat for each in gone):
        complain(_('Revoked. A screen that is open stays so until "seat {seat} remove".').format(seat=seat))
    had_link = bool(seat) and not flags.key and _revoke_link(folder, flags.seat.lower(), seat)
    if not (gone or had_link):
        complain(_("There is no such invitation in {file}.").format(file=keys.path))
    return int(not (gone or had_link))


def _revoke_link(folder: Path, typed: str, seat: str) -> bool:
    """End a seat's link, or for "all" the whole table's, and return whether there was one."""
    seat = WHOLE_TABLE if typed == ALL else seat
    if seat not in LinksFile(folder).read().tokens:
        return False
    with LinksFile(folder).changing() as links:
        links.revoke(seat)
    complain(_("The link is revoked, and its pages are closed."))
    return True


def _print_link(folder: Path, flags: argparse.Namespace) -> int:
    """Print a link and, on a terminal, its QR code."""
    campaign, file = read_campaign(folder), LinksFile(folder)
    seat = WHOLE_TABLE if (flags.seat or ALL).lower() == ALL else seat_in(campaign, flags.seat)
    address = require_served(folder)
    if flags.tunnel:
        with file.changing() as links:
            links.tunnel = flags.tunnel
    print(link := file.link_for(seat, address), flush=True)
    if sys.stdout.isatty():
        print("\n".join(_DARK_ON_LIGHT.format(row) for row in qr_rows(link)))
    if seat != WHOLE_TABLE and (warning := ssh.warning_about(campaign, seat)):
        complain(warning)
    return 0


def _list(keys: ssh.KeysFile, folder: Path) -> int:
    for each in (found := keys.invitations(folder)):
        print(_row(each))
    for seat in (linked := LinksFile(folder).read().tokens):
        print(f"{ALL if seat == WHOLE_TABLE else clean(seat)}  {_('has a link')}")
    if not (found or linked):
        complain(_("Nobody is invited to this campaign."))
    return 0


def main(flags: argparse.Namespace) -> int:
    gone_too = (flags.list or flags.revoke) and "/" in flags.source  # a deleted campaign's lines can be cleared
    folder = Path(flags.source) if gone_too else saves_folder.find(flags.source, scenarios=False)
    keys = ssh.KeysFile(Path(flags.authorized_keys).expanduser() if flags.authorized_keys else ssh.default_keys_file())
    if flags.revoke:
        return _revoke(keys, folder, flags)
    if flags.link:
        return _print_link(folder, flags)
    if flags.list:
        return _list(keys, folder)
    return _invite(keys, folder, flags)


def _invite(keys: ssh.KeysFile, folder: Path, flags: argparse.Namespace) -> int:
    if not (flags.seat and flags.key):
        raise LoadError("", _("Give the seat with --seat, and the player's public key with --key."))
    campaign = read_campaign(folder)
    invitation = ssh.Invitation(folder, seat_in(campaign, flags.seat), _key(flags.key, to_invite=True))
    line = ssh.line_for(invitation, flags.lang)
    for earlier in keys.install(invitation, flags.lang) if flags.install else ():
        complain(
            _("This key no longer has the seat {seat} in {folder}.").format(seat=earlier.seat, folder=earlier.campaign)
        )
    print(line, flush=True)
    if warning := ssh.warning_about(campaign, invitation.seat):
        complain(warning)
    done = _("It is in {file}.") if flags.install else _("Add this line to {file}, or run this again with --install.")
    complain(f"{done.format(file=keys.path)} {_('The player types: {command}').format(command=ssh_command())}")
    if not flags.lang:
        complain(_("SSH may not pass on the player's language. To choose it, add --lang en or --lang es."))
    complain(ssh.password_warning())
    return 0
