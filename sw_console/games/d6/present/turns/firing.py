"""Choosing a shot on the map."""

from sw_console.games.d6.present.map.tints import arc_tint
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.present.turns import suggestions
from sw_console.games.d6.present.turns.aiming import BattleAiming
from sw_console.games.d6.present.turns.fight_offers import effect_labels
from sw_console.games.d6.rules.combat.fire_plan import Shot, available_weapons
from sw_console.games.d6.rules.combat.weapons import weapon_word
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.state.sheet import Weapon
from sw_console.games.d6.translation import _
from sw_console.i18n.text import percent
from sw_console.present.forms import Form, Item
from sw_console.present.intents import action, do
from sw_console.present.keys import Key
from sw_console.present.map.map_presenter import following
from sw_console.present.map.maps import Tint
from sw_console.present.text import Line, Span, fitted

_LISTED = 8


class Firing(BattleAiming):
    id = "fire"

    def __init__(self, screen: BattleScreen) -> None:
        super().__init__(screen)
        self.label, self.waiting = (
            _("Fire"),
            screen.keys_or_taps(_("Put the cursor on a target, or press tab."), _("Tap a target.")),
        )
        self.weapon: str | None = None
        self.target: str | None = None
        self._shots: tuple[Battle, str | None, list[Shot]] | None = None
        self._tint: tuple[Weapon, Tint] | None = None
        self.step(1)

    @property
    def shots(self) -> list[Shot]:
        """List the shots that are possible with the chosen weapon and number of actions, the best first."""
        if self._shots is None or self._shots[0] is not self.battle or self._shots[1] != self.weapon:
            self._shots = self.battle, self.weapon, suggestions.shots(self.battle, self.figure, self.weapon)
        return self._shots[2]

    def tint(self) -> Tint | None:
        aimed = [
            (each.owner, each.weapon)
            for each in self.shots
            if each.target.id == self.target and suggestions.is_clear(each)
        ]
        arms = available_weapons(self.battle, self.figure)
        others = [(owner, weapon) for _hand, owner, weapon in arms if self.weapon in (None, weapon_word(weapon))]
        chosen = next(iter(aimed + others), None)
        if chosen and (self._tint is None or self._tint[0] != chosen[1]):
            self._tint = chosen[1], arc_tint(self.battle, *chosen)
        return self._tint[1] if self._tint else None

    def aim(self, id: str) -> None:
        self.target = id
        self.screen.aim_at(self.battle.carrier(self.battle.figures[id]).at)

    def step(self, by: int) -> None:
        if shots := [each for each in self.shots if suggestions.is_clear(each)] or self.shots:
            self.aim(following([each.target.id for each in shots], self.target, by))

    def follow_position(self) -> bool:
        self._tint = None
        self.keep_pointing_at(self.target)
        return True

    def cursor_moved(self) -> None:
        there = (each.id for each in self.screen.placement.at(self.screen.cursor) if each.id != self.figure.id)
        self.target = next(there, None)

    def bare_line(self) -> str | None:
        return f"fire {self.screen.turn.unit} {self.target} {self.weapon or ''}".strip() if self.target else None

    @action
    def next_weapon(self) -> None:
        words = [
            weapon_word(weapon)
            for hand, _owner, weapon in available_weapons(self.battle, self.figure)
            if not hand.misplaced
        ]
        in_use = next((weapon_word(each.weapon) for each in self.shots if each.target.id == self.target), None)
        self.weapon = following(words, self.weapon or in_use) if words else None
        self.screen.refresh()

    @action
    def open_options(self) -> None:
        self.screen.open_form(Form(_("The shot"), self._options()))

    def _options(self) -> list[Item]:
        sizes = {"small": _("10 to 50 cm"), "tiny": _("1 to 10 cm"), "minute": _("under 1 cm")}
        called = _("A called shot, at something {size}")
        items = [self.option_item(called.format(size=size), "called", key) for key, size in sizes.items()]
        items += [self.option_item(label, "effect", key) for key, label in effect_labels(close=False).items()]
        items.append(self.option_item(_("Shoot through a door or a wall"), "through", "yes"))
        battery = any(weapon.count > 1 for _hand, _owner, weapon in available_weapons(self.battle, self.figure))
        if battery:
            items.append(self.option_item(_("Fire the whole battery together"), "guns", "all"))
        if self.screen.acts_as_squad:
            items.append(self.option_item(_("Each member fires on their own"), "each", "yes"))
        if battery or self.screen.acts_as_squad:
            moved = _("Move {dice} of the bonus to the damage")
            items += [self.option_item(moved.format(dice=dice), "damage", dice) for dice in ("1D", "2D", "4D")]
        return items

    def keys(self) -> list[Key]:
        return [
            Key("tab", _("Target"), do("step", 1)),
            Key("w", _("Weapon"), do("next_weapon")),
            Key("x", _("Extras"), do("open_options")),
        ]

    @action
    async def pick_target(self, id: str) -> None:
        """Aim at a target, or fire if it is the one aimed at."""
        if id == self.target:
            await self.screen.enter()
        elif id in self.battle.figures:
            self.aim(id)
            self.screen.refresh()

    def more_lines(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for shot in self.shots[:_LISTED]:
            id, clear = shot.target.id, suggestions.is_clear(shot)
            odds = f"{translate_term(shot.band):7} {percent(shot.odds)}" if clear else _("no shot")
            name = "".join(each.text for each in fitted([Span(shot.target.name)], 14 if width > 36 else 8))
            text = f"{self.screen.placement.labels[id]:3} {name} {shot.data()['range']:>3} {odds}"
            lines.append(
                [Span(text, "chosen" if id == self.target else "" if clear else "faint", do("pick_target", id))]
            )
        return lines
