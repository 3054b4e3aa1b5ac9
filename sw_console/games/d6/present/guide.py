"""Hints for a newcomer's first round, the map's part of the help, and the tones of the log."""

from sw_console.games.d6.present.force.force_hints import force_hint
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Stage
from sw_console.games.d6.translation import _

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


def _key_to_press(screen: BattleScreen, figure: Figure) -> str:
    from sw_console.games.d6.present.turns import next_action  # it loads most of the rules, unlike the first screen

    battle = screen.turn.drafted
    return next_action.leading_key(screen, figure, next_action.best_shot(battle, battle.figures[figure.id]))


def hint(screen: BattleScreen) -> str:
    battle = screen.battle
    figure = battle.figures.get(screen.actor or "")
    if not (figure or screen.decides):  # each hint names an action, and a seat that waits has none
        return ""
    if (own := figure or screen.own_figure) and any(each.sheet.powers for each in battle.everyone):
        return force_hint(screen, own, _key_to_press(screen, own) if figure and not screen.aiming else "")
    if battle.round == 2 and not (battle.over or screen.aiming) and _yet_to_act(battle, figure):
        return screen.keys_or_taps(
            _("That is the whole game: move, fire, dodge. u takes anything back, and ? has the rest. Good hunting."),
            _("That is the whole game: move, fire, dodge. The menu has Undo and Help. Good hunting."),
        )
    if battle.round > 1 or battle.over or not battle.in_rounds:
        return ""
    if battle.phase is Stage.INITIATIVE:
        return screen.keys_or_taps(
            _("Your ships are the capital letters, and the arrow is the way they face. Press n to roll initiative."),
            _("Each ship points the way that it faces. Tap Roll initiative."),
        )
    if battle.phase is Stage.ORDER:
        return screen.keys_or_taps(
            _("You won the initiative. Press l to go last and see their moves, or f to go first."),
            _("You won the initiative. Go last to see their moves before you act."),
        )
    if battle.phase is Stage.END or figure is None:
        return screen.keys_or_taps(
            _("Everybody has acted. Press n for the next round."), _("Everybody has acted. Tap Next round.")
        )
    if screen.aiming and screen.aiming.id == "move":
        return screen.keys_or_taps(
            _(
                "A move is suggested: enter flies it, and tab suggests others. Or steer with the arrows and r, "
                "or click a square twice."
            ),
            _("A move is suggested: Move flies it, and Suggest shows others. Or tap a marked square."),
        )
    if screen.aiming:
        return screen.keys_or_taps(
            _("tab steps through the targets and their odds. enter fires, and esc goes back."),
            _("Tap a target to see its odds, and then Fire."),
        )
    key = _key_to_press(screen, figure)
    if key == "x":
        return screen.keys_or_taps(
            _("An enemy is in reach. Press x to strike."), _("An enemy is in reach. Tap Strike.")
        )
    if key == "m":
        words = screen.keys_or_taps(
            _("{name}'s turn. Each action after the first costs 1D on every roll: + and - show it. Press m to move."),
            _("{name}'s turn. Each action after the first costs 1D on every roll. Tap Move."),
        )
        return words.format(name=figure.name)
    if key == "f":
        return screen.keys_or_taps(
            _("{name} has an action left, and an enemy in its arc. Press f to fire."),
            _("{name} has an action left, and an enemy in its arc. Tap Fire."),
        ).format(name=figure.name)
    return screen.keys_or_taps(
        _("{name} has nobody in its front arc and in range. Press n to pass."),
        _("{name} has nobody in its front arc and in range. Tap Pass."),
    ).format(name=figure.name)
