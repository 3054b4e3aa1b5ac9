"""Commands for locks, secret doors, pins, darkness, and areas that the GM reveals or conceals by hand."""

import re
from collections.abc import Callable
from typing import ClassVar

from attrs import evolve, frozen

from sw_console.engine.command import Context, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.parsing.grammar import TEXT, Argument, argument, choice, square
from sw_console.games.d6.commands.base import DIFFICULTY, SQUARE, YES_OR_NO, D6Command, FigureCommand
from sw_console.games.d6.commands.gm.gm_map import require_inside
from sw_console.games.d6.rules.map import areas, locks, secret_doors
from sw_console.games.d6.rules.map.walls_and_cover import door_squares
from sw_console.games.d6.rules.rounds.actions import Task
from sw_console.games.d6.rules.sight.knowledge import with_explored, with_unexplored
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.codes import Rating
from sw_console.games.d6.state.map_features import LONGEST_PIN, MOST_FEATURES, Area, Door, Pin
from sw_console.games.d6.state.tables import data_file
from sw_console.games.d6.text.map_features import area_text, feature_lines
from sw_console.games.d6.translation import _
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.translate import N_

_ROOM = N_("room")
_A_SQUARE = r"-?\d+\s*,\s*-?\d+"


def _read_area(text: str, context: Context) -> Area:
    first, _space, rest = text.partition(" ")
    is_room = match_keyword(first, [_ROOM]) is not None
    corners = [square(each) for each in re.findall(_A_SQUARE, text) or [rest if is_room else text]]
    if not (is_room or re.match(_A_SQUARE, text)) or len(corners) > (1 if is_room else 2):
        raise ValueError(_('Give a square, two corners, or "room" and a square in it.'))
    require_inside(context.view, corners)
    return Area(corners[0], corners[1] if corners[1:] and corners[1] != corners[0] else None, is_room)


AREA = Argument(
    "X,Y [X,Y]|room X,Y",
    _read_area,
    lambda context, earlier: () if earlier else [_ROOM],
    pattern=re.compile(rf"{_A_SQUARE}(?:\s+{_A_SQUARE})?(?!\S)|[^\W\d]+\s+{_A_SQUARE}(?!\S)"),
)


def require_room_for_one_more(count: int) -> None:
    """Raise Refusal if a map has as many features of some kind as it can."""
    if count >= MOST_FEATURES:
        raise Refusal(Kind.ILLEGAL, _("A map can have {most} of these at most.").format(most=MOST_FEATURES))


@frozen
class Unlock(FigureCommand):
    word = "unlock"
    summary = N_(
        "Open a locked door beside the figure without its key, for an action: by security, lifting or a blaster."
    )
    example = "unlock han 12,7 blaster"

    at: Square = argument(SQUARE)
    way: locks.Forcing = argument(choice("WAY", locks.Forcing), locks.Forcing.SECURITY)

    def plan(self, view: Battle) -> Task:
        return locks.plan_unlock(view, view.figures[self.id], self.at, self.way)

    def act(self, tx: D6Transaction, plan: Task) -> None:
        locks.unlock_door(tx, plan, self.at, self.way)


def _leaves(battle: Battle, at: Square) -> list[Door]:
    """Return a record for each square of the shut or secret door at a square. Raise Refusal if there is none."""
    ground = battle.board.ground(*at)
    if ground and ground.wall and ground.becomes:
        return [Door(each) for each in door_squares(battle.board, at)]
    if not (leaves := secret_doors.leaves_of(battle, at)):
        raise Refusal(Kind.ILLEGAL, _('There is no shut door at {square}. "paint" makes one.').format(square=at))
    return leaves


@frozen
class Lock(D6Command):
    word = "lock"
    summary = N_("Lock a door, with the difficulty of picking it and perhaps the name of the item that is its key.")
    example = 'lock 12,7 difficult key="code cylinder"'

    at: Square = argument(SQUARE)
    difficulty: Rating | None = argument(DIFFICULTY, None)
    key: str = argument(TEXT._replace(name="ITEM", rest=False), "", named=True)

    def plan(self, view: Battle) -> Plan:
        require_room_for_one_more(len(view.features.doors) + len(_leaves(view, self.at)) - 1)
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        leaves, lock = _leaves(tx.state, self.at), self.difficulty or Rating.parse(data_file("doors")["L"]["lock"])
        locked = (evolve(each, lock=lock, key=self.key) for each in leaves)
        locks.replace_doors(tx, [each.at for each in leaves], *locked)
        tx.tell_sides([], "door-locked", at=str(self.at), difficulty=term(str(lock)), item=self.key or None)


