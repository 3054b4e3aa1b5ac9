"""Choosing a shot on the map."""

from functools import partial
from typing import TYPE_CHECKING

from sw_console.core.words import _, percent
from sw_console.games.d6 import advice
from sw_console.games.d6.panes.modes import Mode, following
from sw_console.games.d6.panes.picture import Tint
from sw_console.games.d6.panes.tints import arc_tint
from sw_console.games.d6.rules.shot import Shot, armoury
from sw_console.games.d6.rules.weapons import weapon_word
from sw_console.games.d6.terms import said
from sw_console.ui.desk import Key
from sw_console.ui.menu import Item, Menu
from sw_console.ui.text import Line, Span, fitted

if TYPE_CHECKING:
    from sw_console.games.d6.panes.desk import BattleDesk


class Firing(Mode):
    def __init__(self, desk: "BattleDesk") -> None:
        super().__init__(desk)
        self.label, self.waiting = _("Fire"), _("Put the cursor on a target, or press tab.")
        self.weapon: str | None = None
        self.target: str | None = None
        self._shots: list[Shot] = []
        self._tint: tuple[object, Tint | None] = (None, None)
        self.work_out()
        self.step(1)

    def work_out(self) -> None:
        self._shots = advice.shots(self.desk.drafted, self.figure, self.weapon)
        super().work_out()

    def tint(self) -> Tint | None:
        battle = self.desk.drafted
        arms = [
            (owner, weapon)
            for _hand, owner, weapon in armoury(battle, self.figure)
            if self.weapon in (None, weapon_word(weapon))
        ]
        aimed = [
            (shot.owner, shot.weapon) for shot in self._shots if shot.target.id == self.target and advice.is_clear(shot)
        ]
        chosen = next(iter(aimed + arms), None)
        if chosen and self._tint[0] != chosen[1]:
            self._tint = chosen[1], arc_tint(battle, *chosen)
        return self._tint[1]

    def aim(self, id: str) -> None:
        self.target = id
        self.desk.point_at(self.desk.drafted.carrier(self.desk.drafted.figures[id]).at)

    def step(self, by: int) -> None:
        targets = [shot.target.id for shot in self._shots if advice.is_clear(shot)] or [
            shot.target.id for shot in self._shots
        ]
        if targets:
            self.aim(str(following(targets, self.target, by)))

    def cursor_moved(self) -> None:
        there = [each.id for each in self.desk.scenery.at(self.desk.cursor) if each.id != self.figure.id]
        self.target = next(iter(there), None)

    def line(self) -> str | None:
        return f"fire {self.desk.unit} {self.target} {self.weapon or ''}".strip() if self.target else None

    def _next_weapon(self) -> None:
        words = [
            weapon_word(weapon)
            for hand, _owner, weapon in armoury(self.desk.drafted, self.figure)
            if not hand.misplaced
        ]
        now = next((weapon_word(shot.weapon) for shot in self._shots if shot.target.id == self.target), self.weapon)
        self.weapon = str(following(words, self.weapon or now)) if words else None
        self.desk.refresh()

    def _menu(self) -> list[Item]:
        sizes = {"small": _("10 to 50 cm"), "tiny": _("1 to 10 cm"), "minute": _("under 1 cm")}
        items = [
            self.choice(_("A called shot, at something {size}").format(size=size), "called", key)
            for key, size in sizes.items()
        ]
        items.append(self.choice(_("Shoot through a door or a wall"), "through", "yes"))
        battery = any(weapon.count > 1 for _hand, _owner, weapon in armoury(self.desk.drafted, self.figure))
        items += [self.choice(_("Fire the whole battery together"), "guns", "all")] * battery
        items += [self.choice(_("Each member fires on their own"), "each", "yes")] * (self.desk.unit != self.figure.id)
        if battery or self.desk.unit != self.figure.id:
            items += [
                self.choice(_("Move {dice} of the bonus to the damage").format(dice=dice), "damage", dice)
                for dice in ("1D", "2D", "4D")
            ]
        return items

    def own_keys(self) -> list[Key]:
        return [
            Key("tab", _("Target"), partial(self.desk.step, 1)),
            Key("w", _("Weapon"), self._next_weapon),
            Key("x", _("Extras"), lambda: self.desk.shell.open_menu(Menu(_("The shot"), self._menu))),
        ]

    def _pick(self, id: str) -> object:
        if id == self.target:
            return self.desk.confirm()
        self.aim(id)
        self.desk.refresh()
        return None

    def more_lines(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for shot in self._shots[:8]:
            clear, click = advice.is_clear(shot), partial(self._pick, shot.target.id)
            odds = f"{said(shot.band):7} {percent(shot.odds)}" if clear else _("no shot")
            name = fitted([Span(shot.target.name)], 14 if width > 36 else 8)
            text = f"{self.desk.scenery.tags[shot.target.id]:3} {''.join(each.text for each in name)} "
            text += f"{shot.data()['range']:>3} {odds}"
            lines.append([Span(text, "chosen" if shot.target.id == self.target else "" if clear else "faint", click)])
        return lines
