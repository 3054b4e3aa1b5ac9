"""What D6's aimed commands share, and the aiming of any menu's command that needs a square, a figure or an area."""

from sw_console.engine.grid import Square
from sw_console.games.d6.present.map.tints import tint_for
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.present.turns.fight_offers import effect_labels
from sw_console.games.d6.present.turns.turn_page import declaration_foot, turn_title
from sw_console.games.d6.rules.combat.targets import enemies
from sw_console.games.d6.rules.map.geometry import distance
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Condition
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import action, do
from sw_console.present.keys import Key
from sw_console.present.map.map_presenter import Aiming, following
from sw_console.present.map.maps import Tint
from sw_console.present.pages import Page
from sw_console.present.text import Line, paragraphs

_NEAREST_OFFERED = 30


class BattleAiming(Aiming):
    is_action = True
    """Whether it is the acting figure's own action, and not the GM's change."""

    def __init__(self, screen: BattleScreen) -> None:
        self.screen = screen
        self.options: dict[str, str] = {}

    @property
    def battle(self) -> Battle:
        return self.screen.turn.drafted

    @property
    def figure(self) -> Figure:
        return self.battle.figures[self.screen.actor or ""]

    def bare_line(self) -> str | None:
        """Return the command without its options."""
        raise NotImplementedError

    def line(self) -> str | None:
        line = self.bare_line()
        return line + "".join(f" {key}={value}" for key, value in self.options.items()) if line else None

    @property
    def needs_declaration(self) -> bool:
        return self.is_action

    def lines_to_send(self) -> list[str]:
        if not self.preview:
            return []
        needless = not self.needs_declaration or (self.preview.problem and self.screen.turn.actions == 1)
        return [self.preview.line] if needless else [*self.screen.declaration(), self.preview.line]

    def keep_pointing_at(self, id: str | None) -> None:
        """Put the cursor on a figure that may have moved, if it is still there to be seen."""
        if figure := self.battle.figures.get(id or ""):
            self.screen.aim_at(self.battle.carrier(figure).at)

    def tint(self) -> Tint | None:
        return tint_for(self.battle, self.preview) if self.preview else None

    @action
    def toggle_option(self, key: str, value: str) -> None:
        if self.options.get(key) == value:
            del self.options[key]
        else:
            self.options[key] = value
        self.screen.refresh()

    def option_item(self, label: str, key: str, value: str) -> Item:
        tick = "x" if self.options.get(key) == value else " "
        return Item(f"[{tick}] {label}", f"{key}={value}", do("toggle_option", key, str(value)))

    def more_lines(self, width: int) -> list[Line]:
        """Return what its page adds to the preview."""
        return []

    def page(self, width: int) -> Page:
        page = super().page(width)
        lines = [*page.lines, *self.more_lines(width)]
        if self.is_action and self.screen.figure:
            return Page(turn_title(self.screen, self.figure), lines, declaration_foot(self.screen))
        return Page(page.title, lines)


class Pointing(BattleAiming):
    """Fills in a pattern that has `{square}`, `{figure}` or the two corners of an `{area}`."""

    def __init__(self, screen: BattleScreen, label: str, pattern: str, *, is_action: bool = False) -> None:
        super().__init__(screen)
        self.label, self.pattern, self.is_action = label, pattern, is_action
        self.word = pattern.split()[0]
        self.waiting = screen.keys_or_taps(_("Put the cursor on a figure, or press tab."), _("Tap a figure."))
        self.corner: Square | None = None
        self._target: str | None = None
        if "{figure}" in pattern or self.word in ("throw", "door"):
            self.step(1)

    def _candidates(self) -> list[Figure]:
        battle = self.battle
        at = battle.carrier(self.figure).at if self.is_action else self.screen.cursor
        if self.word == "throw":
            return sorted(enemies(battle, self.figure), key=lambda each: distance(at, each.at))
        near = sorted(battle.everyone, key=lambda each: distance(at, battle.carrier(each).at))[:_NEAREST_OFFERED]
        if "{figure}" not in self.pattern:
            return near
        if self.word == "aid":
            near = [each for each in near if each.condition is not Condition.UNHARMED and not each.is_craft] or near
        elif self.is_action:
            near = [each for each in near if each.id != self.figure.id]
        allowed = [each for each in near if not self.screen.preview(self.pattern.replace("{figure}", each.id)).problem]
        return allowed or near

    def _doors(self) -> list[Square]:
        board, at = self.battle.board, self.figure.at
        doors = (
            Square(x, y)
            for y, row in enumerate(board.rows)
            for x, symbol in enumerate(row)
            if symbol in board.legend and board.legend[symbol].becomes
        )
        return sorted(doors, key=lambda door: distance(at, door))

    def step(self, by: int) -> None:
        if self.word == "door" and (doors := self._doors()):
            self.screen.aim_at(following(doors, self.screen.cursor, by))
        elif ids := [each.id for each in self._candidates()]:
            self._target = following(ids, self._target, by)
            self.screen.aim_at(self.battle.carrier(self.battle.figures[self._target]).at)

    def follow_position(self) -> bool:
        if "{figure}" in self.pattern:
            self.keep_pointing_at(self._target)
        return True

    def cursor_moved(self) -> None:
        self._target = next((each.id for each in self.screen.placement.at(self.screen.cursor)), None)

    def bare_line(self) -> str | None:
        if "{figure}" in self.pattern and not self._target:
            return None
        cursor = self.screen.cursor
        fills = {"{square}": str(cursor), "{figure}": self._target or "", "{area}": f"{self.corner or cursor} {cursor}"}
        line = self.pattern
        for blank, text in fills.items():
            line = line.replace(blank, text)
        return line

    def lines_to_send(self) -> list[str]:
        """Return nothing for an area's first corner, which is only remembered."""
        if "{area}" in self.pattern and self.corner is None:
            self.corner = self.screen.cursor
            return []
        return super().lines_to_send()

    @action
    def open_called_blows(self) -> None:
        items = [self.option_item(label, "effect", key) for key, label in effect_labels(close=True).items()]
        self.screen.open_form(Form(_("The blow"), items))

    @action
    def change_number(self, by: int) -> None:
        self.options["count"] = str(max(1, int(self.options.get("count", 1)) + by))
        self.screen.refresh()

    def keys(self) -> list[Key]:
        keys = super().keys()
        if self.word in ("add", "copy"):
            keys = [Key("+ =", _("More"), do("change_number", 1)), Key("-", _("Fewer"), do("change_number", -1))]
        if self.word == "add":
            keys.append(Key("h", _("Hidden"), do("toggle_option", "hidden", "yes")))
        if self.word == "strike":
            keys.append(Key("x", _("Extras"), do("open_called_blows")))
        if self.word == "throw":
            keys.append(Key("x", _("On a timer"), do("toggle_option", "timer", "yes")))
        return keys

    def more_lines(self, width: int) -> list[Line]:
        texts = (
            [
                self.screen.keys_or_taps(
                    _("enter marks one corner, and then the other."),
                    _("Choose one corner and confirm it, and then the other."),
                )
            ]
            if "{area}" in self.pattern
            else []
        )
        if self.preview:
            texts.append(f": {self.preview.line}")
        return [*paragraphs(texts, width, "echo")]
