"""What a seat has in hand in a battle: whom it commands, who acts, the actions it will declare, and where it looks.

Pages, menus and aimed commands read this. `presenter` adds the actions that use them.
"""

from heapq import nsmallest
from itertools import chain, repeat
from math import dist
from typing import NamedTuple

from sw_console.engine.event import GM, Event
from sw_console.engine.grid import Square
from sw_console.engine.preview import Preview
from sw_console.games.d6.present.map.figures import Placement, newsworthy
from sw_console.games.d6.present.map.ground import Terrain, describe_map
from sw_console.games.d6.rules.rounds.actions import is_bystander
from sw_console.games.d6.state.battle import UNSEEN, Battle, Figure
from sw_console.games.d6.state.enums import Stage
from sw_console.present.log import ShownRoll
from sw_console.present.map.map_presenter import Aiming, MapPresenter
from sw_console.present.map.maps import Map
from sw_console.present.presenter import Frontend
from sw_console.present.staleness import closed_words

_FRAMED = 12
"""The most figures that the map tries to keep in view."""


class Turn(NamedTuple):
    """The turn of the figure that acts, as far as the seat has planned it."""

    drafted: Battle
    """The battle as it would be once the `actions` are declared."""
    unit: str = ""
    """The id that orders go to: the figure's, or its squad's."""
    actions: int = 1
    declaring: bool = False
    leads_a_squad: bool = False
    at_controls: bool = False
    may_strike: bool = False


def _is_next_of_its_kind(figure: Figure, last: Figure) -> bool:
    """Return whether its first turn follows that of one like it, so that the same plan is likely to suit it."""
    is_alike = (figure.side, figure.template, figure.squad) == (last.side, last.template, last.squad)
    return is_alike and not figure.is_craft and last.doings.passes > 0 and not figure.doings.passes


