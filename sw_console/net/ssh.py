"""Invitations: lines of `authorized_keys` that each give one public key one seat, and nothing else."""

import os
import re
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM, TABLE
from sw_console.engine.plugins import load_game
from sw_console.engine.seats.roles import humans, role
from sw_console.engine.state import Campaign
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.net.programs import own_command
from sw_console.net.public_keys import PublicKey, read_key
from sw_console.net.socket_address import VARIABLE, canonical, sockets_folder
from sw_console.store.files.disk import replace_file

_INVITATION_LINE = re.compile(r'restrict,pty,command="((?:\\"|[^"])*+)" (.*)')


class Invitation(NamedTuple):
    campaign: Path
    seat: str
    key: PublicKey


def default_keys_file() -> Path:
    return Path.home() / ".ssh" / "authorized_keys"


def password_warning() -> str:
    """Return what a GM must do before the SSH server can be reached from the internet."""
    return _(
        'Before you forward a port to this machine, turn password logins off: put "PasswordAuthentication no" and '
        '"KbdInteractiveAuthentication no" in /etc/ssh/sshd_config, and restart sshd.'
    )


def line_for(invitation: Invitation, language: str | None = None) -> str:
    """Return an invitation's line of `authorized_keys`. Raises LoadError.

    sshd gives the command to a shell, and itself undoes only the escaping of double quotes.
    """
    words = own_command("join", invitation.campaign, "--seat", invitation.seat, "--guest")
    words += ["--lang", language] if language else []
    words = ["/usr/bin/env", f"{VARIABLE}={sockets_folder()}", *words] if os.environ.get(VARIABLE) else words
    command = shlex.join(words)
    if clean(command) != normalize("NFC", command):
        raise LoadError(invitation.campaign, _("This path has a control character, which sshd cannot be given."))
    quoted = command.replace('"', '\\"')
    return f'restrict,pty,command="{quoted}" {" ".join(invitation.key)}'.rstrip()


def _invitation(line: str) -> Invitation | None:
    """Return the invitation on a line, or None if the line is not one of ours."""
    if not (found := _INVITATION_LINE.fullmatch(line.strip())):
        return None
    try:
        words = shlex.split(found[1].replace('\\"', '"'))
        _module, join, campaign, flag, seat, guest, *_rest = words[words.index("sw_console") :]
        key = read_key(found[2])
    except ValueError:
        return None
    return Invitation(Path(campaign), seat, key) if (join, flag, guest) == ("join", "--seat", "--guest") else None


def warning_about(campaign: Campaign, seat: str) -> str:
    """Return what a GM might not expect of giving this seat away, or an empty string."""
    game = load_game(campaign.scene.game)
    parts, people = role(game, campaign, seat).parts, humans(game, campaign)
    if seat == GM:
        return _("This seat sees every secret and gives every command, but reaches none of this machine's files.")
    if seat == TABLE:
        return ""
    if not parts:
        return _("This seat only watches this scene.")
    if seat in game.newcomers(campaign.scene.state):
        return ""
    family = (parts[0], game.side_of(campaign.scene.state, parts[0]))
    if any(each in family or game.side_of(campaign.scene.state, each) == parts[0] for each in people):
        return ""
    return _('The GM or a bot runs this seat, so it sees their secrets. "bots" chooses what the bot plays.')


class KeysFile:
    """An `authorized_keys` file. Every line that is not an invitation is kept, byte for byte."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def _lines(self) -> list[str]:
        try:
            text = self.path.read_bytes().decode(errors="surrogateescape")
        except FileNotFoundError:
            return []
        return text.removesuffix("\n").split("\n") if text else []

    def _write(self, lines: list[str]) -> None:
        path = self.path.resolve()  # it may be a link into the user's dotfiles
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(path, "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape"))

    def invitations(self, campaign: Path) -> list[Invitation]:
        folder = canonical(campaign)
        return [each for each in map(_invitation, self._lines()) if each and canonical(each.campaign) == folder]

    def install(self, invitation: Invitation, language: str | None = None) -> list[Invitation]:
        """Add an invitation, and return those that it replaces, since sshd heeds only a key's first line.

        Raises LoadError or OSError.
        """
        lines, replaced = [], []
        for number, line in enumerate(self._lines(), 1):
            if line.lstrip().startswith("#") or invitation.key.blob not in line.split():
                lines.append(line)
            elif earlier := _invitation(line):
                replaced.append(earlier)
            else:
                message = _("This key can log in here already, by line {number}. Ask the player for another key.")
                raise LoadError(self.path, message.format(number=number))
        self._write([*lines, line_for(invitation, language)])
        return replaced

    def revoke(self, campaign: Path, chosen: Callable[[Invitation], bool]) -> list[Invitation]:
        """Remove the chosen invitations to a campaign, and return them."""
        gone = [each for each in self.invitations(campaign) if chosen(each)]
        if gone:
            self._write([line for line in self._lines() if _invitation(line) not in gone])
        return gone
