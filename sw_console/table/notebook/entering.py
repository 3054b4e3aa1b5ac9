"""The command that begins a scene from a page of the notebook."""

from collections.abc import Sequence
from typing import cast

from attrs import evolve, frozen

from sw_console.engine.command import CampaignCommand, CampaignResult, Context
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM
from sw_console.engine.notebook import vocabulary
from sw_console.engine.notebook.lookup import Found, scene_of
from sw_console.engine.notebook.state import Adventure, Notebook, Page
from sw_console.engine.notebook.steps import setting_of
from sw_console.engine.notebook.vocabulary import Label
from sw_console.engine.parsing.grammar import Argument, argument
from sw_console.engine.parsing.splitting import split_list
from sw_console.engine.party.arrival import BLANK, arrival_at
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.state import Campaign, Scene
from sw_console.i18n.text import folded
from sw_console.i18n.translate import N_, _
from sw_console.table.commands.scenes import NextScene, SceneRequest
from sw_console.table.notebook.pages import PAGE

WHO = Argument("ID,…", lambda text, context: tuple(split_list(text)))


def adventure_of(notebook: Notebook, page: Page) -> Adventure | None:
    return notebook.adventures.get(page.source.adventure) if page.source else None


def party_for(page: Page, campaign: Campaign) -> tuple[str, ...] | None:
    """Return who goes to a page's scene: those that its `Party:` line names, () for everybody, or None for nobody."""
    line = setting_of(page, Label.PARTY)
    said = folded(line.target) if line else ""
    if said in vocabulary.NOBODY:
        return None
    try:
        arrival_at(campaign, page.game or campaign.scene.game, (), ())
    except Refusal:
        return None  # the campaign has no party yet, so the scenario's own figures stay
    return () if not line or said in vocabulary.CHOOSE else tuple(split_list(line.target))


class _PageReader:
    """Gives `scene` the scenario that a page holds, in place of a file."""

    def __init__(self, reader: Reader, page: Page, adventure: Adventure | None) -> None:
        self._reader, self._page, self._adventure = reader, page, adventure

    def with_notes(self, campaign: Campaign, scenario: str) -> Campaign:
        return campaign

    def scene(self, name: str, campaign: Campaign, party: Sequence[str] | None) -> Scene:
        return evolve(self._reader.page_campaign(self._page, self._adventure, campaign, party).scene, visit=0)


@frozen
class Enter(CampaignCommand):
    word = "enter"
    summary = N_(
        "Go to the scene that a page of the notebook describes, with the party or with those after who=. One that was"
        " begun already goes on as it was left."
    )
    during_pause = False

    found: Found = argument(PAGE)
    who: tuple[str, ...] | None = argument(WHO, None, named=True)

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        owner, key, page = self.found
        if owner != GM:
            raise Refusal(Kind.ILLEGAL, _("Only a page of the GM's can be a scene."))
        if id := scene_of(campaign, key):
            is_chosen = setting_of(page, Label.PARTY) is not None  # so going back is a cut, and nobody moves
            party = self.who or (None if is_chosen else party_for(page, campaign))
            return NextScene(SceneRequest("go", id, party)).enact(campaign, context)
        reader = _PageReader(context.reader(), page, adventure_of(campaign.notebook, page))
        request = SceneRequest("", key if page.scenario else BLANK, self.who or party_for(page, campaign))
        after, *events = NextScene(request).enact(campaign, context._replace(reader=lambda: cast(Reader, reader)))
        return evolve(
            after, notebook=evolve(after.notebook, scenes={**after.notebook.scenes, after.current: key})
        ), *events
