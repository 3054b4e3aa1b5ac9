"""Aiming a power: its target on the map, where a jump or a lifted thing goes, and its options."""

from collections.abc import Iterator

from sw_console.engine.grid import Square
from sw_console.games.d6.compendium.powers import Misuse, Power, Reach, Target
from sw_console.games.d6.present.force.force_menu import likely_targets, undrafted
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.present.turns.aiming import BattleAiming
from sw_console.games.d6.rules.combat.targets import enemies
from sw_console.games.d6.rules.force import reach, refusals
from sw_console.games.d6.rules.force.boosts import dark_bonus
from sw_console.games.d6.rules.force.difficulty import answer_word
from sw_console.games.d6.rules.force.moving import held_load
from sw_console.games.d6.rules.map.geometry import distance
from sw_console.games.d6.rules.map.walls_and_cover import ground_at
from sw_console.games.d6.rules.rounds.durations import counts_rounds
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.codes import DIE, NO_DICE, Code
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import action, do
from sw_console.present.keys import Key
from sw_console.present.map.map_presenter import following
from sw_console.present.map.maps import Tint
from sw_console.present.pages import Page, entry
from sw_console.present.text import paragraphs

_LOOKED_AROUND = 10
"""The squares each way in which tab finds things to lift."""
Place = Square | str
"""A square, or a figure's id."""


class _ForceAiming(BattleAiming):
    """Points at figures and squares for a character who may be acting out of turn."""

    def __init__(self, screen: BattleScreen, id: str) -> None:
        super().__init__(screen)
        self.user, self.is_action = id, screen.actor == id
        self.pointed: Place | None = None

    @property
    def battle(self) -> Battle:
        return undrafted(self.screen, self.user)

    @property
    def figure(self) -> Figure:
        return self.battle.figures[self.user]

    @property
    def needs_declaration(self) -> bool:
        """Declare nothing ahead of a refusal, unless the seat is the GM's, who may overrule it."""
        return self.is_action and (self.screen.is_gm or not (self.preview and self.preview.problem))

    def tint(self) -> Tint | None:
        return None

    def places(self) -> list[Place]:
        """Return what tab steps through."""
        raise NotImplementedError

    def step(self, by: int) -> None:
        if places := self.places():
            self.pointed = place = following(places, self.pointed, by)
            self.screen.aim_at(
                place if isinstance(place, Square) else self.battle.carrier(self.battle.figures[place]).at
            )

    def follow_position(self) -> bool:
        if self.user not in self.screen.battle.figures:
            return False
        self.keep_pointing_at(self.pointed if isinstance(self.pointed, str) else None)
        return True

    def cursor_moved(self) -> None:
        self.pointed = next((each.id for each in self.screen.placement.at(self.screen.cursor)), self.screen.cursor)

    def enemies_near(self, origin: reach.Place) -> list[Place]:
        found = sorted(
            enemies(self.battle, self.figure), key=lambda each: reach.metres_between(self.battle, origin, each)
        )
        return [each.id for each in found]


class Hurling(_ForceAiming):
    """Moves what is held to a square, or throws it at a figure."""

    def __init__(self, screen: BattleScreen, id: str) -> None:
        super().__init__(screen, id)
        self.label = _("Move it there")
        self.waiting = screen.keys_or_taps(
            _("Put the cursor on a square to move it, or on a figure to throw it. tab finds enemies."),
            _("Tap a square to move it there, or a figure to throw it at them."),
        )

    def places(self) -> list[Place]:
        effect = held_load(self.figure)
        return self.enemies_near((effect and effect.load and effect.load.at) or self.figure)

    def bare_line(self) -> str | None:
        return f"hurl {self.user} {self.pointed}" if self.pointed else None


