"""The scenario of a page's scene, and the position that an adventure opens on."""

import json
from collections.abc import Callable
from typing import Any

from attrs import evolve

from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM
from sw_console.engine.notebook.lookup import scene_pages
from sw_console.engine.notebook.merging import merged
from sw_console.engine.notebook.state import Adventure, LoadedAdventure, Notebook, Page
from sw_console.engine.notebook.steps import public_title, setting_of
from sw_console.engine.notebook.vocabulary import Label
from sw_console.engine.plugins import load_game
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.state import Campaign
from sw_console.i18n.translate import _


def _add_adventure(data: dict[str, Any], adventure: Adventure, *, is_first: bool) -> None:
    """Give a scenario its adventure's stat blocks and, if it is the first, the options of a new campaign."""
    if str(data.setdefault("game", adventure.game)).strip().lower() != adventure.game:
        return
    game = load_game(adventure.game)
    additions = {"options": dict(game.new_campaign_options) if is_first else {}}
    if "templates" in game.scenario_keys:
        additions["templates"] = json.loads(adventure.templates)
    for key, added in additions.items():
        if added and isinstance(own := data.get(key, {}), dict):
            data[key] = added | own


def scenario_of(
    page: Page, adventure: Adventure | None, blank: Callable[[], dict[str, Any] | None], after: Campaign | None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the data of a page's scenario, and that of the files which it names. Raises LoadError."""
    stored: dict[str, Any] = json.loads(page.scenario) if page.scenario else {"data": blank(), "files": {}}
    if (data := stored["data"]) is None:
        raise LoadError(page.title, _("No game that is installed has scenes without a scenario."))
    if not page.scenario or "title" not in data or setting_of(page, Label.TITLE):
        data["title"] = public_title(page)
    if adventure:
        own = after.notebook.pages_of(GM) if after else {}
        played = [own[key] for key in after.notebook.scenes.values() if key in own] if after else []
        is_begun = any(
            each.source and page.source and each.source.adventure == page.source.adventure for each in played
        )
        _add_adventure(data, adventure, is_first=not is_begun)
    return data, stored["files"]


def opening_position(loaded: LoadedAdventure, reader: Reader) -> Campaign:
    """Return a new campaign in an adventure's first scene, before `Game.begin`. Raises LoadError."""
    notebook = merged(Notebook(), loaded).notebook
    first = next(iter(scene_pages(notebook, loaded.key)), None)
    page = first.page if first else Page(loaded.adventure.title or _("Adventure"))
    campaign = reader.page_campaign(
        page, loaded.adventure, None, None, loaded.places[first.key].scenario if first else ""
    )
    notebook = evolve(notebook, scenes={campaign.current: first.key} if first else {})
    return evolve(campaign, title=loaded.adventure.title or campaign.title, notebook=notebook)
