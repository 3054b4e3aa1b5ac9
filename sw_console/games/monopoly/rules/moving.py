"""The dice, the jail, and what each space does to whoever lands on it, Chance cards included."""

from sw_console.games.monopoly.box import Chance
from sw_console.games.monopoly.rules import debts
from sw_console.games.monopoly.rules.estate import bases, enemies
from sw_console.games.monopoly.rules.galaxy import Galaxy
from sw_console.games.monopoly.state import Step
from sw_console.games.monopoly.terms import BANK, EMPIRE, NOBODY, REBELS, Cause, Mishap, Place, Stage

MOST_DRAWS = 50
"""In one command, since another box's cards could send a token from one card space to another for ever."""
_DECKS = {Place.REBEL_CARD: REBELS, Place.EMPIRE_CARD: EMPIRE}
_CHOICES = {Place.HYPERDRIVE: Stage.JUMP, Place.BOUNTY_HUNTER: Stage.SEIZE}
_ONLY_DOUBLES = ((2,), (12,))


def roll(galaxy: Galaxy) -> None:
    id, referee = galaxy.turn, galaxy.referee
    player = galaxy.players[id]
    if galaxy.claims:
        debts.lapse(galaxy, [each for each in galaxy.claims if each.other != id])
    given = referee.given_total(id)
    galaxy.dice = dice = (referee.die(id), referee.die(id)) if given is None else (given,)
    total = sum(dice)
    double = dice[0] == dice[-1] if given is None else dice in _ONLY_DOUBLES
    galaxy.to_roll = False
    if player.jailed:
        _try_the_door(galaxy, id, total, double)
        return
    if double:
        galaxy.doubles += 1
        if galaxy.doubles >= galaxy.box.numbers.doubles_to_jail:  # M10
            galaxy.tell("speeding", who=player.name, dice=dice, doubles=galaxy.doubles)
            imprison(galaxy, id)
            return
        galaxy.to_roll = True
    forward(galaxy, id, total, "rolled", dice, double)


def _try_the_door(galaxy: Galaxy, id: str, total: int, double: bool) -> None:
    player, numbers = galaxy.players[id], galaxy.box.numbers
    if double:
        forward(galaxy, id, total, "escaped", galaxy.dice)  # with no second roll (M18)
        return
    galaxy.put(id, player.at, True, player.tries + 1)
    galaxy.tell("held", who=player.name, dice=galaxy.dice, tries=player.tries + 1, most=numbers.jail_tries)
    if player.tries + 1 >= numbers.jail_tries:  # M19, M20
        galaxy.push(Step(Stage.RELEASE, id, amount=total))
        debts.owe(galaxy, id, BANK, numbers.fine, Cause.FINE)


def imprison(galaxy: Galaxy, id: str) -> None:
    """With no salary (M12). It ends the prisoner's own turn (M11)."""
    galaxy.put(id, galaxy.box.jail, True)
    if id == galaxy.turn:
        galaxy.to_roll = False
    galaxy.tell("jailed", who=galaxy.players[id].name)


def forward(
    galaxy: Galaxy, id: str, count: int, event: str, dice: tuple[int, ...] | None = None, double: bool | None = None
) -> None:
    """The salary comes before whatever the space costs (M12, M13)."""
    player, box = galaxy.players[id], galaxy.box
    laps, to = divmod(player.at + count, len(box.spaces))
    galaxy.put(id, to)
    if galaxy.referee.heard:
        galaxy.tell(event, who=player.name, space=to, place=box.labels[to], dice=dice, double=double)
    if laps:
        galaxy.pay("salary", BANK, id, laps * box.numbers.salary)
    land(galaxy, id, to)


def forward_to(galaxy: Galaxy, id: str, space: int) -> None:
    size = len(galaxy.box.spaces)
    forward(galaxy, id, (space - galaxy.players[id].at) % size or size, "moved")


def leap(galaxy: Galaxy, id: str, space: int, event: str) -> None:
    """A jump, or a move backwards: neither pays a salary (M12), and each is an ordinary landing (M38, M52)."""
    galaxy.put(id, space)
    galaxy.tell_of(event, id, space)
    land(galaxy, id, space)


def land(galaxy: Galaxy, id: str, number: int) -> None:
    space = galaxy.box.spaces[number]
    if space.planet:
        owner = galaxy.owners[number]
        if not owner:
            galaxy.push(Step(Stage.BUY, id, number))
        elif owner != id:  # M26
            debts.visit(galaxy, id, number)
    elif space.kind in _DECKS:
        _draw(galaxy, id, _DECKS[space.kind])
    elif space.kind in _CHOICES:
        galaxy.push(Step(_CHOICES[space.kind], id, number))
    elif space.kind is Place.TAX:
        debts.owe(galaxy, id, BANK, galaxy.box.numbers.tax, Cause.TAX)
    elif space.kind is Place.GO_TO_JAIL:
        imprison(galaxy, id)


def _draw(galaxy: Galaxy, id: str, deck: str) -> None:
    """From the space's deck. Its own side keeps the Force half, and the other obeys the Chance half (M45)."""
    player = galaxy.players[id]
    galaxy.draws += 1
    drawn = galaxy.draw(deck) if galaxy.draws <= MOST_DRAWS else None
    if drawn is None:
        galaxy.tell("no-card", who=player.name)
        return
    card = galaxy.box.cards[drawn]
    if deck == player.side:
        galaxy.hold(id, (*galaxy.hands[id], drawn))
        galaxy.tell("drew", who=player.name)
        galaxy.tell("kept", (id,), card=card.word, title=card.force.title)
        return
    galaxy.discards = (*galaxy.discards, drawn)
    chance = card.chance
    galaxy.tell("chance", who=player.name, title=chance.title, effect=chance.effect, number=chance.amount)
    if not _obey(galaxy, id, chance):
        galaxy.tell("fizzled")  # M52


def _obey(galaxy: Galaxy, id: str, chance: Chance) -> bool:
    player, size = galaxy.players[id], len(galaxy.box.spaces)
    match chance.effect:
        case Mishap.PAY_BANK:
            debts.owe(galaxy, id, BANK, chance.amount, Cause.CARD)
        case Mishap.GO_TO_JAIL:
            imprison(galaxy, id)
        case Mishap.PAY_ENEMIES:
            for enemy in reversed(enemies(galaxy, id)):  # each is a debt of its own, in turn order (M36)
                debts.owe(galaxy, id, enemy, chance.amount, Cause.CARD)
        case Mishap.GO_BACK:
            leap(galaxy, id, (player.at - chance.amount) % size, "moved")
        case Mishap.NEXT_ENEMY_BASE:
            hostile = enemies(galaxy, id)
            held = [space for space in galaxy.box.ranked if galaxy.owners[space] in hostile]
            if not held:
                return False
            forward_to(galaxy, id, min(held, key=lambda space: (space - player.at) % size))
        case Mishap.DISCARD:
            if not player.cards:
                return False
            galaxy.push(Step(Stage.DISCARD, id))
        case Mishap.LOSE_BASE:
            if not (held := bases(galaxy, id)):
                return False
            galaxy.build(held[-1], NOBODY)
            galaxy.tell_of("abandoned", id, held[-1])
        case Mishap.ADVANCE_TO_GO:
            forward_to(galaxy, id, 0)
    return True