@frozen
class RemoveLock(D6Command):
    word = "unbolt"
    summary = N_("Take the lock off a door, with no roll.")
    example = "unbolt 12,7"

    at: Square = argument(SQUARE)

    def plan(self, view: Battle) -> Plan:
        if not (locks.lock_at(view, self.at) or any(each.lock for each in secret_doors.leaves_of(view, self.at))):
            raise Refusal(Kind.ILLEGAL, _("There is no locked door at {square}.").format(square=self.at))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        leaves = _leaves(tx.state, self.at)
        still_secret = (Door(each.at, secret=each.secret) for each in leaves if each.secret)
        locks.replace_doors(tx, [each.at for each in leaves], *still_secret)
        tx.tell_sides([], "door-unbolted", at=str(self.at))


@frozen
class SecretDoor(D6Command):
    word = "secret-door"
    summary = N_('Show a secret door to the players; or, with a difficulty, set how hard it is to find by "search".')
    example = "secret-door 12,7"

    at: Square = argument(SQUARE)
    difficulty: Rating | None = argument(DIFFICULTY, None)

    def plan(self, view: Battle) -> Plan:
        if not secret_doors.leaves_of(view, self.at):
            message = _('There is no secret door at {square}. "paint secret-door" makes one.')
            raise Refusal(Kind.ILLEGAL, message.format(square=self.at))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        if self.difficulty is None:
            secret_doors.uncover_door(tx, self.at)
            tx.referee.tell("secret-door-shown", () if tx.state.board.fog else None, at=str(self.at))
            return
        leaves = [evolve(each, secret=self.difficulty) for each in secret_doors.leaves_of(tx.state, self.at)]
        locks.replace_doors(tx, [each.at for each in leaves], *leaves)
        tx.tell_sides([], "secret-door-set", at=str(self.at), difficulty=term(str(self.difficulty)))


@frozen
class AddPin(D6Command):
    word = "pin"
    summary = N_(
        "Pin the GM's note to a square, a rectangle or a room. The GM is told when a hero first enters, and with"
        " stop=yes the move ends there."
    )
    example = "pin 12,7 A pressure plate stop=yes"

    area: Area = argument(AREA)
    text: str = argument(TEXT)
    stop: bool = argument(YES_OR_NO, False, named=True)

    def plan(self, view: Battle) -> Plan:
        require_room_for_one_more(len(view.features.pins))
        if len(self.text) > LONGEST_PIN:
            raise Refusal(Kind.ILLEGAL, _("A pin has from 1 to {most} characters.").format(most=LONGEST_PIN))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        features, area = tx.state.features, self.area
        pin = Pin(area.at, area.to, area.room, " ".join(self.text.split()), self.stop)
        others = (each for each in features.pins if Area(each.at, each.to, each.room) != area)
        tx.set(features=evolve(features, pins=(*others, pin)))
        tx.tell_sides([], "pin-added", at=str(area.at), text=pin.text)


@frozen
class RemovePin(D6Command):
    word = "unpin"
    summary = N_("Remove the pin that covers a square.")
    example = "unpin 12,7"

    at: Square = argument(SQUARE)

    def _pin(self, battle: Battle) -> Pin:
        covering = [each for each in battle.features.pins if areas.covers(battle.board, each, self.at)]
        if not covering:
            raise Refusal(Kind.ILLEGAL, _("There is no pin at {square}.").format(square=self.at))
        return min(covering, key=lambda each: each.at != self.at)

    def plan(self, view: Battle) -> Plan:
        self._pin(view)
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        features, pin = tx.state.features, self._pin(tx.state)
        tx.set(features=evolve(features, pins=tuple(each for each in features.pins if each != pin)))
        tx.tell_sides([], "pin-removed", at=str(pin.at), text=pin.text)


