"""The dice, the jail, and what each space does to whoever lands on it, Chance cards included."""

from sw_console.games.monopoly.rules import debts
from sw_console.games.monopoly.rules.ownership import bases, enemies
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from sw_console.games.monopoly.state.box import Chance
from sw_console.games.monopoly.state.enums import BANK, EMPIRE, NOBODY, REBELS, Cause, ChanceEffect, SpaceKind, Stage
from sw_console.games.monopoly.state.match import PendingStep

MOST_DRAWS = 50
"""A limit for one command, since another box's cards could send a token from one card space to another for ever."""
_DECKS = {SpaceKind.REBEL_CARD: REBELS, SpaceKind.EMPIRE_CARD: EMPIRE}
_CHOICES = {SpaceKind.HYPERDRIVE: Stage.JUMP, SpaceKind.BOUNTY_HUNTER: Stage.SEIZE}
_ONLY_DOUBLES = ((2,), (12,))


def roll(tx: MonopolyTransaction) -> None:
    """Roll for the player whose turn it is, and move them or try for the double that opens the jail."""
    id, referee = tx.state.turn, tx.referee
    player = tx.state.players[id]
    if tx.state.claims:
        debts.lapse(tx, [each for each in tx.state.claims if each.other != id])
    given = referee.given_total(id)
    dice = (referee.die(id), referee.die(id)) if given is None else (given,)
    total = sum(dice)
    double = dice[0] == dice[-1] if given is None else dice in _ONLY_DOUBLES
    counts_as_double = double and not player.jailed
    doubles = tx.state.doubles + 1 if counts_as_double else tx.state.doubles
    tx.set(dice=dice, doubles=doubles, to_roll=counts_as_double)
    if player.jailed:
        _roll_in_jail(tx, id, total, double)
    elif double and doubles >= tx.box.numbers.doubles_to_jail:  # M10
        tx.tell("speeding", who=player.name, dice=dice, doubles=doubles)
        imprison(tx, id)
    else:
        forward(tx, id, total, "rolled", dice, double)


def _roll_in_jail(tx: MonopolyTransaction, id: str, total: int, double: bool) -> None:
    player, numbers = tx.state.players[id], tx.box.numbers
    if double:
        forward(tx, id, total, "escaped", tx.state.dice)  # with no second roll (M18)
        return
    tx.place_token(id, player.at, True, player.tries + 1)
    tx.tell("held", who=player.name, dice=tx.state.dice, tries=player.tries + 1, most=numbers.jail_tries)
    if player.tries + 1 >= numbers.jail_tries:  # M19, M20
        tx.push(PendingStep(Stage.RELEASE, id, amount=total))
        debts.owe(tx, id, BANK, numbers.fine, Cause.FINE)


def imprison(tx: MonopolyTransaction, id: str) -> None:
    """Send a player to jail with no salary (M12). If it is their turn, it ends (M11)."""
    tx.place_token(id, tx.box.jail, True)
    if id == tx.state.turn:
        tx.set(to_roll=False)
    tx.tell("jailed", who=tx.state.players[id].name)


def forward(
    tx: MonopolyTransaction,
    id: str,
    count: int,
    event: str,
    dice: tuple[int, ...] | None = None,
    double: bool | None = None,
) -> None:
    """Move a token forward and land it. Any salary is paid before what the space costs (M12, M13)."""
    player, box = tx.state.players[id], tx.box
    laps, to = divmod(player.at + count, len(box.spaces))
    tx.place_token(id, to)
    if tx.referee.heard:
        tx.tell(event, who=player.name, space=to, place=box.labels[to], dice=dice, double=double)
    if laps:
        tx.pay("salary", BANK, id, laps * box.numbers.salary)
    land(tx, id, to)


def forward_to(tx: MonopolyTransaction, id: str, space: int) -> None:
    size = len(tx.box.spaces)
    forward(tx, id, (space - tx.state.players[id].at) % size or size, "moved")


def move_directly(tx: MonopolyTransaction, id: str, space: int, event: str) -> None:
    """Jump or move back to a space, with no salary (M12), and land there as usual (M38, M52)."""
    tx.place_token(id, space)
    tx.tell_about_space(event, id, space)
    land(tx, id, space)


def land(tx: MonopolyTransaction, id: str, number: int) -> None:
    """Apply a space's effect to the player who has landed on it."""
    space = tx.box.spaces[number]
    if space.planet:
        owner = tx.state.owners[number]
        if not owner:
            tx.push(PendingStep(Stage.BUY, id, number))
        elif owner != id:  # M26
            debts.visit(tx, id, number)
    elif space.kind in _DECKS:
        _draw(tx, id, _DECKS[space.kind])
    elif space.kind in _CHOICES:
        tx.push(PendingStep(_CHOICES[space.kind], id, number))
    elif space.kind is SpaceKind.TAX:
        debts.owe(tx, id, BANK, tx.box.numbers.tax, Cause.TAX)
    elif space.kind is SpaceKind.GO_TO_JAIL:
        imprison(tx, id)


def _draw(tx: MonopolyTransaction, id: str, deck: str) -> None:
    """Draw from a deck. Its own side keeps the Force half, and the other obeys the Chance half (M45)."""
    player = tx.state.players[id]
    tx.draws += 1
    drawn = tx.draw(deck) if tx.draws <= MOST_DRAWS else None
    if drawn is None:
        tx.tell("no-card", who=player.name)
        return
    card = tx.box.cards[drawn]
    if deck == player.side:
        tx.set_hand(id, (*tx.state.hands[id], drawn))
        tx.tell("drew", who=player.name)
        tx.tell("kept", (id,), card=card.word, title=card.force.title)
        return
    tx.set(discards=(*tx.state.discards, drawn))
    chance = card.chance
    tx.tell("chance", who=player.name, title=chance.title, effect=chance.effect, number=chance.amount)
    if not _obey(tx, id, chance):
        tx.tell("fizzled")  # M52


def _obey(tx: MonopolyTransaction, id: str, chance: Chance) -> bool:
    """Apply a Chance card. Return False if it has no effect."""
    player, size = tx.state.players[id], len(tx.box.spaces)
    match chance.effect:
        case ChanceEffect.PAY_BANK:
            debts.owe(tx, id, BANK, chance.amount, Cause.CARD)
        case ChanceEffect.GO_TO_JAIL:
            imprison(tx, id)
        case ChanceEffect.PAY_ENEMIES:
            for enemy in reversed(enemies(tx.state, id)):  # each is a debt of its own, in turn order (M36)
                debts.owe(tx, id, enemy, chance.amount, Cause.CARD)
        case ChanceEffect.GO_BACK:
            move_directly(tx, id, (player.at - chance.amount) % size, "moved")
        case ChanceEffect.NEXT_ENEMY_BASE:
            hostile = enemies(tx.state, id)
            held = [space for space in tx.box.ranked if tx.state.owners[space] in hostile]
            if not held:
                return False
            forward_to(tx, id, min(held, key=lambda space: (space - player.at) % size))
        case ChanceEffect.DISCARD:
            if not player.cards:
                return False
            tx.push(PendingStep(Stage.DISCARD, id))
        case ChanceEffect.LOSE_BASE:
            if not (held := bases(tx.state, id)):
                return False
            tx.build(held[-1], NOBODY)
            tx.tell_about_space("abandoned", id, held[-1])
        case ChanceEffect.ADVANCE_TO_GO:
            forward_to(tx, id, 0)
    return True
