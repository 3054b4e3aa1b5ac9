"""Hints for a newcomer's first round, the map's part of the help, and the tones of the log."""

from sw_console.games.d6.present.force_hints import force_hint
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Stage, translate_term
from sw_console.games.d6.translation import _
from sw_console.present.forms import Item

TONES = {
    **dict.fromkeys(("power-used", "deflected-home", "absorbed", "absolved", "redeemed"), "good"),
    **dict.fromkeys(("power-lost", "power-failed", "dark-point"), "warn"),
    **dict.fromkeys(("turned-dark", "consumed"), "bad"),
    **dict.fromkeys(("round", "won", "drawn"), "title"),
    **dict.fromkeys(("round-ended", "declared", "passed", "wore-off", "drifted", "stopped"), "dim"),
    **dict.fromkeys(
        (
            "hit",
            "struck-home",
            "succeeded",
            "identified",
            "healed",
            "surfaced",
            "poison-resisted",
            "repaired",
            "plotted",
        ),
        "good",
    ),
    **dict.fromkeys(
        (
            "disarmed",
            "poisoned",
            "fatigued",
            "began-drowning",
            "damaged",
            "wounded",
            "stunned",
            "ionized",
            "frozen",
            "spun",
            "slipped",
            "fell",
            "contact",
        ),
        "warn",
    ),
    **dict.fromkeys(
        (
            "destroyed",
            "died",
            "drowned",
            "knockout",
            "collided",
            "rammed",
            "blast",
            "mishap",
            "overloading",
            "breaking-up",
        ),
        "bad",
    ),
}


def _yet_to_act(battle: Battle, figure: Figure | None) -> bool:
    """Return whether the round waits for the first choice of this figure's side, whoever won the initiative."""
    if figure is None or battle.phase is not Stage.ACTIONS:
        return battle.phase is Stage.ORDER
    return not any(each.doings.passes or each.doings.moved for each in battle.everyone if each.side == figure.side)


def _has_shot(battle: Battle, figure: Figure) -> bool:
    from sw_console.games.d6.present import (
        suggestions,  # it loads most of the rules, which the first screen does not need
    )

    return any(map(suggestions.is_clear, suggestions.shots(battle, figure, enough=1)))


def hint(screen: BattleScreen) -> str:
    battle = screen.battle
    figure = battle.figures.get(screen.actor or "")
    if (own := figure or screen.own_figure) and any(each.sheet.powers for each in battle.everyone):
        return force_hint(screen, own)
    if battle.round == 2 and not (battle.over or screen.aiming) and _yet_to_act(battle, figure):
        return _("That is the whole game: move, fire, dodge. u takes anything back, and ? has the rest. Good hunting.")
    if battle.round > 1 or battle.over:
        return ""
    if battle.phase is Stage.INITIATIVE:
        return _("Your ships are the capital letters, and the arrow is the way they face. Press n to roll initiative.")
    if battle.phase is Stage.ORDER:
        return _("You won the initiative. Press l to go last and see their moves, or f to go first.")
    if battle.phase is Stage.END or figure is None:
        return _("Everybody has acted. Press n for the next round.")
    if screen.aiming and screen.aiming.id == "move":
        return _(
            "A move is suggested: enter flies it, and tab suggests others. Or steer with the arrows and r, "
            "or click a square twice."
        )
    if screen.aiming:
        return _("tab steps through the targets and their odds. enter fires, and esc goes back.")
    if not battle.carrier(figure).doings.moved:
        words = _(
            "{name}'s turn. Each action after the first costs 1D on every roll: + and - show it. Press m to move."
        )
        return words.format(name=figure.name)
    if _has_shot(battle, figure):
        return _("{name} has an action left, and an enemy in its arc. Press f to fire.").format(name=figure.name)
    return _("{name} has nobody in its front arc and in range. Press n to pass.").format(name=figure.name)


def map_guide(battle: Battle) -> list[Item]:
    marks = [
        ("X^ t>", _("A figure and its facing. Sides take turns at capitals and small letters.")),
        ("X^2!", _("Its number in the tracker; then ! if it is hurt, ? if it is hidden, + if more share its square.")),
        ("X_", _("It is out of the fight.")),
        ("*3", _("Three figures share the square. The line under the map names them.")),
        ("<t", _("On the map's edge: a figure that is off the screen, that way. Click it to go there.")),
        ("-- | / \\", _("A figure's last path.")),
        ("?? ?", _("A contact, and the squares where it may be.")),
        (".' .- .,", _("Moving: free, an action, or a roll to reach. Firing: short, medium and long range.")),
        ("` '", _("Beyond the map's first size; and under fog, ground that is only remembered.")),
        ("$ !!", _("A goal to reach, and a grenade on a timer.")),
        ("[x][o]+1", _("In the tracker: an action spent, one left, and an extra reaction.")),
        ("[6+3]! 4 2", _("In the log: the wild die with its re-rolls, then the other dice.")),
    ]
    grounds = [
        (symbol, translate_term(ground.name) + (f", {translate_term(str(ground.terrain))}" if ground.terrain else ""))
        for symbol, ground in battle.board.legend.items()
    ]
    return [Item(_("The map")), *(Item(mark, words) for mark, words in (*marks, *grounds))]
