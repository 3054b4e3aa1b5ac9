"""Locks, secret doors, pins, dark areas and reserves in words, and the log's phrases for them."""

from collections.abc import Iterator

from sw_console.games.d6.rules.map.locks import lock_at
from sw_console.games.d6.rules.map.secret_doors import secret_doors
from sw_console.games.d6.state.battle import Battle, Reserve
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.state.map_features import Area, Door, Pin
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

PHRASES = {
    "door-locked": N_("GM: the door at {at} is locked ({difficulty})[[, and its key is {item}]]."),
    "door-unbolted": N_("GM: the door at {at} is no longer locked."),
    "door-unlocked": N_("{who} unlocks the door with {item}."),
    "secret-door-found": N_("{who} finds a secret door at {at}."),
    "secret-door-shown": N_("There is a secret door at {at}."),
    "secret-door-set": N_("GM: the secret door at {at} is {difficulty} to find."),
    "pin-added": N_("GM: a pin at {at}: {text}"),
    "pin-removed": N_("GM: the pin at {at} is removed: {text}"),
    "pin-entered": N_("GM: {who} reaches your pin at {at}: {text}"),
    "stopped-short": N_("{who} stops short at {at}. The GM has something to say."),
    "darkened": N_("GM: it is dark at {at}."),
    "lightened": N_("GM: it is no longer dark at {at}."),
    "concealed": N_("GM: the players' map no longer shows {at}."),
    "uncovered": N_("GM: the players' map now shows {at}."),
    "container-made": N_("GM: {name} is ready, as {id}."),
    "container-stocked": N_("GM: {name} gains {count} × {what}."),
    "container-opened": N_("{who} opens {name}."),
    "container-found": N_("{who} finds something hidden: {name}[[, at {at}]]."),
    "reserved": N_("GM: {who} waits in reserve[[, until round {number}]]."),
    "arrived": N_("{who} arrives[[ at {at}]]."),
    "reserves-blocked": N_('GM: the reserves that are due have no room. "arrive" brings them on at another square.'),
}


def area_text(area: Area) -> str:
    """Return an area's corners, which read the same in any language."""
    return f"{area.at} - {area.to}" if area.to else str(area.at)


def _area_words(area: Area) -> str:
    return _("the room at {square}").format(square=area.at) if area.room else area_text(area)


def door_words(door: Door) -> str:
    """Return what is special about a door, such as "locked (moderate)"."""
    parts = []
    if door.secret:
        parts.append(_("secret door ({difficulty})").format(difficulty=translate_term(str(door.secret))))
    if door.lock:
        parts.append(_("locked ({difficulty})").format(difficulty=translate_term(str(door.lock))))
    if door.key:
        parts.append(_("key: {item}").format(item=_(door.key)))
    return ", ".join(parts)


def pin_words(pin: Pin) -> str:
    """Return a pin's text, and whether it will still stop a move."""
    return f"{_(pin.text)} ({_('stops a move')})" if pin.stop and not pin.entered else _(pin.text)


def feature_lines(battle: Battle) -> Iterator[str]:
    """Yield a line for each feature of the map that a view has."""
    features, secret = battle.features, secret_doors(battle)
    yield from (f"{_area_words(pin)}: {pin_words(pin)}" for pin in features.pins)
    yield from (
        f"{each.at}: {door_words(each)}" for each in features.doors if each.at in secret or lock_at(battle, each.at)
    )
    yield from (f"{_area_words(each)}: {_('dark')}" for each in features.dark)
    yield from (f"{_area_words(each)}: {_('concealed')}" for each in features.concealed)


def reserve_groups(battle: Battle) -> dict[str, str]:
    """Return who waits and until when, by the name that brings them on: a squad's, or a figure's id."""
    groups: dict[str, list[Reserve]] = {}
    for each in battle.reserves:
        if not each.figure.aboard:
            groups.setdefault(each.figure.squad or each.figure.id, []).append(each)
    described = {}
    for name, (first, *rest) in groups.items():
        who = f"{len(rest) + 1} × {_(first.figure.sheet.title)}" if rest else first.figure.name
        when = _("in round {number}").format(number=first.round) if first.round else _("when the GM says")
        described[name] = f"{who}, {when}"
    return described
