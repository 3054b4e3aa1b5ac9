"""The game as the editor sees it."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from sw_console.engine.command import Command, Context, Plan
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.grid import Square
from sw_console.engine.parsing.grammar import id_fault
from sw_console.engine.scenarios.editor_api import Choice, Piece, Placed, ScenarioEditor, one_of_these, yes_or_no
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.trafalgar.commands.corrections import Set
from sw_console.games.trafalgar.editing import writing
from sw_console.games.trafalgar.editing.commands import Arrival
from sw_console.games.trafalgar.scenario.checks import MOST_LEADER, RESERVED
from sw_console.games.trafalgar.state.battle import SeaBattle
from sw_console.games.trafalgar.state.enums import HEADINGS, Flank, Heading, Sail, Shot, Strength
from sw_console.games.trafalgar.translation import _
from sw_console.i18n.translate import N_

_BOWS = ("{}^", "{}/", "{}>", "{}\\", "{}v", "/{}", "{}<", "\\{}")


class SeaEditor(ScenarioEditor[SeaBattle]):
    facings = tuple(each.value for each in HEADINGS)
    piece_title = N_("Ships")
    setters = ("set", "wind", "map", "rule", "generate", "follow", "routine", "load", "assign")

    def blank(self) -> dict[str, Any]:
        """Return a new scenario with a ship on each side, since a battle cannot be without ships."""
        ships = (("argo", "british", [9, 15], "NE"), ("bellona", "french", [21, 8], "SE"))
        return {
            "map": {"width": 32, "height": 24},
            "ships": [
                {"id": id, "name": id.title(), "side": side, "class": "74", "at": at, "heading": heading}
                for id, side, at, heading in ships
            ],
        }

    def after_edit(self, state: SeaBattle) -> SeaBattle:
        ships = {id: each for id, each in state.ships.items() if each.restart != each.anchored}
        return evolve(state, ships=state.ships | {id: evolve(it, restart=int(it.anchored)) for id, it in ships.items()})

    def scenario(self, state: SeaBattle, reader: Reader) -> dict[str, Any]:
        return writing.scenario(state)

    def stays(self, state: SeaBattle, member: str) -> bool:
        return state.ships[member].afloat

    def losses(self, state: SeaBattle, reopened: SeaBattle) -> Iterable[str]:
        return writing.losses(state, reopened)

    def size(self, view: SeaBattle) -> tuple[int, int]:
        return view.width, view.height

    def marks(
        self, view: SeaBattle, command: Command[SeaBattle], plan: Plan, first: Square, last: Square
    ) -> dict[Square, str]:
        if isinstance(command, Set) and command.key in ("at", "heading"):
            ship = evolve(view.ships[command.id], **{command.key: command.value})
        elif isinstance(plan, Arrival):
            ship = plan.ship
        else:
            return {}
        letter = next((each for each in ship.id if each.isascii() and each.isalpha()), "s")
        return {ship.at: _BOWS[ship.heading.points].format(letter.upper() if ship.side == view.sides[0] else letter)}

    def pieces(self, context: Context) -> Sequence[Piece]:
        words = _("power {power}, hull {hull}, gun decks {decks}")
        return [Piece(rate, _(rate), words.format(**row)) for rate, row in context.view.tables["class"].items()]

    def placed(self, view: SeaBattle) -> Sequence[Placed]:
        return [
            Placed(each.id, each.name, each.side, at, each.heading.value) for at, each in view.ships_by_square.items()
        ]

    def adding(self, view: SeaBattle, piece: str, side: str, at: Square, facing: str, hidden: bool) -> str:
        return f"add {piece} {side} {at} {facing}"

    def moving(self, view: SeaBattle, piece: Placed) -> Sequence[str]:
        ship = view.ships[piece.id]
        turn, move = f"set {piece.id} heading {piece.facing}", f"set {piece.id} at {piece.at}"
        if ship.at == piece.at:
            return [turn]
        return [move] if ship.heading == piece.facing else [move, turn]

    def copying(self, view: SeaBattle, piece: Placed) -> str:
        return self.adding(view, view.ships[piece.id].rate, piece.side, piece.at, piece.facing, False)

    def piece_settings(self, view: SeaBattle, id: str) -> Sequence[Choice]:
        ship, line = view.ships[id], f"set {id}"
        names = {
            each.id: each.name for each in view.ships_by_square.values() if each.side == ship.side and each.id != id
        }
        names["none"], leader = _("none"), "none" if ship.leader is None else ship.leader
        return [
            Choice(_("Name"), ship.name, typed=f"{line} name {ship.name}"),
            one_of_these(_("Heading"), ship.heading, Heading, f"{line} heading", _),
            one_of_these(_("Sail"), ship.sail, Sail, f"{line} sail", _),
            yes_or_no(_("Veterans"), ship.veteran, f"{line} veteran"),
            one_of_these(_("Leader"), leader, ("none", *range(-1, MOST_LEADER // 2)), f"{line} leader"),
            Choice(_("Hull"), f"{ship.hull}/{view.of_class(ship, 'hull')}", typed=f"{line} hull "),
            one_of_these(_("Port guns"), ship.batteries[Flank.PORT].loaded or "?", Shot, f"{line} port", _),
            one_of_these(
                _("Starboard guns"), ship.batteries[Flank.STARBOARD].loaded or "?", Shot, f"{line} starboard", _
            ),
            one_of_these(
                _("Follows"), ship.follows or "none", names, f"follow {id}", lambda each: names.get(each, each)
            ),
            yes_or_no(_("At anchor"), ship.anchored, f"{line} anchored"),
            Choice(_("Another value"), typed=f"{line} "),
        ]

    def settings(self, view: SeaBattle) -> Sequence[Choice]:
        turns = view.tables["battle"]["turns"]
        words = _("On the score, after turn {turns}; or by leaving the enemy no ship that fights.")
        return [
            Choice(_("Map")),
            Choice(_("Size"), f"{view.width} × {view.height}", typed=f"map {view.width} {view.height}"),
            one_of_these(_("Wind from"), view.wind.origin, Heading, "wind", _),
            one_of_these(_("Wind's strength"), view.wind.strength, Strength, f"wind {view.wind.origin}", _),
            Choice(_("How it is won")),
            Choice(_("Last turn"), words.format(turns=turns), typed=f"rule battle.turns {turns}"),
        ]

    def quick_starts(self, view: SeaBattle) -> Sequence[Choice]:
        return [Choice(_("Two lines of battle"), _("Like fleets, with the wind abeam"), "generate lines")]

    def with_side(self, state: SeaBattle, side: str) -> SeaBattle:
        raise Refusal(
            Kind.ILLEGAL, _('A battle has two sides at most, and each begins with its first ship: see "add".')
        )

    def without_side(self, state: SeaBattle, side: str) -> SeaBattle:
        raise Refusal(Kind.ILLEGAL, _("A side that has lost its ships still has its score."))

    def renamed(self, state: SeaBattle, side: str, new: str) -> SeaBattle:
        def name(old: Any) -> Any:
            return new if old == side else old

        if fault := id_fault(new, (*RESERVED, *state.ships)):
            raise Refusal(Kind.SYNTAX, fault)
        return evolve(
            state,
            sides=tuple(map(name, state.sides)),
            order=tuple(map(name, state.order)),
            winner=name(state.winner),
            options={**state.options, "wins_ties": name(state.options["wins_ties"])},
            ships={id: evolve(each, side=name(each.side), flag=name(each.flag)) for id, each in state.ships.items()},
        )
