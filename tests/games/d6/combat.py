"""Small fights for the tests of combat and damage. In each, the rebels' `a` has the turn."""

from tests.support import SPACE, SURFACE, battle, figure

GOOD = {"blaster": "5D", "grenade": "5D", "melee combat": "5D", "brawling": "5D", "first aid": "5D"}


def started(*figures, map=SURFACE, **more):
    """Return a game of these figures in which the rebels have the first turn."""
    game = battle(*figures, map=map, **more)
    game.do("initiative rebels")
    return game


def rebel(id="a", at=(10, 50), template="human", **more):
    return figure(id, template, "rebels", at, **more)


def foe(id="b", at=(10, 45), template="human", **more):
    return figure(id, template, "empire", at, **more)


def crewman(id, station, craft="ship", **more):
    return figure(id, "human", "rebels", aboard=craft, station=station, **more)


def duel(away=5, a=None, b=None, **more):
    """Return a game of two humans, with `b` so many metres north of `a`."""
    return started(rebel(**{"skills": GOOD} | (a or {})), foe(at=(10, 50 - away), **(b or {})), **more)


def dogfight(a="x-wing", b="tie-fighter", at=(10, 45), facing="N", **more):
    """Return a game of two ships, with `a` at 10,50 facing north."""
    return started(rebel(template=a), foe(at=at, template=b, facing=facing), map=SPACE, **more)


def ground(squares):
    """Return a surface map with these symbols painted, by square."""
    return SURFACE | {"rows": ["".join(squares.get((x, y), ".") for x in range(60)) for y in range(60)]}


def hurt(game, id, margin, *rolls, kind=""):
    """Deal damage with this margin. `rolls` are the totals on any tables after it."""
    game.do(f"dice ={20 + margin} =20 " + " ".join(f"={each}" for each in rolls), f"damage {id} 5D {kind}")
    assert not game.table.campaign.dice.queue, "a roll that was expected was not made"


def new_round(game, first="rebels"):
    game.do("end", f"initiative {first}")


def told(game):
    """Return the types of the last command's events."""
    return [event.type for event in game.events]


def pool_of(game, type, key="roll"):
    """Return the named parts of a roll in the first event of this type, as `{label: dice}`."""
    event = next(event for event in game.events if event.type == type)
    return {label: dice for label, dice, _points in event.values[key]["parts"]}


def condition(game, id):
    return game.status(id)["condition"]


def cantina(options=None, **sheet):
    """Return free play with a party of `a` and `c`, and the GM's `oolu`. `sheet` is added to `a`."""
    figures = rebel(credits=5000, **sheet), rebel("c", (11, 50)), foe("oolu")
    game = battle(*figures, map=SURFACE, options=options, gm_sides=["empire"])
    game.do("peace")
    return game
