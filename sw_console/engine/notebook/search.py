"""Searching what a seat's view holds: pages, handouts and sheets. The Table adds the log."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from sw_console.engine.command import Context
from sw_console.engine.notebook.state import Page
from sw_console.i18n.text import folded
from sw_console.i18n.translate import N_, _

MOST_HITS = 50
_EXCERPT = 90
_MARKS = re.compile(r"(?m)^[>#]+|\[\[|\]\]|\*\*|`")
HIT_KINDS = {"page": N_("page"), "handout": N_("handout"), "sheet": N_("sheet"), "log": N_("log")}


class Hit(NamedTuple):
    kind: Literal["page", "handout", "sheet", "log"]
    name: str
    """A page's address, a handout's title or a figure's id."""
    title: str
    excerpt: str
    scene: str = ""
    date: str = ""

    @property
    def origin(self) -> str:
        """Return what it is, and its scene and date if they are known."""
        return " · ".join(filter(None, (_(HIT_KINDS[self.kind]), self.scene, self.date)))


def excerpt(text: str, words: Sequence[str]) -> str:
    """Return a short part of a text, from just before the first of the words."""
    paragraphs = text.split("\n\n")
    found = next((each for each in paragraphs if words[0] in folded(each)), paragraphs[0])
    line = " ".join(_MARKS.sub("", found).split())
    at = folded(line).find(words[0])
    start = line.rfind(" ", 0, at - 20) + 1 if at > 30 else 0
    return "…" * bool(start) + line[start : start + _EXCERPT] + "…" * (len(line) > start + _EXCERPT)


class SearchIndex:
    """All that one view has to search, ready to be compared with each key that is typed."""

    def __init__(self, context: Context) -> None:
        self._entries = sorted(self._entries_of(context), key=lambda each: (folded(each[0].title), each[0].name))
        self._texts = [page.searchable for _hit, page in self._entries]
        self._titles = [folded(hit.title) for hit, _page in self._entries]

    @staticmethod
    def _entries_of(context: Context) -> Iterator[tuple[Hit, Page]]:
        view, game = context.campaign, context.game
        for owner, key, page in view.notebook.all_pages():
            yield Hit("page", f"{owner}/{key}", page.title, ""), page
        for title, text in view.handouts.items():
            yield Hit("handout", title, title, ""), Page(title, text)
        for holder, handouts in view.notebook.given.items():
            for title, text in handouts.items():
                yield Hit("handout", title, f"{title} ({holder})", ""), Page(title, text)
        seen = set()
        for scene in sorted(view.scenes.values(), key=lambda each: -each.visit):
            for id in game.members(scene.state) if scene.game == game.name else ():
                if id not in seen:
                    seen.add(id)
                    name, sheet = game.name_of(scene.state, id), "\n".join(game.describe(scene.state, id).lines)
                    yield Hit("sheet", id, name, "", _(scene.title)), Page(name, sheet)

    def find(self, text: str, most: int = MOST_HITS) -> tuple[list[Hit], int]:
        """Return the best hits that have every word of a text, those with it in their title first, and their number."""
        if not (words := folded(text).split()):
            return [], 0
        matching: Sequence[int] = range(len(self._entries))
        for word in words:
            matching = [index for index in matching if word in self._texts[index]]
        titled: Sequence[int] = matching
        for word in words:
            titled = [index for index in titled if word in self._titles[index]]
        best = list(dict.fromkeys([*titled[:most], *matching[: 2 * most]]))[:most]
        hits = [self._entries[index] for index in best]
        return [hit._replace(excerpt=excerpt(page.text, words)) for hit, page in hits], len(matching)
