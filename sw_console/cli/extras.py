"""What `play` adds to the console, once its first screen is drawn."""

from collections.abc import Callable

from sw_console.cli.opening import Opened
from sw_console.ui.console import Console
from sw_console.ui.extra import Extra


def console_extras(opened: Opened) -> list[Callable[[Console], Extra]]:
    from sw_console.editor.extra import Editing
    from sw_console.record.extra import Recalling
    from sw_console.store.library import keep
    from sw_console.store.shelf import scenario_titles
    from sw_console.ui.campaign import Campaigning
    from sw_console.ui.pasting import Pasting
    from sw_console.ui.preferences import Preferences
    from sw_console.ui.simulating import Simulating

    return [
        lambda console: Simulating(console, opened.folder),
        lambda console: Pasting(console, keep),
        Editing,
        lambda console: Campaigning(console, scenario_titles),
        lambda console: Recalling(console, opened.folder),
        Preferences,
    ]
