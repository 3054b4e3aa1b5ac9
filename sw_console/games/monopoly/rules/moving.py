"""The dice, the jail, and what each space does to whoever lands on it, Chance cards included."""

from sw_console.games.monopoly.rules import debts
from sw_console.games.monopoly.rules.ownership import bases, enemies
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from sw_console.games.monopoly.state.box import Chance
from sw_console.games.monopoly.state.enums import BANK, EMPIRE, NOBODY, REBELS, Cause, Mishap, Place, Stage
from sw_console.games.monopoly.state.position import PendingStep

MOST_DRAWS = 50
"""In one command, since another box's cards could send a token from one card space to another for ever."""
_DECKS = {Place.REBEL_CARD: REBELS, Place.EMPIRE_CARD: EMPIRE}
_CHOICES = {Place.HYPERDRIVE: Stage.JUMP, Place.BOUNTY_HUNTER: Stage.SEIZE}
_ONLY_DOUBLES = ((2,), (12,))


def roll(tx: MonopolyTransaction) -> None:
    id, referee = tx.turn, tx.referee
    player = tx.players[id]
    if tx.claims:
        debts.lapse(tx, [each for each in tx.claims if each.other != id])
    given = referee.given_total(id)
    tx.dice = dice = (referee.die(id), referee.die(id)) if given is None else (given,)
    total = sum(dice)
    double = dice[0] == dice[-1] if given is None else dice in _ONLY_DOUBLES
    tx.to_roll = False
    if player.jailed:
        _try_the_door(tx, id, total, double)
        return
    if double:
        tx.doubles += 1
        if tx.doubles >= tx.box.numbers.doubles_to_jail:  # M10
            tx.tell("speeding", who=player.name, dice=dice, doubles=tx.doubles)
            imprison(tx, id)
            return
        tx.to_roll = True
    forward(tx, id, total, "rolled", dice, double)


def _try_the_door(tx: MonopolyTransaction, id: str, total: int, double: bool) -> None:
    player, numbers = tx.players[id], tx.box.numbers
    if double:
        forward(tx, id, total, "escaped", tx.dice)  # with no second roll (M18)
        return
    tx.put(id, player.at, True, player.tries + 1)
    tx.tell("held", who=player.name, dice=tx.dice, tries=player.tries + 1, most=numbers.jail_tries)
    if player.tries + 1 >= numbers.jail_tries:  # M19, M20
        tx.push(PendingStep(Stage.RELEASE, id, amount=total))
        debts.owe(tx, id, BANK, numbers.fine, Cause.FINE)


def imprison(tx: MonopolyTransaction, id: str) -> None:
    """With no salary (M12). It ends the prisoner's own turn (M11)."""
    tx.put(id, tx.box.jail, True)
    if id == tx.turn:
        tx.to_roll = False
    tx.tell("jailed", who=tx.players[id].name)


def forward(
    tx: MonopolyTransaction,
    id: str,
    count: int,
    event: str,
    dice: tuple[int, ...] | None = None,
    double: bool | None = None,
) -> None:
    """The salary comes before whatever the space costs (M12, M13)."""
    player, box = tx.players[id], tx.box
    laps, to = divmod(player.at + count, len(box.spaces))
    tx.put(id, to)
    if tx.referee.heard:
        tx.tell(event, who=player.name, space=to, place=box.labels[to], dice=dice, double=double)
    if laps:
        tx.pay("salary", BANK, id, laps * box.numbers.salary)
    land(tx, id, to)


def forward_to(tx: MonopolyTransaction, id: str, space: int) -> None:
    size = len(tx.box.spaces)
    forward(tx, id, (space - tx.players[id].at) % size or size, "moved")


def leap(tx: MonopolyTransaction, id: str, space: int, event: str) -> None:
    """A jump, or a move backwards: neither pays a salary (M12), and each is an ordinary landing (M38, M52)."""
    tx.put(id, space)
    tx.tell_of(event, id, space)
    land(tx, id, space)


def land(tx: MonopolyTransaction, id: str, number: int) -> None:
    space = tx.box.spaces[number]
    if space.planet:
        owner = tx.owners[number]
        if not owner:
            tx.push(PendingStep(Stage.BUY, id, number))
        elif owner != id:  # M26
            debts.visit(tx, id, number)
    elif space.kind in _DECKS:
        _draw(tx, id, _DECKS[space.kind])
    elif space.kind in _CHOICES:
        tx.push(PendingStep(_CHOICES[space.kind], id, number))
    elif space.kind is Place.TAX:
        debts.owe(tx, id, BANK, tx.box.numbers.tax, Cause.TAX)
    elif space.kind is Place.GO_TO_JAIL:
        imprison(tx, id)


def _draw(tx: MonopolyTransaction, id: str, deck: str) -> None:
    """From the space's deck. Its own side keeps the Force half, and the other obeys the Chance half (M45)."""
    player = tx.players[id]
    tx.draws += 1
    drawn = tx.draw(deck) if tx.draws <= MOST_DRAWS else None
    if drawn is None:
        tx.tell("no-card", who=player.name)
        return
    card = tx.box.cards[drawn]
    if deck == player.side:
        tx.hold(id, (*tx.hands[id], drawn))
        tx.tell("drew", who=player.name)
        tx.tell("kept", (id,), card=card.word, title=card.force.title)
        return
    tx.discards = (*tx.discards, drawn)
    chance = card.chance
    tx.tell("chance", who=player.name, title=chance.title, effect=chance.effect, number=chance.amount)
    if not _obey(tx, id, chance):
        tx.tell("fizzled")  # M52


def _obey(tx: MonopolyTransaction, id: str, chance: Chance) -> bool:
    player, size = tx.players[id], len(tx.box.spaces)
    match chance.effect:
        case Mishap.PAY_BANK:
            debts.owe(tx, id, BANK, chance.amount, Cause.CARD)
        case Mishap.GO_TO_JAIL:
            imprison(tx, id)
        case Mishap.PAY_ENEMIES:
            for enemy in reversed(enemies(tx, id)):  # each is a debt of its own, in turn order (M36)
                debts.owe(tx, id, enemy, chance.amount, Cause.CARD)
        case Mishap.GO_BACK:
            leap(tx, id, (player.at - chance.amount) % size, "moved")
        case Mishap.NEXT_ENEMY_BASE:
            hostile = enemies(tx, id)
            held = [space for space in tx.box.ranked if tx.owners[space] in hostile]
            if not held:
                return False
            forward_to(tx, id, min(held, key=lambda space: (space - player.at) % size))
        case Mishap.DISCARD:
            if not player.cards:
                return False
            tx.push(PendingStep(Stage.DISCARD, id))
        case Mishap.LOSE_BASE:
            if not (held := bases(tx, id)):
                return False
            tx.build(held[-1], NOBODY)
            tx.tell_of("abandoned", id, held[-1])
        case Mishap.ADVANCE_TO_GO:
            forward_to(tx, id, 0)
    return True