class UsingPower(_ForceAiming):
    id = "power"

    def __init__(self, screen: BattleScreen, id: str, power: Power) -> None:
        super().__init__(screen, id)
        self.power, self.label = power, power.shown_name
        self.marked: list[str] = []
        self.lifted: Place | None = None
        """For a power that carries, the target once it is chosen. The cursor then says where it goes."""
        self.given: list[str] = []
        self.waiting = (
            screen.keys_or_taps(_("Put the cursor where the jump ends."), _("Tap where the jump ends."))
            if power.leap
            else screen.keys_or_taps(_("Put the cursor on a figure, or press tab."), _("Tap a figure."))
        )
        if power.keep_up and not self.lifts:
            self.options["up"] = "yes"
        if len(power.rolls) > 1 and not counts_rounds(self.battle):
            self.options["slow"] = "yes"
        if power.target in (*refusals.NEEDS_A_FIGURE, Target.OPPONENTS) or self.lifts:
            self.step(1)
        self._draft_actions()

    @property
    def lifts(self) -> bool:
        return bool(refusals.carries(self.power))

    def _draft_actions(self) -> None:
        """Draft as many actions as the power needs, unless the player has chosen a number."""
        count = 1 if "slow" in self.options else len(self.power.rolls)
        throws = self.lifted is not None and isinstance(self.pointed, str) and self.pointed != self.lifted
        follows = throws or self.power.leap or any(each.alone for row in self.power.outcomes for each in row.bonuses)
        if self.screen.actor == self.user:
            self.screen.suggested_count = max(1, count + bool(follows))

    def _things_to_lift(self) -> Iterator[Square]:
        battle, at = self.battle, self.figure.at
        around = range(-_LOOKED_AROUND, _LOOKED_AROUND + 1)
        for square in sorted((at.moved(x, y) for x in around for y in around), key=lambda each: distance(at, each)):
            ground = ground_at(battle.board, square) if battle.board.mapped else None
            if ground and ground.obstacle and not ground.wall and reach.can_see(battle, self.figure, square):
                yield square

    def places(self) -> list[Place]:
        if self.lifted is not None:
            origin = self.lifted if isinstance(self.lifted, Square) else self.battle.figures[self.lifted]
            near = [each for each in self.enemies_near(origin) if each != self.lifted]
            in_sight = (each for each in near if reach.can_see(self.battle, origin, self.battle.figures[str(each)]))
            return list(in_sight) or near
        if self.power.target is Target.SELF:
            return []
        figures = [each.id for each in likely_targets(self.battle, self.figure, self.power)]
        return [*(self._things_to_lift() if self.lifts else ()), *figures]

    def step(self, by: int) -> None:
        super().step(by)
        self._redraft()

    def follow_position(self) -> bool:
        is_lost = isinstance(self.lifted, str) and self.lifted not in self.screen.battle.figures
        return not is_lost and super().follow_position()

    def cursor_moved(self) -> None:
        super().cursor_moved()
        self._redraft()

    def _redraft(self) -> None:
        before = self.screen.suggested_count
        self._draft_actions()
        if self.screen.suggested_count != before and self.screen.aiming is self:
            self.screen.refresh()

    def _target_words(self) -> str | None:
        """Return what follows the power's name, or None while it lacks a target that it needs."""
        target, pointed = self.power.target, self.pointed
        if self.power.leap:
            return f"to={self.screen.cursor}" if self.screen.cursor != self.figure.at else None
        if self.lifted is not None:
            return f"{self.lifted} to={pointed}" if pointed not in (None, self.lifted) else str(self.lifted)
        if target is Target.SELF or "far" in self.options:
            return ""
        if target is Target.ANYTHING:
            return str(pointed or "")
        ids = dict.fromkeys((*self.marked, *([pointed] if isinstance(pointed, str) else [])))
        return ",".join(ids) or ("" if target is Target.OPPONENTS else None)

    def bare_line(self) -> str | None:
        if (target := self._target_words()) is None:
            return None
        given = f"given={','.join(self.given)}" if self.given else ""
        return " ".join(filter(None, ("power", self.user, self.power.key, target, given)))

    def lines_to_send(self) -> list[str]:
        """Return nothing for the choice of what to lift, which is only remembered."""
        if self.lifts and self.lifted is None and self.pointed is not None and self.battle.board.mapped:
            self.lifted = self.pointed
            return []
        return super().lines_to_send()

    @action
    def toggle_power_option(self, key: str, value: str) -> None:
        if self.options.pop(key, None) != value:
            self.options[key] = value
        self._draft_actions()
        self.screen.refresh()

    @action
    def mark_target(self) -> None:
        if isinstance(self.pointed, str):
            self.marked.append(self.pointed)
            self.step(1)
        self.screen.refresh()

    @action
    def change_height(self, by: int) -> None:
        self.options["height"] = str(int(self.options.get("height", 0)) + by)
        self.screen.refresh()

    @action
    def change_dice(self, by: int) -> None:
        most = self.figure.sheet.skills.get("control", NO_DICE)
        dice = max(NO_DICE - most, min(most, Code.parse(self.options.get("dice", str(most))) + DIE * by))
        self.options["dice"] = dice.signed()
        self.screen.refresh()

    @action
    def toggle_answer(self, word: str) -> None:
        self.given = [each for each in self.given if each != word] if word in self.given else [*self.given, word]
        self.screen.refresh()

    @action
    def open_answers(self) -> None:
        items = []
        for question in (each for each in self.power.questions if each.optional):
            items.append(Item(question.shown_name))
            for answer in question.answers:
                word = answer_word(answer)
                items.append(
                    Item(f"[{'x' if word in self.given else ' '}] {answer.shown()}", "", do("toggle_answer", word))
                )
        self.screen.open_form(Form(self.label, items))

    @action
    def ask_far_target(self) -> None:
        self.screen.open_form(Form(_("Who or what, away from the map?"), on_text=do("name_far_target")))

    @action
    def name_far_target(self, text: str) -> None:
        if name := " ".join(text.replace('"', " ").split()):
            self.options["far"], self.pointed = f'"{name}"', None
        self.screen.refresh()

    def _toggles(self) -> Iterator[Key]:
        """Yield the keys of the options that this power has, with a tick on those that are on."""
        power = self.power
        offers = (
            (power.keep_up and not power.always_up, "k", _("Keep it up"), "up", "yes"),
            (len(power.rolls) > 1, "w", _("One skill a round"), "slow", "yes"),
            (bool(dark_bonus(self.battle, self.figure)), "r", _("Refuse the dark side"), "dark", "no"),
            (power.misuse is Misuse.WOUNDING, "h", _("Strike to wound"), "harm", "yes"),
            (self.screen.is_gm and power.willing, "a", _("The target agrees"), "willing", "yes"),
        )
        for applies, key, label, option, value in offers:
            if applies:
                tick = "x" if self.options.get(option) == value else " "
                yield Key(key, f"[{tick}] {label}", do("toggle_power_option", option, value), False)

    def _own_keys(self) -> list[Key]:
        power, keys = self.power, list(self._toggles())
        if power.target in refusals.TAKES_SEVERAL:
            keys.append(Key("space", _("Add another target"), do("mark_target"), False))
        if power.leap:
            keys.append(Key(">", _("A metre higher"), do("change_height", 1), False))
            keys.append(Key("<", _("A metre lower"), do("change_height", -1), False))
        elif any(each.adjustable for row in power.outcomes for each in row.bonuses):
            keys.append(Key("<", _("A die less damage"), do("change_dice", -1), False))
            keys.append(Key(">", _("A die more damage"), do("change_dice", 1), False))
        if any(each.optional for each in power.questions):
            keys.append(Key("x", _("More options"), do("open_answers"), False))
        if power.reach is Reach.ANY and power.target not in (Target.SELF, Target.OPPONENTS):
            keys.append(Key("n", _("Name a target off the map"), do("ask_far_target"), False))
        return keys

    def keys(self) -> list[Key]:
        return [*(super().keys() if self.power.target is not Target.SELF else ()), *self._own_keys()]

    def page(self, width: int) -> Page:
        """Put any warning first, and the options before the working, so that a short pane still shows them."""
        page, preview = super().page(width), self.preview
        warnings = getattr(preview and preview.plan, "warnings", ())
        lines = paragraphs(warnings, width, "bad bold")
        if self.lifts:
            what = (
                self.screen.keys_or_taps(_("Choose what to lift, then enter."), _("Tap what to lift, and confirm it."))
                if self.lifted is None
                else _("Now point at a square or a figure.")
            )
            lines += paragraphs([what], width, "hint")
        lines += paragraphs([preview.problem], width, "warn") if preview and preview.problem else []
        headline, *working = preview.lines[len(warnings) :] if preview and preview.lines else [self.waiting]
        lines += paragraphs([headline], width, "good")
        for key in self._own_keys():
            lines += entry(key.keys, key.label, key.action, width)
        lines += paragraphs(working, width, "", indent=1)
        lines += paragraphs([self.power.shown_text], width, "dim")
        return Page(page.title, lines, page.foot)
