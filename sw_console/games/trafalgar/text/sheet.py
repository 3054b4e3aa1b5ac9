"""A ship, and how the battle stands, in words and as data."""

from collections.abc import Iterator
from typing import Any

from sw_console.engine.command import Report
from sw_console.engine.patch import plain
from sw_console.games.trafalgar.rules.helm import allowance, attitude
from sw_console.games.trafalgar.rules.score import scores
from sw_console.games.trafalgar.state.battle import SeaBattle, Ship
from sw_console.games.trafalgar.state.enums import Fate, Flank, Mast, Post, Shot, Tie
from sw_console.games.trafalgar.text.events import score_words, working
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import N_, side_title


def markers(action: SeaBattle, ship: Ship) -> Iterator[str]:
    """What anybody can see is amiss with it."""
    if ship.fate is not Fate.FIGHTING:
        yield _(ship.fate)
    if not ship.afloat:
        return
    flags = (
        (action.is_sinking(ship), N_("grey zone")),
        (not ship.rudder, N_("no rudder")),
        (not ship.masts, N_("dismasted")),
        (ship.anchored, N_("anchored")),
        (any(each.wreckage for each in ship.batteries.values()), N_("wreckage")),
        (ship.restart and not ship.anchored, N_("restart")),
    )
    yield from (_(word) for on, word in flags if on)
    if ship.fires:
        yield _("on fire") + f" ×{len(ship.fires)}" * (len(ship.fires) > 1)
    for link in action.links_of(ship.id):
        other = action.ships[link.b if link.a == ship.id else link.a]
        words = _("fouled with {name}") if link.kind is Tie.FOULED else _("grappled to {name}")
        words = (
            _("towing {name}") if ship.tows == other.id else _("towed by {name}") if other.tows == ship.id else words
        )
        yield words.format(name=other.name)
    for each in action.boardings:
        if each.attacker == ship.id:
            words = _("boarding {name}") if each.stage == 1 else _("on the deck of {name}")
            yield words.format(name=action.ships[each.defender].name)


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
    return words + f" ({_('masked')})" * bool(battery.wreckage)


def post_steps(ship: Ship) -> list[tuple[str, str]]:
    return [(post.value, str(ship.posts[post])) for post in reversed(Post) if post in ship.posts]


def summary(action: SeaBattle, ship: Ship) -> list[str]:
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
        full=action.of_class(ship, "hull"),
        masts=f"{len(ship.masts)}/{len(Mast)}",
        crews=f"{ship.crews} ({working(post_steps(ship))})" if ship.posts else ship.crews,
        fatigue=ship.fatigue,
        limit=action.fatigue_limit(ship),
        port=load_words(ship, Flank.PORT),
        starboard=load_words(ship, Flank.STARBOARD),
    )
    return ["; ".join([first, *markers(action, ship)]), *[f"  {second}"] * ship.afloat]


def describe(action: SeaBattle, ship: Ship) -> Report:
    """What the seat may not know is null."""
    keys = ("id", "name", "side", "at", "heading", "hull", "crews", "fatigue", "sail", "masts", "veteran", "leader")
    data: dict[str, Any] = {
        key: getattr(ship, key) for key in (*keys, "fate", "rudder", "anchored", "follows", "tows", "moved")
    }
    data |= {
        "class": ship.rate,
        "attitude": attitude(action, ship.heading),
        "allowance": allowance(action, ship).units,
        "fires": len(ship.fires),
        "joined": action.joined(ship.id),
        "posts": ship.posts or None,
        **{flank.value: ship.batteries[flank].loaded for flank in Flank},
    }
    return Report(plain(data), summary(action, ship))


def standing(action: SeaBattle) -> dict[str, Any]:
    wind = {"from": action.wind.origin.value, "strength": action.wind.strength.value}
    return {"scores": scores(action), "wind": wind, "turns": action.tables["battle"]["turns"]}


def wind_words(action: SeaBattle) -> str:
    return _("{strength} from {origin}").format(strength=_(action.wind.strength), origin=_(action.wind.origin))


def standing_words(action: SeaBattle) -> str:
    return _("Turn {turn} of {turns}. Wind: {wind}. The score: {scores}.").format(
        turn=action.turn,
        turns=action.tables["battle"]["turns"],
        wind=wind_words(action),
        scores=score_words(scores(action).items()),
    )
