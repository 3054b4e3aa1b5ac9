"""What the players may not know of a figure that they can see: its true name, the notes on it, and its numbers."""

from collections.abc import Sequence

from attrs import evolve

from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.draft import Draft
from sw_console.games.d6.state.sheet import Sheet

_VISIBLE = (
    *("title", "kind", "scale", "symbol", "length", "width", "move", "nature", "species", "description"),
    *("weapons", "armor", "flight_suit"),
    *("space", "flies", "ceiling", "maneuverability", "hull", "shields", "reserve_shields", "cover", "piloting"),
    *("model", "sensors", "hyperdrive", "backup", "nav_computer"),
)
"""The fields of a sheet that can be seen, or that go with a type of craft. Any new field starts out hidden."""
_PRIVATE_VALUES = {"force-point": ("left",)}
"""The values, by type of event, that would give the numbers of the event's `who` away."""


def hides_skills(battle: Battle) -> bool:
    """Return whether this campaign keeps the numbers of each side's figures from the other sides."""
    return battle.options.get("npc_skills") == "hidden"


def without_gm_secrets(figure: Figure) -> Figure:
    """Return the figure without its true name or the GM's notes."""
    if figure.true_name is None and figure.gm_notes is None:
        return figure
    return evolve(figure, true_name=None, gm_notes=None)


def as_it_looks(battle: Battle, figure: Figure) -> Figure:
    """Return the figure with only what it looks like, carries openly and suffers.

    A weapon that is made to be concealed shows once it has been fired, or its owner is down.
    """
    sheet, concealable = figure.sheet, battle.tables["people"]["concealed"]
    visible = {name: getattr(sheet, name) for name in _VISIBLE}
    if not figure.is_down:
        visible["weapons"] = tuple(
            weapon
            for weapon in sheet.weapons
            if weapon.name in figure.fired or not any(word in weapon.name.lower() for word in concealable)
        )
    return evolve(figure, sheet=Sheet(**visible), skills_hidden=True)


def without_others_notes(view: Battle, played: Sequence[str]) -> Battle:
    """Return a side's view with players' notes and drafts only for the figures, or the side, that a seat plays."""
    for figure in view.with_player_notes:
        if figure.id not in played and figure.side not in played:
            view = view.with_figure(evolve(figure, player_notes=None))
    return _without_others_drafts(view, played)


def _without_others_drafts(view: Battle, played: Sequence[str]) -> Battle:
    """Return a side's view with the choices of only those half-made characters that a seat is making."""
    if not view.campaign.drafts:
        return view
    own = {*played, *(each.id for each in view.everyone if each.side in played)}
    drafts = {
        id: draft if draft.player in own else Draft(id, draft.player, name=draft.name, withheld=True)
        for id, draft in view.campaign.drafts.items()
    }
    return evolve(view, campaign=evolve(view.campaign, drafts=drafts))


def private_values(type: str) -> tuple[str, ...]:
    """Return the values of this type of event that are left out when its subject's skills are hidden."""
    return _PRIVATE_VALUES.get(type, ())