class BattleScreen(MapPresenter):
    battle: Battle
    placement: Placement
    terrain: Terrain
    turn: Turn

    def __init__(self, frontend: Frontend) -> None:
        super().__init__(frontend)
        self.actor: str | None = None
        self.alone = False
        """Whether a squad's leader acts without the squad."""
        self.open_squads: set[str] = set()
        """The squads whose members the tracker lists."""
        self.chosen_count: int | None = None
        self.suggested_count: int | None = None
        self._is_asking = False
        self._moment: object = None
        self._news: list[Figure] = []
        self._given: Aiming | None = None
        """The aimed command that this seat has sent or typed, which the next position ends."""

    # A new position

    def update(self, view: Battle) -> None:
        first = self._moment is None
        other_eyes = not first and view.eyes not in (None, self.battle.eyes)
        self._news = [] if first else newsworthy(self.battle, view)
        in_hand = None if other_eyes or self.aiming is self._given else self.aiming
        as_aimed, count = self._own_situation() if in_hand else None, self.suggested_count
        self.battle, self.role = view, self.frontend.role
        self.aiming = self.suggested_count = None
        own = [] if self.is_gm else [id for id in self.role.parts if id in view.figures]
        self.placement = Placement(view, own, None if first else self.placement)
        self.terrain = Terrain(self.placement)
        self.refresh_map()
        acting = view.figures.get(view.turn or "")
        moment = (view.round, view.turn, acting and acting.doings.passes)
        lacks_an_actor = self.actor not in view.figures and (self.actor or not view.in_rounds)
        if moment != self._moment or lacks_an_actor:
            self._moment = moment
            self._begin_turn(acting)
            if (acting or first) and (focus := acting or self.figure or next(iter(view.everyone), None)):
                self.look_at(focus)
        if other_eyes and (focus := acting or next(iter(view.everyone), None)):
            self.look_at(focus, always=True)  # the GM's cursor may be on somebody who is hidden
        was_asking, self._is_asking = self._is_asking, self._show_question(acting)
        if not (self._is_asking or self.is_gm or self.figure or in_hand):
            self._follow(acting)
        if was_asking and not (self._is_asking or self.is_gm):
            self.frontend.fit([self.cursor])
        if in_hand:
            self._resume_aiming(in_hand, count, undisturbed=as_aimed == self._own_situation())
        self.refresh()

    def _own_situation(self) -> object:
        """Return what must stay the same for a half-built command to outlast another seat's."""
        figure = self.figure
        return self._moment, self.battle.phase, self._is_asking, figure, figure and self.battle.carrier(figure)

    def _resume_aiming(self, aiming: Aiming, suggested_count: int | None, *, undisturbed: bool) -> None:
        """Go on with the command that another seat's has interrupted, or else say that it is dropped."""
        if undisturbed:
            self.suggested_count = suggested_count
            self.refresh()
        if undisturbed and aiming.follow_position():
            self.aiming = aiming
            return
        self.suggested_count = None
        if not self._is_asking:
            self.frontend.notify_user(closed_words())

    async def send(self, *lines: str) -> bool:
        self._given = self.aiming
        if not (accepted := await super().send(*lines)):
            self._given = None
        return accepted

    def open_line(self, text: str) -> None:
        self._given = self.aiming
        super().open_line(text)

    def _begin_turn(self, acting: Figure | None) -> None:
        battle = self.battle
        if not (self.figure and acting and _is_next_of_its_kind(acting, self.figure)):
            self.chosen_count, self.alone = None, False
        if battle.in_rounds or self.actor not in battle.figures:
            able = [each for each in battle.everyone if battle.in_fight(each)]
            if not battle.board.mapped:  # a conversation, with the ship parked nearby
                able.sort(key=lambda each: each.is_craft)
            away = (each for each in battle.everyone if not each.is_craft and is_bystander(battle, each))
            choices = [acting] if battle.in_rounds else chain([self.own_figure], able, away)
            self.actor = next((each.id for each in choices if each and self.commands(each.id)), None)

    def describe_map(self) -> Map:
        return describe_map(self.placement)._replace(picture=self.battle.board.picture)

    def has_seen(self, at: Square) -> bool:
        """Go by the map itself, since a goal is marked even on ground that is unexplored."""
        return super().has_seen(at) and self.battle.board.symbol(*at) != UNSEEN

    def needs_confirming(self, preview: Preview) -> bool:
        from sw_console.games.d6.commands.characters.creation import Create, DraftChange
        from sw_console.games.d6.commands.characters.finishing import Finish

        return not isinstance(preview.command, Create | DraftChange | Finish)  # the last is sent from its summary

    def shown_roll(self, event: Event) -> ShownRoll | None:
        roll = event.values.get("roll")
        if not (isinstance(roll, dict) and "total" in roll):
            return None
        return ShownRoll(roll.get("dice", ()), roll.get("wild", ()), roll["total"])

    def refresh(self) -> None:
        self.turn = self._plan_turn(self.figure) if self.figure else Turn(self.battle, self.actor or "")
        super().refresh()

    def _plan_turn(self, figure: Figure) -> Turn:
        from sw_console.games.d6.present.turns import suggestions

        battle = self.battle
        squad = suggestions.squad_of(battle, figure)
        members = squad if squad and not self.alone else [figure]
        count = self.chosen_count or self.suggested_count or suggestions.usual_count(battle, figure)
        declaring = suggestions.can_declare(battle, figure)
        return Turn(
            suggestions.with_declared(battle, members, count) if declaring else battle,
            (figure.squad or "") if len(members) > 1 else figure.id,
            count,
            declaring,
            leads_a_squad=bool(squad),
            at_controls=suggestions.at_controls(battle, figure),
            may_strike=battle.in_rounds and suggestions.strike_offer(battle, figure) is not None,
        )

    def declaration(self) -> list[str]:
        """Return the line that declares the drafted actions, if one is needed before acting."""
        turn, declared = self.turn, self.figure.actions().declared if self.figure else None
        return [f"declare {turn.unit} {turn.actions}"] if turn.declaring and turn.actions != (declared or 1) else []

    def preview(self, line: str) -> Preview:
        return self.frontend.preview(line, self.turn.drafted)

    # Who is who

    @property
    def is_gm(self) -> bool:
        return self.role.seat == GM

    def commands(self, id: str) -> bool:
        return self.role.commands(self.frontend.context.game, self.battle, id)

    @property
    def shows_result(self) -> bool:
        """Whether the fight is won and this seat is offered what comes after. Players may go on with their turns."""
        battle = self.battle
        return battle.over and battle.in_rounds and (battle.phase is Stage.OVER or self.is_gm or not self.figure)

    @property
    def decides(self) -> bool:
        return self.commands(self.battle.turn or GM)

    @property
    def figure(self) -> Figure | None:
        """The one that this seat acts with."""
        return self.battle.figures.get(self.actor or "")

    @property
    def acts_as_squad(self) -> bool:
        return self.figure is not None and self.turn.unit != self.figure.id

    @property
    def own_figure(self) -> Figure | None:
        """A player's own, or the first of their side."""
        parts = () if self.is_gm else self.role.parts
        own = (each for part in parts for each in self.battle.everyone if part in (each.id, each.side))
        return next(own, None)

    @property
    def bystander(self) -> Figure | None:
        """A player's own figure if it has left the fight, and so may act without having a turn."""
        own = self.own_figure
        return own if own and is_bystander(self.battle, own) else None

    @property
    def pointed(self) -> Figure | None:
        """The figure under the cursor, or else the one that acts."""
        here = self.placement.at(self.cursor)
        aboard = self.figure and self.battle.carrier(self.figure) in here
        anothers_turn = any(each.id == self.battle.turn for each in here) and not self.commands(here[0].id)
        if anothers_turn:  # the cursor follows whoever acts, and a player means their own
            here = []
        return self.figure or self.own_figure if aboard or not here else here[0]

    # Where the map looks

    def _near(self, at: Square) -> list[Square]:
        places = [each for each, _cell in self.pieces.landmarks]
        return [each for _away, each in nsmallest(_FRAMED, zip(map(dist, places, repeat(at)), places, strict=True))]

    def _squares_of_news(self) -> list[Square]:
        return [self.battle.carrier(each).at for each in self._news[:_FRAMED]]

    def look_at(self, figure: Figure, *, always: bool = False) -> None:
        at = self.battle.carrier(figure).at
        self.put_cursor(at)
        self.frontend.frame([*self._near(at), *self._squares_of_news()], always=always)

    def aim_at(self, at: Square) -> None:
        """Put the cursor on a square, and keep whoever acts in view too."""
        self.put_cursor(at)
        self.frontend.frame([self.battle.carrier(self.figure).at] if self.figure else ())

    def _show_question(self, acting: Figure | None) -> bool:
        """Bring both parties of this seat's open question into view, and return whether it has one."""
        battle, pause = self.battle, self.frontend.context.campaign.pause
        asked = battle.figures.get(pause.question.seat) if pause and pause.question.choices else None
        if not (pause and asked and battle.board.mapped):
            return False
        other = self._other_party(pause.question.about, asked) or acting
        places = [battle.carrier(each).at for each in (asked, other) if each]
        self.put_cursor(places[0])
        self.frontend.frame(places)
        self.frontend.fit([] if self.is_gm else places)
        return True

    def _other_party(self, question: Event, asked: Figure) -> Figure | None:
        """Return the attacker whom a question names, or else whoever is at the other end of the attack just made."""
        names = [question.values.get("attacker")]
        for event in (each for each in self.log[-1:-4:-1] if isinstance(each, Event) and "target" in each.values):
            names += [event.values["target"], event.values.get("who")]
        return next((each for name in names for each in self.battle.everyone if each.name == name != asked.name), None)

    def _follow(self, acting: Figure | None) -> None:
        """Show a seat that only watches what has just happened, and then whoever is next."""
        battle, pause = self.battle, self.frontend.context.campaign.pause
        asked = battle.figures.get(pause.question.seat) if pause else None
        places = [*self._squares_of_news(), *(battle.carrier(each).at for each in (asked, acting) if each)]
        if places and battle.board.mapped:
            own = [battle.carrier(self.own_figure).at] if self.own_figure else []
            self.put_cursor(places[0])
            self.frontend.frame([*places, *own, *self._near(places[0])])
            self.frontend.fit([] if self.role.parts else places)
