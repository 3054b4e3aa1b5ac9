"""The state of a battle. A side's view has these same types."""

from functools import cached_property
from typing import Any

from attrs import field, frozen

from sw_console.engine.copying import fast_evolve
from sw_console.engine.event import GM, TABLE
from sw_console.engine.grid import Square
from sw_console.games.d6.state.campaign import CampaignState
from sw_console.games.d6.state.codes import NO_DICE, Code
from sw_console.games.d6.state.containers import Container
from sw_console.games.d6.state.enums import (
    AWAY,
    DISABLING,
    Arc,
    Condition,
    Cover,
    Drive,
    EffectKind,
    Facing,
    Fate,
    Mode,
    Policy,
    Setting,
    Speed,
    Stage,
    Station,
    Use,
)
from sw_console.games.d6.state.force import NO_FORCE, ForceState
from sw_console.games.d6.state.galaxy import Ledger, Vessel, Voyage
from sw_console.games.d6.state.galaxy_tables import GalaxyTables, galaxy_tables
from sw_console.games.d6.state.knowledge import Knowledge
from sw_console.games.d6.state.map import BattleMap
from sw_console.games.d6.state.map_features import NO_FEATURES, MapFeatures
from sw_console.games.d6.state.round_state import FRESH, Actions, RoundState
from sw_console.games.d6.state.sheet import Sheet, Snare, Weapon
from sw_console.games.d6.state.tables import Tables, tables_with

LEAD = "lead"
"""The post of a character, or of a template crew's pilot. A gunner's post is the weapon's name."""
UNSEEN = "?"
MOST_ACTIONS = 20
RESERVED = (GM, TABLE, "none", "unknown", "party", "to", "vs")
"""The words that cannot be ids."""


@frozen
class Effect:
    """Something that affects a figure for a time, such as a stun or a GM's modifier. `mark` is its kind."""

    mark: EffectKind
    until: int | None = None
    """The last round in which it holds."""
    since: int = 0
    name: str = ""
    dice: Code = NO_DICE
    points: int = 0
    on: Use = Use.SKILL
    tally: int = 0
    """What its kind counts, such as shots fired or rounds of drowning."""


@frozen
class Harm:
    """The wounds of a character, or the damage to a craft's systems."""

    condition: Condition = Condition.UNHARMED
    prone: bool = False
    dying: int = 0
    """Whole rounds spent mortally wounded."""
    rested: int = 0
    """Minutes of rest since its last healing roll, or since its condition last changed."""
    armor: Code = NO_DICE
    moves: int = 0
    maneuverability: Code = NO_DICE
    shields: Code = NO_DICE
    offline: dict[str, int] = field(factory=dict)
    """Guns that can be repaired, by weapon."""
    badly: tuple[str, ...] = ()
    """The weapons that a heavy or severe hit took offline."""
    wrecked: dict[str, int] = field(factory=dict)
    hyperdrive: Drive = Drive.SOUND
    adrift: bool = False
    controls_dead: bool = False
    failed_repairs: dict[str, int] = field(factory=dict)
    """The attempts that have failed, by system. Each makes the next take longer."""


@frozen(slots=False)
class Hold:
    """A tractor beam or a grapple."""

    by: str
    weapon: str = ""
    total: int = 0
    resisting: bool = True
    since: int = 0
    """The round in which a beam took hold. It does not pull at that round's end."""


@frozen(slots=False)
class Progress:
    """By skill, the number of the latest adventure in which a character rolled it, and in which it rose (p27)."""

    used: dict[str, int] = field(factory=dict)
    improved: dict[str, int] = field(factory=dict)


NO_PROGRESS = Progress()


