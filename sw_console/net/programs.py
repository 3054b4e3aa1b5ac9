"""This installation as others reach it: how tmux and sshd start it, and how a player logs in."""

import getpass
import os
import shlex
import socket
import sys
from pathlib import Path

from sw_console.engine.game import SHIPPED_SCENARIOS


def own_command(subcommand: str, campaign: Path, *flags: str) -> list[str]:
    """Return the command line of a subcommand, with absolute paths and -P, so that it can start anywhere."""
    return [sys.executable, "-P", "-m", "sw_console", subcommand, f"{campaign.resolve()}/", *flags]


def built_in_scenarios() -> dict[str, str]:
    """Return the path of each shipped scenario, by name. A GM who is a guest may open only these."""
    return {path.stem: str(path) for path in sorted(SHIPPED_SCENARIOS.glob("*/*.toml"))}


def ssh_command(*flags: str) -> str:
    """Return the command that logs in to this account, by the address and port of this SSH session if any."""
    _from, _port, address, port = (*os.environ.get("SSH_CONNECTION", "").split(), "", "", "", "")[:4]
    try:
        user = getpass.getuser()
    except (KeyError, OSError):  # a uid with no name, as in some containers
        user = "USER"
    unusual = ("-p", port) if port not in ("", "22") else ()
    return shlex.join(["ssh", *flags, *unusual, f"{user}@{address or socket.gethostname()}"])
