"""The next steps of a campaign that has only just begun, shown above the cast of its empty scene."""

from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import NOTHING, do, opening_line
from sw_console.present.pages import entry
from sw_console.present.text import Line, Span, paragraphs


def first_steps(screen: BattleScreen, width: int) -> list[Line]:
    """Return the steps while the campaign's only scene has nobody in it but the party, and otherwise nothing."""
    campaign, battle = screen.frontend.context.campaign, screen.battle
    if not screen.is_gm:
        return [] if battle.roster else [*paragraphs([_("Nobody is in this scene yet.")], width, "dim")]
    is_first = sum(bool(scene.visit) for scene in campaign.scenes.values()) == 1
    is_bare = not (battle.goals or battle.in_rounds or campaign.scene.briefing)
    only_the_party = all(each.side in campaign.scene.party_sides for each in battle.everyone)
    if battle.roster and not (is_first and is_bare and only_the_party and len(battle.sides) > 1):
        return []
    return [
        [Span(_("Next steps"), "title")],
        *entry("M", _("Make characters, and a ship if they have one."), do("open_builder"), width),
        *entry("J", _("Seat the players, at terminals or browsers of their own."), do("explain_seating"), width),
        *entry("N", _("Begin a scene, with the party in it."), opening_line("scene "), width),
        *entry("H", _("See the party, at any time."), do("open_party"), width),
        (),
    ]


def seating_form() -> Form:
    """Describe the ways for a player to take a seat."""
    ways = (
        (_("On this machine"), "sw-console join CAMPAIGN --seat ID"),
        (_("Over SSH"), "sw-console invite CAMPAIGN --seat ID --key FILE"),
        (_("Side by side, in tmux"), "sw-console share CAMPAIGN --tmux"),
    )
    intro = _("Each character's id is a seat. One keyboard is enough too: the GM can act for anybody.")
    return Form(_("Seat the players"), [Item(*way, NOTHING) for way in ways], intro, searchable=False)
