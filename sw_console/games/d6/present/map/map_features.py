"""Locks, secret doors, pins and reserves on the screen: their signs on the map, the readout, and their menus."""

from collections.abc import Iterator

from sw_console.engine.grid import Square
from sw_console.games.d6.rules.map import areas
from sw_console.games.d6.rules.map.walls_and_cover import door_squares, is_wall
from sw_console.games.d6.rules.sight.darkness import dark_squares
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.map_features import NO_FEATURES
from sw_console.games.d6.translation import _
from sw_console.present.map.maps import Cell, Ground, GroundKind, LegendEntry
from sw_console.present.text import Span

LOCKED = Ground(Cell("+L", "key wall"), GroundKind.LOCKED_DOOR)
SECRET = Ground(Cell("#S", "key wall"), GroundKind.DOOR)
PIN, SPENT_PIN, RESERVE = Cell("!?", "warn"), Cell("!?", "faint"), Cell("R?", "dim")
DARK = Cell("::", "faint")


def feature_signs(battle: Battle) -> dict[Square, Ground]:
    """Return the squares that are drawn with a feature's sign. A view has only the features that its seat knows."""
    signs = {each.figure.at: Ground(RESERVE) for each in battle.reserves if not each.figure.aboard}
    for pin in battle.features.pins:
        kind = GroundKind.WALL if is_wall(battle.board, pin.at) else GroundKind.OPEN
        signs[pin.at] = Ground(SPENT_PIN if pin.entered else PIN, kind)
    for door in battle.features.doors:
        ground = battle.board.ground(*door.at)
        if ground and ground.wall and door.secret:
            signs[door.at] = SECRET
        elif ground and ground.wall and ground.becomes:
            signs |= dict.fromkeys(door_squares(battle.board, door.at), LOCKED)
    return signs


def feature_legend(texts: set[str]) -> list[LegendEntry]:
    """Return the legend's entries for those of these signs that are on the screen."""
    names = {LOCKED.cell: _("locked door"), SECRET.cell: _("secret door"), PIN: _("pin"), RESERVE: _("reserve")}
    return [LegendEntry(cell, name) for cell, name in (names | {DARK: _("dark")}).items() if cell.text in texts]


def feature_spans(battle: Battle, at: Square) -> list[Span]:
    """Return what the readout says of the features on a square."""
    if battle.features == NO_FEATURES and not battle.reserves:
        return []
    from sw_console.games.d6.rules.map.locks import lock_at
    from sw_console.games.d6.rules.map.pins import pins_at
    from sw_console.games.d6.rules.map.secret_doors import secret_doors
    from sw_console.games.d6.text.map_features import door_words, pin_words, reserve_groups

    spans = [Span(pin_words(pin), "warn") for pin in pins_at(battle, at)]
    if door := lock_at(battle, at) or secret_doors(battle).get(at):
        spans.append(Span(door_words(door), "key"))
    for figure in (each.figure for each in battle.reserves if each.figure.at == at and not each.figure.aboard):
        spans.append(Span(f"{_('reserve')}: {reserve_groups(battle)[figure.squad or figure.id]}", "dim"))
    if areas.contains(battle.board, dark_squares(battle), at):
        spans.append(Span(_("dark"), "dim"))
    if any(areas.covers(battle.board, each, at) for each in battle.features.concealed):
        spans.append(Span(_("concealed"), "dim"))
    return spans


def lock_offers(battle: Battle, figure: Figure) -> Iterator[tuple[str, str]]:
    """Yield the ways to force each locked door and container that a character on foot is beside."""
    from sw_console.games.d6.rules.map.locks import Forcing, lock_at

    if figure.is_craft or figure.aboard:
        return
    id, here = figure.id, figure.at
    beside = [here.moved(east, south) for east in (0, -1, 1) for south in (0, -1, 1)]
    labels = {
        Forcing.SECURITY: _("Pick the lock at {square}"),
        Forcing.LIFTING: _("Force the door at {square}"),
        Forcing.BLASTER: _("Shoot the lock at {square}"),
    }
    for at in {lock_at(battle, at): at for at in reversed(beside) if lock_at(battle, at)}.values():
        yield from ((label.format(square=at), f"unlock {id} {at} {way}") for way, label in labels.items())
    for each in battle.containers.values():
        if each.locked and (each.at is None or each.at in beside):
            yield _("Pick the lock: {name}").format(name=_(each.name)), f"pry {id} {each.id} {Forcing.SECURITY}"
            yield _("Force open: {name}").format(name=_(each.name)), f"pry {id} {each.id} {Forcing.LIFTING}"


def gm_offers(battle: Battle, at: Square) -> Iterator[tuple[str, str]]:
    """Yield the GM's offers for the reserves, and for the map's features at the cursor and elsewhere."""
    from sw_console.games.d6.rules.map.locks import lock_at
    from sw_console.games.d6.rules.map.pins import pins_at
    from sw_console.games.d6.rules.map.secret_doors import secret_doors
    from sw_console.games.d6.text.map_features import reserve_groups

    if battle.reserves:
        yield _("Reserves"), ""
    for name, words in reserve_groups(battle).items():
        yield _("Bring on: {reserve}").format(reserve=words), f"arrive {name}"
    if not battle.board.mapped:
        return
    yield _("At the cursor, {square}").format(square=at), ""
    yield _("Pin a note to this square"), f"pin {at} "
    yield _("Pin a note to this room"), f"pin room {at} "
    yield _("Pin a trap, which stops a move"), f"pin {at} stop=yes "
    if pins_at(battle, at):
        yield _("Remove the pin"), f"unpin {at}"
    yield _("Put a container here"), f"container at={at} "
    for each in (each for each in battle.containers.values() if each.at == at and each.name):
        yield _("Put an item in: {name}").format(name=_(each.name)), f"stock {each.id} "
        yield _("Lock, hide or change: {name}").format(name=_(each.name)), f"container {each.id} "
    ground, is_secret = battle.board.ground(*at), at in secret_doors(battle)
    if is_secret or (ground and ground.wall and ground.becomes):
        yield _("Lock the door"), f"lock {at} "
    if lock_at(battle, at):
        yield _("Take the lock off"), f"unbolt {at}"
    if is_secret:
        yield _("Show the secret door"), f"secret-door {at}"
        yield _("Set how hard it is to find"), f"secret-door {at} "
    if any(areas.covers(battle.board, each, at) for each in battle.features.dark):
        yield _("Turn this room's lights on"), f"lighten room {at}"
    else:
        yield _("Make this room dark"), f"darken room {at}"
    yield _("Show this room to the players"), f"uncover room {at}"
    yield _("Hide this room from the players"), f"conceal room {at}"
    yield _("Show an area to the players"), "uncover {area}"
    yield _("Hide an area from the players"), "conceal {area}"
    yield _("List the pins and doors"), "pins"
