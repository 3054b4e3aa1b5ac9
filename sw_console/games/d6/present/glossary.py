"""The signs and terms of a D6 screen, as the help explains them."""

from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_
from sw_console.present.forms import Item

_MAP_SIGNS = {
    "K^ d>": N_("A figure, by its initial, and its facing. Sides take turns at capitals and small letters."),
    "t<2!": N_("Its number in the tracker; then ! if it is hurt, ? if it is hidden, + if more share its square."),
    "t1t2t3": N_(
        "Figures side by side, by their labels. From 10 up, the last two digits. The cursor gives the facing."
    ),
    "@": N_("Beside your own figure. c brings the map back to it."),
    "X_": N_("It is out of the fight."),
    "X=": N_("The hull of a craft that covers several squares."),
    "*3": N_("Three figures share the square. The line under the map names them."),
    "<t": N_("On the map's edge: a figure that is off the screen, that way. Click it to go there."),
    "-- | / \\": N_("A figure's last path."),
    "o ))": N_("A line of fire, and a tractor beam."),
    "?? ?": N_("A contact, and the squares where it may be."),
    ".' .- .,": N_("Moving: free, an action, or a roll to reach. Firing: short, medium and long range."),
    "` '": N_("Beyond the map's first size; and under fog, ground that is only remembered."),
    "$ !!": N_("A goal to reach, and a grenade on a timer."),
    "[] () [?": N_("A container, dropped items, and a container that only the GM sees. i loots them."),
    "+L #S ::": N_("A locked door, a secret door, and darkness."),
    "!? R?": N_("For the GM: a pinned note or trap, and where a reserve will arrive."),
}
_NOTATION = {
    "[x][o]+1": N_("In the tracker: an action spent, one left, and an extra reaction."),
    "[-] [2/5]": N_("In the tracker: it has no more actions this round; two of five are left."),
    "t1-t4": N_("In the tracker: a squad, with how many of it still fight. Choose it to list its members."),
    "[6+3]! 4 2": N_("In the log: the wild die with its re-rolls, then the other dice."),
    "[1]!": N_("A 1 on the wild die, to which the GM may add a complication."),
    "4D+2": N_("A die code: roll four dice, and add two pips. Three pips make a die."),
    "4D/13 60%": N_("The dice, the difficulty, and the chance of success."),
    "8l 3<2": N_("A path: a number is squares ahead, l and r turn, and 3<2 slips 3 ahead and 2 to the left."),
    "CP FP": N_("Character Points and Force Points."),
    "STR+1D": N_("Damage that adds to the Strength of whoever strikes."),
    "Dex Kno Mec": N_("Attributes: Dexterity, Knowledge, Mechanical, Perception, Strength and Technical."),
    "R3": N_("Round 3, the last in which an effect holds."),
}
_TERMS = {
    N_("wild die"): N_("One die of every roll. A 6 is added and rolled again, and a 1 may bring a complication."),
    N_("difficulty"): N_("The number that a roll must reach, from Very Easy to Heroic."),
    N_("margin"): N_("By how much a roll beat the other. The margin of damage over resistance decides the wound."),
    N_("resistance"): N_("The roll against damage: Strength and armor, or hull and shields."),
    N_("initiative"): N_("A Perception roll for each side. The winner chooses to go first or last."),
    N_("round"): N_("Five seconds. Everybody takes a first action, in the first pass, then a second, and so on."),
    N_("declare"): N_("To say how many actions a figure takes this round. Each after the first costs 1D on all."),
    N_("reaction"): N_("A dodge or parry, made when attacked. A late one is an extra action, so later rolls lose 1D."),
    N_("dodge"): N_("Its total takes the place of the range's difficulty for the rest of the round."),
    N_("Full evasion"): N_(
        "The roll is added to every shot at it this round. It can do nothing else but move, at this speed."
    ),
    N_("free move"): N_("A move that takes no action and no roll."),
    N_("automatic"): N_("A move that takes an action, but needs no roll."),
    N_("speed"): N_("Cautious is half a Move, cruise is one, high is two, and all-out is four."),
    N_("range"): N_("Point-blank, short, medium or long, by the weapon. The farther, the harder the shot."),
    N_("arc"): N_("Front, left, right or rear: where a weapon can fire, or a shield covers."),
    N_("cover"): N_("Whatever hides part of a target, and adds dice to the difficulty of hitting it."),
    N_("scale"): N_("Size, from character to Death Star. The smaller is harder to hit, and the larger to harm."),
    N_("stunned"): N_("It loses 1D for this round and the next."),
    N_("wounded"): N_("It falls, loses the rest of the round, and is at -1D until healed. Wounded twice is -2D."),
    N_("incapacitated"): N_("It is knocked out for some minutes, and cannot fight until it is healed."),
    N_("mortally wounded"): N_("It is unconscious, and rolls each round not to die. First aid can make it stable."),
    N_("ionized"): N_("A craft loses 1D on its controls and weapons, for this round and the next."),
    N_("Character Point"): N_("Spent after a roll for one more die, or between adventures to improve a skill."),
    N_("Force Point"): N_("Spent before rolling, it doubles a character's dice for the round."),
    N_("Dark Side Point"): N_("Given for an evil deed. With each one, a character may turn to the dark side."),
    N_("kept up"): N_("A power that stays in use. Each of its skills counts as an action in every round."),
    N_("squad"): N_(
        "Figures that take one order together, and may combine their fire. They can also be run one by one."
    ),
    N_("hidden"): N_("The players cannot see it until they find it. It is drawn in italics for the GM."),
    N_("contact"): N_("Something that sensors have detected, but not identified."),
    N_("reserve"): N_("A figure that waits off the map, for its round or for the GM."),
}


def glossary(battle: Battle, *, map_is_text: bool) -> list[Item]:
    """Return the notation and the terms, after the signs of the map and its ground if that is drawn as text."""
    grounds = [
        Item(
            symbol, translate_term(ground.name) + (f", {translate_term(str(ground.terrain))}" if ground.terrain else "")
        )
        for symbol, ground in battle.board.legend.items()
    ]
    signs = [Item(_("The map")), *(Item(sign, _(words)) for sign, words in _MAP_SIGNS.items()), *grounds]
    return [
        *(signs if map_is_text else ()),
        Item(_("Notation")),
        *(Item(sign, _(words)) for sign, words in _NOTATION.items()),
        Item(_("Terms")),
        *(Item(_(term), _(words)) for term, words in _TERMS.items()),
    ]
