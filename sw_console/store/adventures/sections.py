"""Splitting one Markdown file into pages by its headings, and telling which are scenes, handouts and people."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from attrs import define, field

from sw_console.engine.notebook import vocabulary
from sw_console.engine.notebook.markdown import Block, file_type, parse
from sw_console.engine.notebook.state import LONGEST_TITLE, PageKind
from sw_console.engine.notebook.steps import is_read_aloud
from sw_console.engine.notebook.vocabulary import KIND_BY_WORD, Label, labelled_lines
from sw_console.engine.parsing.names import name_key
from sw_console.i18n.text import folded
from sw_console.store.adventures.front_matter import split_front_matter

_MARKED = re.compile(
    r"([^\W\d]+(?: de juego)?)(?: +(\d+[a-z]?|[IVX]+|[A-Z]|[^\W\d]+(?= *:)))?(?: *[:.\u2013\u2014-] +(.+))?"
)
"""A heading such as `Scene 2: The vault`, `Handout: A letter` or `Act II`."""
_NUMBERED = re.compile(r"\d+[a-z]?[\s._)-]+(?=\S)")


@define(eq=False)
class Section:
    """A heading, and all under it up to the next one of its level."""

    title: str
    level: int
    start: int
    body: int
    """The line after the heading."""
    end: int
    blocks: list[Block] = field(factory=list)
    """Its own, before its first subsection."""
    children: list["Section"] = field(factory=list)

    def walk(self) -> Iterator["Section"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def all_blocks(self) -> list[Block]:
        return [block for section in self.walk() for block in section.blocks]


class FilePage(NamedTuple):
    """A page as one file has it."""

    title: str
    kind: PageKind
    aliases: tuple[str, ...]
    lines: list[tuple[int, str]]
    """Each line of its text, after its number in the file, from 1."""
    map: tuple[str, int] | None
    """The scenario that it names, and the line that names it."""


def map_in(blocks: Sequence[Block]) -> tuple[str, int] | None:
    """Return the scenario that a `Map:` line or a link names, and its line. A picture or a description is none."""
    lines = [(line.target, line.line) for line in labelled_lines(blocks) if line.label is Label.MAP]
    links = [(link.target, link.line) for block in blocks for link in block.links]
    files = (each for each in (*lines, *links) if file_type(each[0]) == "toml")
    names = (each for each in lines if not file_type(each[0]) and " " not in each[0])
    return next(files, None) or next(names, None)


def _marked(title: str) -> tuple[PageKind | None, str]:
    """Return the kind that a heading gives itself, as `Handout: A letter` does, and its title without that."""
    found = _MARKED.fullmatch(title)
    kind = KIND_BY_WORD.get(folded(found[1])) if found and (found[2] or found[3]) else None
    return (kind, found[3] or title) if found and kind else (None, title)


def _is_part(title: str) -> bool:
    found = _MARKED.fullmatch(title)
    return bool(found and found[2] and folded(found[1]) in vocabulary.PART_WORDS)


def _group_kind(title: str) -> PageKind | None:
    """Return the kind of what is under a heading or in a folder such as `Handouts` or `Appendix A: NPCs`."""
    return KIND_BY_WORD.get(folded(_NUMBERED.sub("", title.rpartition(":")[2].strip(), count=1)))


def _is_background(title: str) -> bool:
    return not vocabulary.NOTE_WORDS.isdisjoint(name_key(title).split("-")[:3])


def _holds_scenes(section: Section) -> bool:
    inner = list(section.walk())[1:]
    is_named = (
        _marked(each.title)[0] is PageKind.SCENE or (each.children and _group_kind(each.title) is PageKind.SCENE)
        for each in inner
    )
    return any(is_named) or sum(map_in(each.blocks) is not None for each in inner) > 1


def _has_steps(blocks: Sequence[Block]) -> bool:
    return any(map(is_read_aloud, blocks)) or bool(labelled_lines(blocks))


class MarkdownFile:
    """One file of an adventure."""

    def __init__(self, path: PurePath, text: str, scenarios: Collection[str] = ()) -> None:
        """Take its path within the folder, and the `name_key` of each scenario file's name."""
        self.path, self._scenarios = path, scenarios
        self.front, skipped = split_front_matter(text)
        self.lines = [""] * skipped + text.split("\n")[skipped:]
        self.has_title = "title" in self.front
        self._is_exported = self.has_title and self.declared_kind is not None
        """It is one page, exactly as it is written."""
        self.root = self._outline(parse("\n".join(self.lines)))
        self._headings_are_scenes = False

    def value(self, key: str) -> str:
        """Return a value of the front matter, or ""."""
        return next(iter(self.front.get(key, ())), "")

    @property
    def declared_kind(self) -> PageKind | None:
        return KIND_BY_WORD.get(folded(self.value("type") or self.value("tipo")))

    def _outline(self, blocks: Sequence[Block]) -> Section:
        """Return the file as one section. A single top heading at its start is that section's own."""
        stem = self.path.stem if " " in self.path.stem else re.sub("[-_]+", " ", self.path.stem)
        root = Section(self.value("title") or stem, 0, 0, 0, len(self.lines))
        open_sections = [root]
        for block in blocks:
            if block.kind != "heading" or not block.text:
                open_sections[-1].blocks.append(block)
                continue
            while open_sections[-1].level >= block.level:
                open_sections.pop().end = block.line
            underlined = 0 if "#" in self.lines[block.line][:8] else 1 + block.text.count("\n")
            title = " ".join(block.text.split())
            section = Section(title, block.level, block.line, block.line + 1 + underlined, len(self.lines))
            open_sections[-1].children.append(section)
            open_sections.append(section)
        if len(root.children) == 1 and root.children[0].level == 1 and not (root.blocks or self._is_exported):
            root, self.has_title = root.children[0], True
            root.title = self.value("title") or root.title
        return root

    def _file_kind(self, *, is_main: bool) -> PageKind:
        """Return the kind of the page that the file itself is."""
        root, stem = self.root, self.path.stem
        if self.declared_kind:
            return self.declared_kind
        if _holds_scenes(root) or (is_main and root.children) or _group_kind(root.title):
            return PageKind.NOTE
        named = (_marked(root.title)[0], _marked(stem)[0], *map(_group_kind, reversed(self.path.parts[:-1])))
        if kind := next(filter(None, named), None):
            return kind
        is_numbered = (_NUMBERED.match(stem) or _is_part(root.title)) and not _is_background(root.title)
        is_scene = is_numbered or map_in(root.blocks) or name_key(stem) in self._scenarios
        return PageKind.SCENE if is_scene else PageKind.NOTE

    def _unmarked_kind(self, section: Section) -> PageKind:
        """Return the kind of a top heading that does not say what it is."""
        blocks = section.all_blocks()
        if map_in(blocks) or _is_part(section.title) or name_key(section.title) in self._scenarios:
            return PageKind.SCENE
        if _group_kind(section.title):
            return PageKind.NOTE
        if _has_steps(blocks):
            return PageKind.SCENE
        if len(vocabulary.DICE_CODE.findall(" ".join(block.text for block in blocks))) >= vocabulary.LEAST_CODES:
            return PageKind.PERSON
        has_prose = any(block.kind == "paragraph" for block in blocks) and not re.search(r"\bd\d|\dd\d", section.title)
        is_scene = self._headings_are_scenes and has_prose and not _is_background(section.title)
        return PageKind.SCENE if is_scene else PageKind.NOTE

    def _pages_under(self, parent: Section, *, is_top: bool, in_scene: bool) -> Iterator[tuple[Section, PageKind]]:
        """Yield the sections under one that are pages of their own. From within a scene, only handouts are taken."""
        group = _group_kind(parent.title)
        for section in parent.children:
            kind = _marked(section.title)[0] or (group if group is not PageKind.NOTE else None)
            if in_scene:
                kind = kind if kind is PageKind.HANDOUT else None
            elif _holds_scenes(section):
                yield section, PageKind.NOTE
                yield from self._pages_under(section, is_top=True, in_scene=False)
                continue
            elif kind is None and is_top:
                kind = self._unmarked_kind(section)
            if kind:
                yield section, kind
            if kind is not PageKind.HANDOUT:
                yield from self._pages_under(section, is_top=False, in_scene=in_scene or kind is PageKind.SCENE)

    def _page(
        self, section: Section, kind: PageKind, others: Sequence[tuple[Section, PageKind]], empty: Collection[Section]
    ) -> FilePage:
        """Return a section's page, with a link in place of each of the other pages that it encloses."""
        lines, at = [], section.body
        for inner, inner_kind in others:
            if inner is not section and at <= inner.start < section.end:
                label = "Handout: " if (kind, inner_kind) == (PageKind.SCENE, PageKind.HANDOUT) else "- "
                link = re.sub(r"[\[\]|#]", " ", _marked(inner.title)[1])
                lines += [(number + 1, self.lines[number]) for number in range(at, inner.start)]
                if inner not in empty and not any(f"[[{link}" in line for _number, line in lines):
                    lines += [(inner.start + 1, f"{label}[[{link}]]"), (inner.start + 1, "")]
                at = inner.body if inner in empty else inner.end
        lines += [(number + 1, self.lines[number]) for number in range(at, section.end)]
        written = [index for index, (_number, line) in enumerate(lines) if line.strip()]
        title = section.title if self._is_exported else _marked(section.title)[1]
        aliases = [section.title, _NUMBERED.sub("", title, count=1)]
        if title != section.title:
            aliases.append(section.title.removesuffix(title).rstrip(" :.-\u2013\u2014"))
        if section is self.root:
            title = title if self.has_title else aliases[1]
            aliases += [
                *self.front.get("aliases", ()),
                *([] if self._is_exported else [self.path.stem]),
            ]
        named = (self.value("map"), 0) if section is self.root and self.value("map") else map_in(section.all_blocks())
        return FilePage(
            title[:LONGEST_TITLE].strip(),
            kind,
            tuple(dict.fromkeys(each for each in aliases if each != title and folded(each) not in KIND_BY_WORD)),
            lines[written[0] : written[-1] + 1] if written else [],
            (named[0], named[1] + 1) if named and kind is PageKind.SCENE else None,
        )

    def pages(self, *, is_main: bool = False, needs_scenes: bool = False) -> list[FilePage]:
        """Return the file's pages, its own first. With `needs_scenes`, no file of the folder says what is a scene."""
        root, kind = self.root, self._file_kind(is_main=is_main)
        has_maps = any(map_in(each.blocks) or name_key(each.title) in self._scenarios for each in root.walk())
        says_scene = any(_marked(each.title)[0] is PageKind.SCENE for each in root.walk())
        has_steps = is_main and any(_has_steps(each.all_blocks()) for each in root.children)
        self._headings_are_scenes = needs_scenes or ((has_maps or has_steps) and not says_scene)
        is_top = kind is PageKind.NOTE and (is_main or needs_scenes or has_maps or _holds_scenes(root))
        others = []
        if not (kind is PageKind.HANDOUT or self._is_exported):
            others = list(self._pages_under(root, is_top=is_top, in_scene=kind is PageKind.SCENE))
        if needs_scenes and all(each is not PageKind.SCENE for _section, each in others):
            kind = PageKind.SCENE
        # A heading such as "Handouts" that only groups other pages is none itself.
        grouping = [each for each, _kind in others if each.children and not each.blocks and _group_kind(each.title)]
        taken = [each for each, _kind in others]
        empty = [each for each in grouping if all(child in taken for child in each.children)]
        listed = [(section, each) for section, each in others if section not in empty]
        return [self._page(section, each, others, empty) for section, each in ((root, kind), *listed)]
