"""Hints for a newcomer's first turns, the map's part of the help, and the tones of the log."""

from sw_console.games.trafalgar.present.screen import SeaScreen
from sw_console.games.trafalgar.present.sea_map import glyph
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Stage
from sw_console.games.trafalgar.translation import _
from sw_console.present.forms import Item

_HINTED_TURNS = 3
TONES = {
    **dict.fromkeys(("turn", "won", "drawn"), "title"),
    **dict.fromkeys(
        ("sail-set", "wind-held", "lay-still", "ordered", "posted", "will-load", "follows", "breaks-line"), "dim"
    ),
    **dict.fromkeys(("fleet-sail-set", "fleet-will-load", "check-passed", "check-failed", "pumped"), "dim"),
    **dict.fromkeys(("captured", "retaken", "doused", "rudder-mended"), "good"),
    **dict.fromkeys(
        ("holed", "wind-changed", "ablaze", "burnt", "crew-lost", "rudder-lost", "dismasted", "collided"), "warn"
    ),
    **dict.fromkeys(("sunk", "struck", "exploded", "friendly-fire"), "bad"),
}


def _occasion(screen: SeaScreen, battle: SeaBattle, ship: Ship) -> str:
    """Return a hint for a situation that may first arise after the hinted turns, or ""."""
    if battle.phase is Stage.MOVE and ship.heading is battle.wind.origin:
        return screen.keys_or_taps(
            _("You are head to wind. m pivots the ship out of it, for one fatigue."),
            _("You are head to wind. Move pivots the ship out of it, for one fatigue."),
        )
    if battle.phase is not Stage.CREW:
        return ""
    if battle.is_sinking(ship):
        return _("In the grey zone you fire half, and may strike or sink each turn. Two crews at the pumps help.")
    if ship.fires:
        return _("Each fire costs a hull point a turn. A second crew helps to put it out, but leaves its guns.")
    if len(battle.around(ship.at, 1)) > 1:
        return _("You are alongside, and can board. Taking a ship needs two wins: first its deck, and then the ship.")
    return ""


def hint(screen: SeaScreen) -> str:
    battle, ship = screen.battle, screen.ship
    if not (ship and screen.decides and screen.commands(ship)) or battle.phase is Stage.OVER:
        return ""
    if screen.due and not screen.aiming and (words := _occasion(screen, battle, ship)):
        return words
    if battle.turn > _HINTED_TURNS:
        return ""
    if screen.aiming and screen.aiming.id == "move":
        return screen.keys_or_taps(
            _("enter steers this helm. Or choose a marked square with the arrows, and the heading with r."),
            _("Steer takes this helm. Or tap a marked square, and choose the Heading."),
        )
    if screen.aiming:
        return screen.keys_or_taps(
            _("The marks are your broadsides' arcs. enter fires; the damage is applied when both sides have fired."),
            _("The marks are your broadsides' arcs. The damage is applied when both sides have fired."),
        )
    if battle.phase is Stage.INITIATIVE:
        words = screen.keys_or_taps(
            _("Yours is {mark}: the stroke is its bow. A turn is fire, movement, crews. Press n to begin."),
            _("A turn is fire, movement, crews. Tap Next to begin."),
        )
        return words.format(mark=glyph(battle, ship))
    if battle.phase is Stage.CREW:
        return screen.keys_or_taps(
            _("The guns reload by themselves; a has other shot, and boarding. Press n to go on."),
            _("The guns reload by themselves; Orders has other shot, and boarding. Tap Next to go on."),
        )
    if battle.phase is Stage.FIRE:
        if screen.due:
            return screen.keys_or_taps(
                _("The enemy is in your broadside. Press f to fire."), _("The enemy is in your broadside. Tap Fire.")
            )
        if any(each.fired for each in ship.batteries.values()):
            return screen.keys_or_taps(
                _("The damage is applied when both sides have fired. Press n to go on."),
                _("The damage is applied when both sides have fired. Tap Next to go on."),
            )
        return screen.keys_or_taps(
            _("You have no shot this turn: guns bear only to the sides, over the marked squares. Press n to go on."),
            _("You have no shot this turn: guns bear only to the sides. Tap Next to go on."),
        )
    if screen.due:
        return screen.keys_or_taps(
            _("You are fastest with the wind on your quarter, and cannot sail into it. Press m to move."),
            _("You are fastest with the wind on your quarter, and cannot sail into it. Tap Move."),
        )
    return screen.keys_or_taps(
        _("That is all your movement. Press n to go on."), _("That is all your movement. Tap Next to go on.")
    )


def map_guide(*, map_is_text: bool) -> list[Item]:
    """Return the help on signs and terms. A map that is drawn as a picture has none of the map's signs."""
    map_marks = [
        ("V^ V> Vv V<", _("A ship, by its letter, and its heading. The first side is in capitals.")),
        (
            "V/ V\\ /V \\V",
            _("North-east, south-east, south-west and north-west: the stroke is on the side of the bow."),
        ),
        ("V_", _("It has struck.")),
        ("P>2", _("When a side has more ships than letters, the smallest have a number too: P2.")),
        ("* & ! +", _("Beside a ship: on fire, grappled or fouled, in the grey zone, at anchor.")),
        (".' .- .,", _("Firing: the arcs, by the dice that the range costs. Moving: the squares in reach.")),
    ]
    sheet_marks = [
        ("===###xx..", _("Hull boxes: the grey zone, sound, lost at the end of this phase, and lost.")),
        ("[xxoo]", _("Fatigue, out of the ship's limit.")),
    ]
    terms = [
        (
            _("wind rose"),
            _("Above the fleets: the arrow is the way that the wind blows, with the allowance on each heading."),
        ),
        (_("allowance"), _("How far a ship may move this turn, by its sail, its damage and its heading to the wind.")),
        (_("restart"), _("A penalty on the allowance of a ship that has drifted or pivoted, until it moves (T34).")),
        (_("broadside"), _("The guns of one side, port or starboard. Once fired, they must be loaded again.")),
        (_("rake"), _("Fire along the length of a ship, from ahead or astern, which does more harm.")),
        (_("grey zone"), _("The last hull boxes. A ship that is down to them may strike or sink.")),
        (_("struck"), _("It has surrendered, and can be taken as a prize.")),
        (_("fatigue"), _("What tiring tasks cost a crew. At its limit, the ship is exhausted.")),
        (_("score"), _("The power of each enemy ship sunk or struck, double for a prize, and half if it withdrew.")),
        ("12/20 -3", _("In the fleets: hull left, of the whole, and the damage that lands at the end of this phase.")),
    ]
    return [
        Item(_("The map and the sheet")),
        *(Item(mark, words) for mark, words in [*(map_marks if map_is_text else ()), *sheet_marks]),
        Item(_("Terms")),
        *(Item(term, words) for term, words in terms),
    ]
