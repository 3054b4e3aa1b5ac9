"""Small scenes for the tests of the Force. In each, the rebels' `ana` knows every power and has the turn."""

from sw_console.engine.seats.roles import role_in
from sw_console.games.d6.compendium.catalog import BOOK
from tests.games.d6.combat import foe, rebel
from tests.support import SURFACE, battle

EVERY_POWER = [key for key, power in BOOK.entries("power").items() if power.rolls]
SKILLS = {"control": "5D", "sense": "4D+2", "alter": "3D+2", "lightsaber": "4D", "blaster": "4D"}


def scene(*others, skills=None, rounds=True, map=SURFACE, options=None, at=(10, 50), compendium=None, **ana):
    """Return a game of `ana` at 10,50, her friend `pal` beside her, and `foe` five metres north."""
    own = {"force_sensitive": True, "powers": EVERY_POWER, "weapons": ["blaster-pistol", "lightsaber"]} | ana
    figures = (
        rebel("ana", at, skills=SKILLS | (skills or {}), **own),
        rebel("pal", map and (11, 50)),
        *(others or [foe("foe", map and (10, 45))]),
    )
    game = battle(
        *figures,
        map=map,
        options={"points": "never"} | (options or {}),
        gm_sides=["empire"],
        **({"compendium": compendium} if compendium else {}),
    )
    game.do("initiative rebels" if rounds else "peace")
    return game


def use(game, line, *totals, seat="gm"):
    """Give a command with these totals on real dice, all of which it must use."""
    if totals:
        game.do("dice " + " ".join(f"={each}" for each in totals))
    data = game.do(line, seat=seat)
    assert game.table.campaign.pause or not game.table.campaign.dice.queue, "a roll that was expected was not made"
    return data


def pool(game, skill, id="ana"):
    return game.do(f"plan roll {id} {skill}")["pool"]


def force_of(game, id="ana"):
    return game.state.figures[id].force


def question(game):
    return game.table.campaign.pause.question


def heard(game, seat):
    """Return the types of the last command's events that reach a seat."""
    role = role_in(game.table.campaign, seat)
    return [event.type for event in game.events if role.hears(event)]
