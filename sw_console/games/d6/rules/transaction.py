"""The transaction through which D6's rules change a battle, log events and ask questions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import Any

from sw_console.engine.copying import fast_evolve
from sw_console.engine.event import GM, TABLE
from sw_console.engine.referee import Referee
from sw_console.engine.transaction import Transaction
from sw_console.games.d6.rules.dice.pool import Pool, Roll
from sw_console.games.d6.rules.sight.knowledge import audience, knows, update_sight
from sw_console.games.d6.rules.sight.people import hides_skills, private_values
from sw_console.games.d6.state.battle import Battle, Effect, Figure
from sw_console.games.d6.state.enums import EffectKind, Policy
from sw_console.games.d6.state.sheet import Modified


def term(word: str) -> dict[str, str]:
    """Return an event's value that is translated when it is shown."""
    return {"term": str(word)}


def stored(values: dict[str, Any]) -> dict[str, Any]:
    """Return an event's values as the log stores them: figures by name, rolls in full, and enums as terms."""

    def one(value: Any) -> Any:
        if isinstance(value, Figure):
            return value.name
        if isinstance(value, Pool | Roll):
            return value.stored()
        return term(value) if isinstance(value, StrEnum) else value

    return {key: one(value) for key, value in values.items()}


class D6Transaction(Transaction[Battle]):
    """A battle while one command changes it. `tx[id]` is a figure as it is now."""

    def __init__(self, battle: Battle, referee: Referee) -> None:
        super().__init__(battle, referee)
        self.tables = battle.tables
        self.secret = False
        """While it is set, only the GM is told."""
        self.may_ask = True
        """Otherwise each question takes its first answer, and the console rolls for everybody."""
        self.aged: set[tuple[str, EffectKind]] = set()
        """The figures and kinds of effect that have lost a round to a roll in this command. See `durations`."""
        self.used_modified: list[tuple[str, Pool]] = []
        """Each roll in this command that had a wild 1 and was made with a modified craft, after that craft's id."""
        self.used_modified_gear: list[tuple[str, str, Modified]] = []
        """Likewise for what characters carry: the user's id, the table of mishaps, and the item's record."""
        self._among: tuple[str, ...] | None = None

    def __getitem__(self, id: str) -> Figure:
        return self.state.figures[id]

    def change(self, id: str, /, **changes: Any) -> None:
        """Replace fields of a figure."""
        self.state = self.state.with_figure(fast_evolve(self.state.figures[id], **changes))

    def change_round_state(self, id: str, /, **changes: Any) -> None:
        """Replace fields of a figure's `RoundState`."""
        figure = self.state.figures[id]
        self.state = self.state.with_figure(fast_evolve(figure, doings=fast_evolve(figure.doings, **changes)))

    def change_actions(self, id: str, post: str, /, **changes: Any) -> None:
        """Replace fields of the `Actions` of one of a figure's posts."""
        figure = self[id]
        self.change_round_state(id, crew={**figure.doings.crew, post: fast_evolve(figure.actions(post), **changes)})

    def change_harm(self, id: str, /, **changes: Any) -> None:
        """Replace fields of a figure's `Harm`."""
        self.change(id, harm=fast_evolve(self[id].harm, **changes))

    def change_sheet(self, id: str, /, **changes: Any) -> None:
        """Replace fields of a figure's `Sheet`."""
        self.change(id, sheet=fast_evolve(self[id].sheet, **changes))

    def add_effect(self, id: str, mark: EffectKind, rounds: int | None, /, **details: Any) -> None:
        """Give a figure an effect. `rounds` counts this one, so 2 ends with the next. None never ends."""
        until = None if rounds is None else self.state.round + rounds - 1
        self.change(id, effects=(*self[id].effects, Effect(mark, until, **details)))

    def remove_effects(
        self, id: str, *marks: EffectKind, where: Callable[[Effect], bool] = lambda effect: True
    ) -> None:
        """Remove a figure's effects of these kinds, or only those that pass `where`."""
        if not (effects := self[id].effects):
            return
        kept = tuple(effect for effect in effects if not (effect.mark in marks and where(effect)))
        if len(kept) < len(effects):
            self.change(id, effects=kept)

    def replace_effect(self, id: str, old: Effect, new: Effect | None) -> None:
        """Put another effect, or none, in the place of one of a figure's. Nothing changes if it has gone."""
        effects = self[id].effects
        if old in effects:
            at = effects.index(old)
            self.change(id, effects=(*effects[:at], *([new] if new else []), *effects[at + 1 :]))

    def update_sight(self) -> None:
        """Bring what each side sees up to date."""
        self.state = update_sight(self.state)

    def reveal(self, id: str) -> None:
        """Bring a figure and its craft out of hiding, and log it."""
        for figure in (self[id], self.state.carrier(self[id])):
            if self[figure.id].hidden:
                self.change(figure.id, hidden=False, trail=())  # the way that it came stays its secret
                self.tell("revealed", who=figure)

    @contextmanager
    def privately(self, side: str) -> Iterator[None]:
        """Keep the events inside the block from all but this side and the GM."""
        self._among = (side,)
        try:
            yield
        finally:
            self._among = None

    def audience(self, about: Sequence[Figure]) -> tuple[str, ...] | None:
        """Return the sides that may hear of an event about these figures, or None if anybody may."""
        if self.secret:
            return ()
        aware = audience(self.state, [self.state.figures.get(each.id, each) for each in about])
        return aware if self._among is None else tuple(side for side in self._among if aware is None or side in aware)

    def seat_knows(self, figure: Figure) -> bool:
        """Return whether the seat that gave the command knows of a figure, so that the reply may name it."""
        seat, figures = self.referee.seat, self.state.figures
        side = figures[seat].side if seat in figures else seat
        return seat == GM or knows(self.state, side, figures.get(figure.id, figure))

    def tell(self, type: str, /, **values: Any) -> None:
        """Log an event for the sides that know every figure among its values."""
        if not self.referee.heard:
            return
        about = [value for value in values.values() if isinstance(value, Figure)]
        self._log(type, self.audience(about), values)

    def tell_sides(self, sides: Sequence[str], type: str, /, **values: Any) -> None:
        """Log an event for these sides alone, and the GM."""
        self._log(type, () if self.secret else tuple(sides), values)

    def tell_party(self, type: str, /, **values: Any) -> None:
        """Log the party's own business for the players and the table, and for no side that is run against them."""
        rivals = self.referee.not_players
        aware = self.audience([value for value in values.values() if isinstance(value, Figure)])
        hearers = (*self.state.sides, TABLE) if aware is None else aware
        self._log(type, tuple(each for each in hearers if each not in rivals), values)

    def hides_skills_of(self, id: str) -> bool:
        """Return whether the players may not know the numbers of the figure with this id."""
        figure = self.state.figures.get(id)
        return bool(figure and figure.side in self.referee.not_players and hides_skills(self.state))

    def _for_players(self, type: str, values: dict[str, Any]) -> dict[str, Any]:
        """Return those of an event's values that the players get in another form, since skills are hidden."""
        rolls = ((key, value) for key, value in values.items() if isinstance(value, Roll))
        changes: dict[str, Any] = {key: roll.total_alone() for key, roll in rolls if self.hides_skills_of(roll.roller)}
        if isinstance(who := values.get("who"), Figure) and self.hides_skills_of(who.id):
            changes |= dict.fromkeys(private_values(type))
        return changes

    def _log(self, type: str, sides: tuple[str, ...] | None, values: dict[str, Any]) -> None:
        """Log an event for these sides, or for all. The players get a retelling if it has an NPC's hidden numbers."""
        if hides_skills(self.state) and (changes := self._for_players(type, values)):
            hearers, npcs = (*self.state.sides, TABLE) if sides is None else sides, self.referee.not_players
            self.referee.tell(type, tuple(each for each in hearers if each in npcs), **stored(values))
            self.referee.retell(type, tuple(each for each in hearers if each not in npcs), **stored(values | changes))
        else:
            self.referee.tell(type, sides, **stored(values))
        self._flag_complications(values)

    def _flag_complications(self, values: dict[str, Any]) -> None:
        for roll in values.values():
            if isinstance(roll, Roll) and roll.complication:
                self.referee.tell("complication", (), who=roll.complication, label=term(roll.pool.parts[0].label))

    def ask(self, seat: str, about: str, choices: Sequence[str], /, **values: Any) -> str:
        """Return a seat's answer. A secret roll takes the first choice, since all see that a question is open."""
        if self.secret or not self.may_ask:
            return choices[0]
        return self.referee.ask(seat, about, choices, **stored(values))

    def policy(self, option: str, figure: Figure, *own: Policy | None) -> Policy:
        """Return a figure's standing order, else the campaign's, else `ask` for players and `auto` for others."""
        chosen = next((each for each in own if each), None) or self.state.options[option]
        if chosen != "default":
            return Policy(chosen)
        return Policy.AUTO if figure.side in self.referee.not_players else Policy.ASK
