"""Hints for a newcomer's first fight with the Force."""

from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.enums import Stage
from sw_console.games.d6.translation import _

_ROUNDS_WITH_HINTS = 6


def _turn_hint(screen: BattleScreen, figure: Figure, key: str) -> str:
    if key == "F" and figure.force.hurt_ago is not None:
        return screen.keys_or_taps(
            _("A stun or a wound drops every power. Press F to bring lightsaber combat up again."),
            _("A stun or a wound drops every power. Tap Use a power to bring lightsaber combat up again."),
        )
    hints = {
        "F": screen.keys_or_taps(
            _("Press F for your powers. Lightsaber combat adds sense to your blade, and lets you parry shots."),
            _("Tap Use a power. Lightsaber combat adds sense to your blade, and lets you parry shots."),
        ),
        "x": screen.keys_or_taps(
            _("An enemy is in reach: press x to strike. Each skill that you keep up costs 1D, and so does a parry."),
            _("An enemy is in reach: tap Strike. Each skill that you keep up costs 1D, and so does a parry."),
        ),
        "m": screen.keys_or_taps(
            _("Press m to close in, or F for another power. When you are shot at, deflect sends the bolt back."),
            _("Move to close in, or use another power. When you are shot at, deflect sends the bolt back."),
        ),
        "f": screen.keys_or_taps(_("Press f to fire, or F for a power."), _("Fire, or use a power.")),
        "n": screen.keys_or_taps(
            _("Nobody is in reach. Press n to pass, or F for a power."), _("Nobody is in reach. Pass, or use a power.")
        ),
    }
    return hints.get(key, "")


def force_hint(screen: BattleScreen, figure: Figure, key: str) -> str:
    """Return advice for the moment, in the first rounds. `key` is that of the action that is highlighted."""
    battle = screen.battle
    if battle.over or battle.round > _ROUNDS_WITH_HINTS:
        return ""
    if screen.aiming:
        is_power = screen.aiming.id == "power"
        return (
            screen.keys_or_taps(
                _("The panel has its odds, options and any warning. enter uses it, and esc goes back."),
                _("The panel has its odds, options and any warning."),
            )
            if is_power
            else ""
        )
    if battle.phase is Stage.INITIATIVE:
        return screen.keys_or_taps(
            _("Press n to roll initiative. u takes anything back, and ? has the rest."),
            _("Tap Roll initiative. The menu has Undo and Help."),
        )
    if battle.phase is Stage.ORDER:
        return screen.keys_or_taps(
            _("You won the initiative. Press l to go last and see their moves, or f to go first."),
            _("You won the initiative. Go last to see their moves before you act."),
        )
    if battle.phase is Stage.END:
        return screen.keys_or_taps(
            _("Everybody has acted. Press n for the next round."), _("Everybody has acted. Tap Next round.")
        )
    return _turn_hint(screen, figure, key) if screen.figure and figure.sheet.powers else ""
