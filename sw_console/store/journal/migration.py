"""The format of a campaign around its scenes, and the steps from each older format to the next."""

from collections.abc import Callable
from typing import Any

from sw_console.engine.errors import LoadError
from sw_console.i18n.translate import _
from sw_console.store.journal.format_2 import to_format_2

PlainPosition = dict[str, Any]
MIGRATIONS: list[Callable[[PlainPosition], PlainPosition]] = [to_format_2]
"""The first takes a whole position from format 1 to format 2, and so on. Adding one raises the format.

A step must not change its argument, and returns the parts that it leaves alone as the same objects: replay runs it for
every old entry. Each scene's state is still in the format that the scene names, as `Game.migrate` runs afterwards.
"""


class TooNew(LoadError):
    """A file is in a later format than this program or a game knows."""

    def __init__(self, source: object, found: object, known: int) -> None:
        message = _("A newer sw-console wrote this (format {found}; this one reads up to {known}). Upgrade to open it.")
        super().__init__(source, message.format(found=found, known=known))


def current_format() -> int:
    """Return the format in which journals and snapshots are written. Each game numbers its own state."""
    return len(MIGRATIONS) + 1


def migrate_campaign(data: PlainPosition, format: int, source: object = "") -> PlainPosition:
    """Return a stored position in the current format, leaving `data` as it is. Raises LoadError, naming `source`.

    The position must be whole: never a seat's view, an abridged checkpoint or some of the scenes.
    """
    if format > current_format():
        raise TooNew(source, format, current_format())
    try:
        for step in MIGRATIONS[format - 1 :]:
            data = step(data)
    except (LookupError, TypeError, ValueError, AttributeError) as error:  # nothing has checked the data yet
        raise LoadError(source, _("Its position cannot be read: {cause}").format(cause=repr(error))) from error
    return data
