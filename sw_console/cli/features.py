"""What is added to the console, once its first screen is drawn."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from sw_console.tui.console.console import Console
from sw_console.tui.console.feature import Feature

if TYPE_CHECKING:
    from sw_console.tui.remote.browser_feature import WebControl

FeatureMakers = list[Callable[[Console], Feature]]


def console_features(
    folder: Path | None, linked: Callable[[], bool] = lambda: True, web: "WebControl | None" = None
) -> FeatureMakers:
    """Return the features of the GM's own console. These read and write files, and start programs."""
    from sw_console.store.adventures.writing import export_notebook
    from sw_console.store.library import save_template
    from sw_console.store.scenarios.scenario_paths import scenario_titles
    from sw_console.store.settings import save_settings
    from sw_console.tui.console.campaign_feature import CampaignFeature
    from sw_console.tui.console.settings_feature import SettingsFeature
    from sw_console.tui.console.simulation_feature import SimulationFeature
    from sw_console.tui.editor.editor_feature import EditorFeature
    from sw_console.tui.importing.paste_feature import PasteFeature
    from sw_console.tui.notebook.editing_feature import EditingFeature
    from sw_console.tui.notebook.notebook_feature import NotebookFeature
    from sw_console.tui.notebook.preparation_feature import PreparationFeature
    from sw_console.tui.remote.browser_feature import BrowserFeature
    from sw_console.tui.remote.invitation_feature import InvitationFeature
    from sw_console.tui.remote.remote_feature import RemoteFeature
    from sw_console.tui.replay.history_feature import HistoryFeature

    inviting: FeatureMakers = []
    if folder:
        inviting = [
            lambda console: BrowserFeature(console, folder, web),
            lambda console: InvitationFeature(console, folder),
        ]
    return [
        lambda console: EditingFeature(console, starts_programs=True),  # first, for pasted text
        lambda console: SimulationFeature(console, folder),
        lambda console: RemoteFeature(console, linked),
        *inviting,  # before PasteFeature, which takes any text
        lambda console: PasteFeature(console, save_template),
        EditorFeature,
        lambda console: CampaignFeature(console, scenario_titles),
        lambda console: NotebookFeature(console, export_notebook),
        PreparationFeature,
        lambda console: HistoryFeature(console, folder),
        lambda console: SettingsFeature(console, save_settings),
    ]


def joined_features(own: Path | None, linked: Callable[[], bool], *, follows: bool) -> FeatureMakers:
    """Return the features of a console that has joined a host.

    `own` is the campaign's folder, for a GM who owns the machine. Nobody else gets what reaches a file.
    """
    if own:
        return console_features(own, linked)
    from sw_console.net.programs import built_in_scenarios
    from sw_console.tui.console.campaign_feature import CampaignFeature
    from sw_console.tui.console.settings_feature import SettingsFeature
    from sw_console.tui.notebook.editing_feature import EditingFeature
    from sw_console.tui.notebook.notebook_feature import NotebookFeature
    from sw_console.tui.notebook.preparation_feature import PreparationFeature
    from sw_console.tui.remote.remote_feature import RemoteFeature

    return [
        EditingFeature,
        lambda console: RemoteFeature(console, linked, follows=follows),
        lambda console: CampaignFeature(console, lambda: dict.fromkeys(built_in_scenarios(), "")),
        NotebookFeature,
        PreparationFeature,
        SettingsFeature,
    ]