@frozen(slots=False)
class Figure:
    """A character or a craft in a battle: its sheet, its place, and all that has happened to it."""

    id: str
    side: str
    name: str = ""
    template: str = ""
    sheet: Sheet = field(factory=Sheet)
    at: Square = Square(0, 0)  # noqa: RUF009
    facing: Facing = Facing.N
    speed: Speed = Speed.STOPPED
    altitude: float = 0.0
    head: Arc = Arc.FRONT
    aboard: str | None = None
    station: Station | None = None
    gun: str | None = None
    """The weapon that a gunner chose."""
    formation: str | None = None
    squad: str | None = None
    crew: int = 100
    """The percentage of its crew that is aboard (D28)."""
    cover: Cover = Cover.NONE
    hidden: bool = False
    mode: Mode = Mode.SCAN
    concealment: int = 0
    jamming: bool = False
    decoy: bool = False
    react: Policy | None = None
    points: Policy | None = None
    real_dice: bool = False
    stun: bool = False
    shield_arcs: dict[Arc, Code] = field(factory=dict)
    particle_shields: bool = True
    fired: dict[str, int] = field(factory=dict)
    """Ammunition used, by weapon."""
    snare: Snare | None = None
    """The net that it was caught in."""
    bargain: tuple[int, ...] | None = None
    """The percentages of the usual price for its next purchase, and for its next sale. Either uses up both."""
    harm: Harm = field(factory=Harm)
    effects: tuple[Effect, ...] = ()
    force: ForceState = NO_FORCE
    doings: RoundState = FRESH
    held: Hold | None = None
    fate: Fate | None = None
    trail: tuple[Square, ...] = ()
    travelled: float = 0.0
    """The distance of its last move, in metres or units."""
    tightness: int = 0
    """By how much its formation's last roll beat the difficulty (D18)."""
    abilities_on: tuple[str, ...] | None = None
    """The keys of those of its species' bonuses for special circumstances that apply for now."""
    true_name: str | None = None
    """Who it really is, which only the GM knows. `name` is always the one that the players know."""
    gm_notes: tuple[str, ...] | None = None
    """The GM's notes, which are in no other seat's view."""
    player_notes: tuple[str, ...] | None = None
    """Its player's notes, which are not in the view of the side's other players."""
    progress: Progress | None = None
    ledger: Ledger | None = None
    vessel: Vessel | None = None
    voyage: Voyage | None = None
    skills_hidden: bool | None = None
    """Only in a view: its sheet has only what can be seen of it."""
    blur: int | None = None
    """Only in a view: it is a contact, within this many squares of `at`."""

    @property
    def is_craft(self) -> bool:
        return self.sheet.is_craft

    @property
    def is_down(self) -> bool:
        """Return whether its wounds or damage put it out of the fight."""
        return self.harm.condition in DISABLING

    @cached_property
    def can_fight(self) -> bool:
        """Return whether it is conscious, and has not left or given up. `Battle.in_fight` also looks at its craft."""
        if self.fate or self.blur is not None:
            return False
        is_out = self.is_down or self.has(EffectKind.UNCONSCIOUS)
        return not is_out or (self.harm.condition is not Condition.DEAD and self.force.stays_on_its_feet)

    @property
    def condition(self) -> Condition:
        """Return the condition to show, in which an unharmed figure may be stunned."""
        dazed = self.has(EffectKind.STUNNED) or self.has(EffectKind.UNCONSCIOUS)
        return Condition.STUNNED if dazed and self.harm.condition is Condition.UNHARMED else self.harm.condition

    def actions(self, post: str = LEAD) -> Actions:
        """Return what the crew member at a post has declared and spent this round."""
        return self.doings.crew.get(post, _NO_ACTIONS)

    def has(self, mark: EffectKind) -> bool:
        """Return whether it has an effect of this kind."""
        return mark in self._effect_kinds if self.effects else False

    def has_named(self, mark: EffectKind, name: str) -> bool:
        """Return whether it has an effect of this kind and name."""
        return self.has(mark) and any(effect.mark is mark and effect.name == name for effect in self.effects)

    def count(self, mark: EffectKind) -> int:
        """Return how many effects of this kind it has."""
        return self._effect_kinds.count(mark) if self.effects else 0

    @cached_property
    def _effect_kinds(self) -> list[EffectKind]:
        return [effect.mark for effect in self.effects]

    def guns(self, weapon: Weapon) -> int:
        """Return how many of a weapon's guns still work."""
        return weapon.count - self.harm.offline.get(weapon.name, 0) - self.harm.wrecked.get(weapon.name, 0)

    def ammo(self, weapon: Weapon) -> int | None:
        """Return the shots left in a weapon, or None if they are not counted."""
        return None if weapon.ammo is None else max(0, weapon.ammo - self.fired.get(weapon.name, 0))


_NO_ACTIONS = Actions()


@frozen
class Reserve:
    """A figure that waits off the map, at the square where it will arrive."""

    figure: Figure
    round: int | None = None
    """It arrives as this round opens. With none, it waits for the GM."""


@frozen(slots=False)
class Charge:
    """A grenade on a timer."""

    at: Square
    thrower: str
    side: str
    weapon: Weapon
    total: int


@frozen
class Goal:
    """A side wins when all that is given here holds."""

    side: str
    destroy: tuple[str, ...] = ()
    """Figures, squads or sides that must be out of the fight."""
    escape: tuple[str, ...] = ()
    reach: tuple[Square, ...] = ()
    """Two corners of an area."""
    by: tuple[str, ...] = ()
    """Who must reach it: all of these that are still in the fight. Without it, any one of the side."""
    survive: int | None = None

    def covers(self, at: Square) -> bool:
        """Return whether a square is in the area to reach."""
        xs, ys = [each.x for each in self.reach], [each.y for each in self.reach]
        return bool(self.reach) and min(xs) <= at.x <= max(xs) and min(ys) <= at.y <= max(ys)


