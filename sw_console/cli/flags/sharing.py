"""The flags of the remote table."""

from sw_console.cli.flags import Add


def add_to(add: Add) -> None:
    pass