def _require_fog_is_possible(battle: Battle) -> None:
    for fault in checks.board_faults(evolve(battle.board, fog=True)):
        raise Refusal(Kind.ILLEGAL, fault.message)


def _use_fog(tx: D6Transaction) -> None:
    """Give a map the fog that hiding a part of it needs. If it had none, everything else stays in sight."""
    battle = tx.state
    if not battle.board.fog:
        tx.set(board=evolve(battle.board, fog=True), features=evolve(battle.features, all_in_sight=True))


def _drop_needless_fog(tx: D6Transaction) -> None:
    battle, features = tx.state, tx.state.features
    if features.all_in_sight and not (features.dark or features.concealed):
        tx.set(board=evolve(battle.board, fog=False), features=evolve(features, all_in_sight=False))


@frozen
class AreaCommand(D6Command):
    """A command that changes how an area is seen. Only the GM is told, and the players see the result."""

    event: ClassVar[str]
    area: Area = argument(AREA)

    def plan(self, view: Battle) -> Plan:
        require_room_for_one_more(len(view.features.dark) + len(view.features.concealed))
        _require_fog_is_possible(view)
        return Plan()

    def change_sides(self, tx: D6Transaction, change: Callable[[Battle, str, int], Battle], squares: int) -> None:
        """Change what each side remembers of some squares."""
        for side in tx.state.sides:
            tx.state = change(tx.state, side, squares)

    def tell(self, tx: D6Transaction) -> None:
        tx.tell_sides([], self.event, at=area_text(self.area), room=self.area.room or None)


@frozen
class Darken(AreaCommand):
    word = "darken"
    summary = N_("Make an area dark. It is seen only from the next square, or by the light of a glow rod or a lantern.")
    example = "darken room 12,7"
    event = "darkened"

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        _use_fog(tx)
        features = tx.state.features
        tx.set(features=evolve(features, dark=tuple(dict.fromkeys((*features.dark, self.area)))))
        self.tell(tx)


@frozen
class Lighten(AreaCommand):
    word = "lighten"
    summary = N_("Turn the lights on in a dark area.")
    example = "lighten room 12,7"
    event = "lightened"

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        board, features = tx.state.board, tx.state.features
        tx.set(features=evolve(features, dark=areas.without(board, features.dark, areas.squares_of(board, self.area))))
        _drop_needless_fog(tx)
        self.tell(tx)


@frozen
class Conceal(AreaCommand):
    word = "conceal"
    summary = N_('Take an area off the players\' map, until one of them enters it or you "uncover" it.')
    example = "conceal 3,4 12,9"
    event = "concealed"

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        _use_fog(tx)
        features = tx.state.features
        tx.set(features=evolve(features, concealed=tuple(dict.fromkeys((*features.concealed, self.area)))))
        self.change_sides(tx, with_unexplored, areas.squares_of(tx.state.board, self.area))
        self.tell(tx)


@frozen
class Uncover(AreaCommand):
    word = "uncover"
    summary = N_("Put an area on the players' map, as if they had explored it. Under fog, figures still need sight.")
    example = "uncover room 12,7"
    event = "uncovered"

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        board, features = tx.state.board, tx.state.features
        squares = areas.squares_of(board, self.area, with_walls=True)
        tx.set(features=evolve(features, concealed=areas.without(board, features.concealed, squares)))
        if board.fog:
            self.change_sides(tx, with_explored, squares)
        _drop_needless_fog(tx)
        self.tell(tx)


class Features(Query):
    word = "pins"
    summary = N_("List the map's pins, locks, secret doors, dark and concealed areas, as far as this seat knows them.")

    def report(self, context: Context) -> Report:
        battle: Battle = context.view
        pins = [{"at": list(each.at), "text": each.text, "entered": each.entered} for each in battle.features.pins]
        return Report({"pins": pins}, list(feature_lines(battle)) or [_("Nothing is marked on this map.")])


COMMANDS = (Unlock, Lock, RemoveLock, SecretDoor, AddPin, RemovePin, Darken, Lighten, Conceal, Uncover, Features)
