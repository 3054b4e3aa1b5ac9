"""A ship, and how the battle stands, in words and as data."""

from collections.abc import Iterator
from typing import Any

from sw_console.engine.command import Report
from sw_console.engine.patch import plain
from sw_console.games.trafalgar.rules.helm import allowance, attitude
from sw_console.games.trafalgar.rules.score import scores
from sw_console.games.trafalgar.rules.working import working
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Flank, LinkKind, Mast, Post, Shot
from sw_console.games.trafalgar.text.events import score_words
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import N_, side_title


def markers(battle: SeaBattle, ship: Ship) -> Iterator[str]:
    """Yield the words for each trouble of a ship that anybody can see."""
    if ship.fate is not Fate.FIGHTING:
        yield _(ship.fate)
    if not ship.afloat:
        return
    flags = (
        (battle.is_sinking(ship), N_("grey zone")),
        (not ship.rudder, N_("no rudder")),
        (not ship.masts, N_("dismasted")),
        (ship.anchored, N_("anchored")),
        (any(each.wreckage for each in ship.batteries.values()), N_("wreckage")),
        (ship.restart and not ship.anchored, N_("restart")),
    )
    yield from (_(word) for on, word in flags if on)
    if ship.fires:
        yield _("on fire") + (f" ×{len(ship.fires)}" if len(ship.fires) > 1 else "")
    for link in battle.links_of(ship.id):
        other = battle.ships[link.b if link.a == ship.id else link.a]
        if ship.tows == other.id:
            words = _("towing {name}")
        elif other.tows == ship.id:
            words = _("towed by {name}")
        else:
            words = _("fouled with {name}") if link.kind is LinkKind.FOULED else _("grappled to {name}")
        yield words.format(name=other.name)
    for each in battle.boardings:
        if each.attacker == ship.id:
            words = _("boarding {name}") if each.stage == 1 else _("on the deck of {name}")
            yield words.format(name=battle.ships[each.defender].name)


def rate_words(ship: Ship) -> str:
    return _("{count} guns").format(count=ship.rate) if ship.rate.isdecimal() else _(ship.rate)


def load_words(ship: Ship, flank: Flank) -> str:
    battery = ship.batteries[flank]
    if battery.loaded is None:
        words = _("fired") if battery.fired else "?"
    elif battery.wanted in (None, battery.loaded) or (battery.loaded, battery.wanted) == (Shot.EMPTY, Shot.ROUND):
        words = _(battery.loaded)
    else:
        words = f"{_(battery.loaded)} > {_(battery.wanted or '')}"
    return f"{words} ({_('masked')})" if battery.wreckage else words


def post_steps(ship: Ship) -> list[tuple[str, str]]:
    return [(post.value, str(ship.posts[post])) for post in reversed(Post) if post in ship.posts]


def summary(battle: SeaBattle, ship: Ship) -> list[str]:
    values = {
        "name": ship.name,
        "id": ship.id,
        "rate": rate_words(ship),
        "side": side_title(ship.side),
        "square": ship.at,
    }
    first = _("{name} ({id}): {rate}, {side}, at {square} heading {heading}").format(heading=_(ship.heading), **values)
    second = _(
        "hull {hull}/{full}; masts {masts}; crews {crews}; fatigue {fatigue}/{limit}; "
        "port {port}; starboard {starboard}"
    ).format(
        hull=ship.hull,
        full=battle.of_class(ship, "hull"),
        masts=f"{len(ship.masts)}/{len(Mast)}",
        crews=f"{ship.crews} ({working(post_steps(ship))})" if ship.posts else ship.crews,
        fatigue=ship.fatigue,
        limit=battle.fatigue_limit(ship),
        port=load_words(ship, Flank.PORT),
        starboard=load_words(ship, Flank.STARBOARD),
    )
    heading = "; ".join([first, *markers(battle, ship)])
    return [heading, f"  {second}"] if ship.afloat else [heading]


def describe(battle: SeaBattle, ship: Ship) -> Report:
    """Describe a ship. What the seat may not know is null."""
    keys = ("id", "name", "side", "at", "heading", "hull", "crews", "fatigue", "sail", "masts", "veteran", "leader")
    data: dict[str, Any] = {
        key: getattr(ship, key) for key in (*keys, "fate", "rudder", "anchored", "follows", "tows", "moved")
    }
    data |= {
        "class": ship.rate,
        "attitude": attitude(battle, ship.heading),
        "allowance": allowance(battle, ship).units,
        "fires": len(ship.fires),
        "joined": battle.joined(ship.id),
        "posts": ship.posts or None,
        **{flank.value: ship.batteries[flank].loaded for flank in Flank},
    }
    return Report(plain(data), summary(battle, ship))


def standing(battle: SeaBattle) -> dict[str, Any]:
    wind = {"from": battle.wind.origin.value, "strength": battle.wind.strength.value}
    return {"scores": scores(battle), "wind": wind, "turns": battle.tables["battle"]["turns"]}


def wind_words(battle: SeaBattle) -> str:
    return _("{strength} from {origin}").format(strength=_(battle.wind.strength), origin=_(battle.wind.origin))


def standing_words(battle: SeaBattle) -> str:
    return _("Turn {turn} of {turns}. Wind: {wind}. The score: {scores}.").format(
        turn=battle.turn,
        turns=battle.tables["battle"]["turns"],
        wind=wind_words(battle),
        scores=score_words(scores(battle).items()),
    )
