"""Keeps a key that was meant for one thing from acting on whatever has just taken its place."""

import math
import time
from collections.abc import Sequence

from sw_console.present.keys import Key

REACTION = 0.6
"""Seconds that it takes to notice a change on the screen and stop, with the delay of a slow line."""
DOUBLE_PRESS = 0.3
CLICK = "click"
"""Stands for a click, in place of a key's name."""


class StrayKeys:
    def __init__(self) -> None:
        self._question: object = None
        self._expected = True
        self._appeared = self._repeats_until = self._interrupted_until = -math.inf
        self._earlier: list[Key] = []
        """The keys that have had a use since the user was last in the middle of nothing."""
        self._last_key = self.interruption = ""

    def note_uses(self, keys: Sequence[Key], *, afresh: bool) -> None:
        """Note which keys have a use, before one is acted on."""
        kept = {} if afresh else {each.keys: each for each in self._earlier}
        self._earlier = [*(kept | {each.keys: each for each in keys}).values()]

    def note_press(self, key: str) -> None:
        """Note a key that is acted on. If it comes again at once, it is a double press or is being held down."""
        self._last_key = key

    def note_question(self, question: object, *, expected: bool) -> None:
        """Note the question on the screen, or None. It is `expected` if the user's own key brought it up."""
        if question is not None and question != self._question:
            self._appeared, self._expected = time.monotonic(), expected
            self._repeats_until = self._appeared + DOUBLE_PRESS
        self._question = question

    def is_stray(self, key: str, pressed_at: float) -> bool:
        """Return whether a key that would answer the question was pressed before that could have been read.

        An answer can still be typed ahead of an expected question, if its key could have meant nothing else.
        """
        if key == self._last_key and pressed_at < self._repeats_until:
            self._repeats_until = max(self._repeats_until, pressed_at + DOUBLE_PRESS)
            return True
        if not self._expected:
            return pressed_at < self._appeared + REACTION
        had_a_use = key in ("enter", CLICK) or any(each.takes(key) for each in self._earlier)
        return had_a_use and pressed_at < self._appeared

    def note_interruption(self, words: str = "") -> None:
        """Note that somebody else has closed what the user was working in, and what to say of a key that is ignored."""
        self.interruption = words
        self._interrupted_until = time.monotonic() + REACTION

    def is_interrupted(self, pressed_at: float) -> bool:
        """Return whether a key came too soon after an interruption to be meant for what is there now."""
        return pressed_at < self._interrupted_until
