"""What is added to the console, once its first screen is drawn."""

from collections.abc import Callable
from pathlib import Path

from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature

Makers = list[Callable[[Console], Feature]]


def console_extras(folder: Path | None, linked: Callable[[], bool] = lambda: True) -> Makers:
    """For the GM's own console. These read and write files, and start programs."""
    from sw_console.store.library import save_template
    from sw_console.store.scenarios.scenario_paths import scenario_titles
    from sw_console.store.settings import save_settings
    from sw_console.tui.console.campaign_menu import Campaigning
    from sw_console.tui.console.preferences import Preferences
    from sw_console.tui.console.simulating import Simulating
    from sw_console.tui.editor.feature import Editing
    from sw_console.tui.importing.pasting import Pasting
    from sw_console.tui.remote.feature import Sharing
    from sw_console.tui.remote.invitations import Inviting
    from sw_console.tui.replay.feature import Recalling

    inviting: Makers = [lambda console: Inviting(console, folder)] if folder else []
    return [
        lambda console: Simulating(console, folder),
        lambda console: Sharing(console, linked),
        *inviting,  # before Pasting, which takes any text
        lambda console: Pasting(console, save_template),
        Editing,
        lambda console: Campaigning(console, scenario_titles),
        lambda console: Recalling(console, folder),
        lambda console: Preferences(console, save_settings),
    ]


def joined_extras(own: Path | None, linked: Callable[[], bool], *, follows: bool) -> Makers:
    """`own` is the campaign's folder, for a GM who owns the machine. Nobody else gets what reaches a file."""
    if own:
        return console_extras(own, linked)
    from sw_console.net.programs import built_in_scenarios
    from sw_console.tui.console.campaign_menu import Campaigning
    from sw_console.tui.console.preferences import Preferences
    from sw_console.tui.remote.feature import Sharing

    return [
        lambda console: Sharing(console, linked, follows=follows),
        lambda console: Campaigning(console, lambda: dict.fromkeys(built_in_scenarios(), "")),
        Preferences,
    ]