@frozen(slots=False)
class Battle:
    """The whole state of one scene, or a side's view of it."""

    board: BattleMap
    sides: tuple[str, ...]
    roster: tuple[str, ...]
    figures: dict[str, Figure]
    options: dict[str, str]
    round: int = 1
    phase: Stage = Stage.INITIATIVE
    turn: str | None = None
    order: tuple[str, ...] = ()
    rolls: dict[str, int] = field(factory=dict)
    ambush: str | None = None
    charges: tuple[Charge, ...] = ()
    goals: tuple[Goal, ...] = ()
    judged: bool = True
    """Whether the console looks for a winner."""
    over: bool = False
    winner: str | None = None
    knowledge: dict[str, Knowledge] = field(factory=dict)
    templates: dict[str, Sheet] = field(factory=dict)
    house_rules: dict[str, Any] = field(factory=dict)
    key: int = 0
    """It tells this scene from the campaign's others."""
    origins: dict[str, int] = field(factory=dict)
    """For each figure that was carried in, the key of the scene in which it first appeared."""
    features: MapFeatures = NO_FEATURES
    reserves: tuple[Reserve, ...] = ()
    unopposed: bool = False
    """The scenario names several sides but gives figures to one at most, so an empty side is not a beaten one."""
    containers: dict[str, Container] = field(factory=dict)
    campaign: CampaignState = field(factory=CampaignState)
    joining: tuple[Figure, ...] = ()
    """New members of the party, until the campaign takes them at the end of the command."""
    eyes: tuple[str, ...] | None = None
    """Only in a view: the sides whose view it is."""
    sensed_by: dict[str, tuple[Figure, ...]] = field(factory=dict)
    """Only in a side's view, and in no seat's: the hidden figures that each of its characters alone has sensed."""

    def with_figure(self, figure: Figure) -> "Battle":
        """Return the battle with this figure in place of the one that has its id."""
        return fast_evolve(self, figures={**self.figures, figure.id: figure})

    @cached_property
    def tables(self) -> Tables:
        """Return the rules' numbers, under this campaign's house rules."""
        return tables_with(self.house_rules)

    @cached_property
    def galaxy_tables(self) -> GalaxyTables:
        """Return the numbers of travel, upkeep and trade, under this campaign's house rules."""
        return galaxy_tables(self.house_rules)

    @property
    def in_rounds(self) -> bool:
        return self.phase is not Stage.FREE

    @cached_property
    def everyone(self) -> tuple[Figure, ...]:
        """Return the figures in the roster's order."""
        return tuple(map(self.figures.__getitem__, self.roster))

    @cached_property
    def sides_with_characters(self) -> frozenset[str]:
        """Return the sides that have a figure which is no craft."""
        return frozenset(each.side for each in self.everyone if not each.is_craft)

    @cached_property
    def crews(self) -> dict[str, list[Figure]]:
        """Return the characters aboard each craft, by the craft's id."""
        found: dict[str, list[Figure]] = {}
        for figure in self.everyone:
            if figure.aboard:
                found.setdefault(figure.aboard, []).append(figure)
        return found

    @cached_property
    def squads(self) -> dict[str, list[Figure]]:
        """Return the members of each squad, by its name."""
        found: dict[str, list[Figure]] = {}
        for figure in self.everyone:
            if figure.squad:
                found.setdefault(figure.squad, []).append(figure)
        return found

    @cached_property
    def with_player_notes(self) -> tuple[Figure, ...]:
        """Return the figures whose players have written notes."""
        return tuple(figure for figure in self.everyone if figure.player_notes)

    def carrier(self, figure: Figure) -> Figure:
        """Return the craft that a figure is aboard, or else the figure itself."""
        return self.figures[figure.aboard] if figure.aboard else figure

    def in_fight(self, figure: Figure) -> bool:
        """Return whether a figure is conscious, has not left or given up, and is not trapped in a wreck."""
        if not figure.can_fight:
            return False
        if figure.aboard is None:
            return True
        craft = self.figures[figure.aboard]
        can_climb_out = craft.is_down and self.board.setting is not Setting.SPACE and not craft.fate
        return can_climb_out or self.in_fight(craft)

    def on_map(self, figure: Figure) -> bool:
        """Return whether a figure has a square of its own: it is not aboard a craft, and has not got away."""
        return figure.aboard is None and figure.fate not in AWAY
