"""The flags of replays, exports and the journal."""

from sw_console.cli.flags import Add


def add_to(add: Add) -> None:
    pass
