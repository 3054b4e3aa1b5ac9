"""Hints for a newcomer's first fight with the Force."""

from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.force import reach
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.enums import Stage
from sw_console.games.d6.state.force import Gift
from sw_console.games.d6.translation import _

_ROUNDS_WITH_HINTS = 6


def _turn_hint(screen: BattleScreen, figure: Figure) -> str:
    battle, force = screen.battle, figure.force
    has_blade = any(each.basic_skill == "lightsaber" for each in figure.sheet.weapons)
    if has_blade and not (force.with_gift(Gift.PARRY_BOLTS) or force.with_gift(Gift.BARRED)):
        if force.hurt_ago is not None:
            return _("A stun or a wound drops every power. Press F to bring lightsaber combat up again.")
        return _("Press F for your powers. Lightsaber combat adds sense to your blade, and lets you parry shots.")
    foes = (each for each in battle.everyone if each.side != figure.side and battle.in_fight(each))
    if any(reach.can_touch(battle, figure, each) for each in foes):
        return _("An enemy is in reach: a, then Strike. Each skill that you keep up costs 1D, and so does a parry.")
    return _("Press m to close in, or F for another power. When you are shot at, deflect sends the bolt back.")


def force_hint(screen: BattleScreen, figure: Figure) -> str:
    """Return advice for the moment, in the first rounds."""
    battle = screen.battle
    if battle.over or battle.round > _ROUNDS_WITH_HINTS:
        return ""
    if screen.aiming:
        is_power = screen.aiming.id == "power"
        return (
            _("The panel has its odds, options and any warning. enter uses it, and esc goes back.") if is_power else ""
        )
    if battle.phase is Stage.INITIATIVE:
        return _("Press n to roll initiative. u takes anything back, and ? has the rest.")
    if battle.phase is Stage.ORDER:
        return _("You won the initiative. Press l to go last and see their moves, or f to go first.")
    if battle.phase is Stage.END:
        return _("Everybody has acted. Press n for the next round.")
    return _turn_hint(screen, figure) if screen.figure and figure.sheet.powers else ""
