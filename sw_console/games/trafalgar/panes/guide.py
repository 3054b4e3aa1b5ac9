"""Hints for a newcomer's first turns, the map's part of the help, and the tones of the log."""

from typing import TYPE_CHECKING

from sw_console.core.words import _
from sw_console.games.trafalgar.terms import Stage
from sw_console.ui.menu import Item

if TYPE_CHECKING:
    from sw_console.games.trafalgar.panes.desk import SeaDesk

_HINTED_TURNS = 3
TONES = {
    **dict.fromkeys(("turn", "won", "drawn"), "title"),
    **dict.fromkeys(
        ("sail-set", "wind-held", "lay-still", "ordered", "posted", "will-load", "follows", "breaks-line"), "dim"
    ),
    **dict.fromkeys(("captured", "retaken", "doused", "rudder-mended"), "good"),
    **dict.fromkeys(
        ("holed", "wind-changed", "ablaze", "burnt", "crew-lost", "rudder-lost", "dismasted", "collided"), "warn"
    ),
    **dict.fromkeys(("sunk", "struck", "exploded", "friendly-fire"), "bad"),
}


def hint(desk: "SeaDesk") -> str:
    action = desk.action
    if action.turn > _HINTED_TURNS or action.phase is Stage.OVER:
        return ""
    if desk.aiming is Stage.MOVE:
        return _("enter steers this helm. Or choose a marked square with the arrows, and the heading with r.")
    if desk.aiming:
        return _("The marks are your broadsides' arcs. enter fires; the damage is applied when both sides have fired.")
    if action.phase is Stage.INITIATIVE:
        return _(
            "Yours is the capital letter; the stroke is its bow. A turn is fire, movement, crews. Press n to begin."
        )
    if action.phase is Stage.CREW:
        return _("The guns reload by themselves; a has other shot, and boarding. Press n to go on.")
    if not desk.has_something_to_do():
        return _(
            "Nothing more can be done in this phase: guns bear only to the sides, up to 8 squares. Press n to go on."
        )
    if action.phase is Stage.FIRE:
        return _("The enemy is in your broadside. Press f to fire.")
    return _(
        "You are fastest with the wind on your quarter, and cannot sail into it. s makes more sail. Press m to move."
    )


def map_guide() -> list[Item]:
    marks = [
        ("V^ V> Vv V<", _("A ship, by its first letter, and its heading. The first side is in capitals.")),
        (
            "V/ V\\ /V \\V",
            _("North-east, south-east, south-west and north-west: the stroke is on the side of the bow."),
        ),
        ("V_", _("It has struck.")),
        ("* & ! +", _("Beside a ship: on fire, grappled or fouled, in the grey zone, at anchor.")),
        (".' .- .,", _("Firing: the arcs, by the dice that the range costs. Moving: the squares in reach.")),
        ("===###xx..", _("Hull boxes: the grey zone, sound, lost at the end of this phase, and lost.")),
        ("[xxoo]", _("Fatigue, out of the ship's limit.")),
    ]
    return [Item(_("The map and the sheet")), *(Item(mark, words) for mark, words in marks)]
