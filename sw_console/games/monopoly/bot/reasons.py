"""Why a bot gives a command, in words."""

from collections.abc import Callable

from sw_console.games.monopoly.rules.ownership import filling_wins, score, spaces_left
from sw_console.games.monopoly.state.enums import ForceEffect, Stage
from sw_console.games.monopoly.state.match import Match
from sw_console.games.monopoly.translation import _
from sw_console.i18n.translate import N_

_FOR_A_CARD = {
    ForceEffect.SAY_NO: N_("What is at stake is worth a Say No card."),
    ForceEffect.LEAVE_JAIL: N_("A prisoner can neither bid nor collect rent."),
    ForceEffect.SWAP_BASES: N_("The swap brings a better base, or draws out a Say No card."),
    ForceEffect.TAKE_BASE: N_("A base that is taken from the enemy counts twice: one more here, and one fewer there."),
    ForceEffect.MOVE_ANYWHERE: N_("That space gives it a chance of a base."),
    ForceEffect.TAKE_CASH: N_("The cash is useful now, and an enemy who cannot pay must give a base."),
    ForceEffect.COLLECT: N_("Cash in hand can be bid, and pays debts."),
    ForceEffect.JAIL_ENEMY: N_("A prisoner can neither bid nor collect rent."),
    ForceEffect.TAKE_CARD: N_("It gains a card, and the enemy loses one."),
}
_FOR_A_COMMAND = {
    (Stage.ROLL, "roll"): N_("It has no card that is worth playing now."),
    (Stage.JAIL, "roll"): N_("Leaving now is not worth the fine."),
    (Stage.JAIL, "pay"): N_("A prisoner can neither bid nor collect rent."),
    (Stage.JUMP, "jump"): N_("Of the spaces in reach, that is the best for its cash and its next throw."),
    (Stage.JUMP, "pass"): N_("No space in reach would help its side."),
    (Stage.SEIZE, "seize"): N_("That space does most for its side, counting the cards that might defend it."),
    (Stage.SAY_NO, "pass"): N_("It has no Say No card to spare for this."),
    (Stage.DEBT, "pay"): N_("No card of its own would help with this debt."),
    (Stage.DISCARD, "discard"): N_("That is the card that it needs least."),
}


def _for_a_sale(view: Match, word: str, limit: Callable[[Match, int, str], int]) -> str:
    step = view.steps[-1]
    player, totals = view.players[step.who], score(view)
    if spaces_left(view) == 1:
        wins = filling_wins(view, step.space, step.who)
        return _("The last space wins the game.") if wins else _("Filling the last space would lose the game.")
    if word == "pass" and step.other and view.players[step.other].side == player.side:
        return _("An ally has the highest bid.")
    own = totals[player.side]
    valuation = _("With {cash} in hand and the bases at {own}-{others}, it would bid up to {limit}.").format(
        cash=player.cash, own=own, others=sum(totals.values()) - own, limit=limit(view, step.space, step.who)
    )
    if word == "buy":
        return f"{valuation} {_('It does not expect an auction to be cheaper.')}"
    return f"{valuation} {_('It expects its side to do better at auction.')}" if word == "auction" else valuation


def reason_for(view: Match, line: str, limit: Callable[[Match, int, str], int]) -> str:
    """Return the reason for a bot's command. `limit` gives the most that this bot would bid."""
    word, *rest = line.split()
    if word == "claim":
        return _("Rent that is not claimed is lost.")
    if word == "play":
        reason = _(_FOR_A_CARD[view.box.force[rest[1]].effect])
    elif view.stage in (Stage.BUY, Stage.AUCTION):
        return _for_a_sale(view, word, limit)
    else:
        reason = _(_FOR_A_COMMAND[view.stage, word])
    is_for_dearest = rest[-1:] == [str(view.box.ranked[0])]
    return f"{reason} {_('The dearest space also wins a tie.')}" if is_for_dearest else reason
