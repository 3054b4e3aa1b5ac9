"""Writing a seat's notebook as a folder of Markdown, which loads again as an adventure."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from sw_console.engine.errors import LoadError
from sw_console.engine.event import GM
from sw_console.engine.notebook.lookup import linked_page, scene_page
from sw_console.engine.notebook.state import LONGEST_PAGE, PARTY, Page, PageKind
from sw_console.engine.notebook.steps import StepKind, steps_of
from sw_console.engine.state import Campaign
from sw_console.i18n.text import folded
from sw_console.i18n.translate import _
from sw_console.store.adventures.front_matter import front_matter
from sw_console.store.files.toml_writing import readable_toml

_FOLDERS = {
    PageKind.SCENE: "scenes",
    PageKind.HANDOUT: "handouts",
    PageKind.PERSON: "people",
    PageKind.PLACE: "places",
    PageKind.NOTE: "notes",
}
_LONGEST_NAME = 100
"""In bytes."""


def file_name(title: str) -> str:
    """Return a title as a name that is safe on any disk, and cannot lead to another folder."""
    name = " ".join(re.sub(r"[^\w ',()&!-]", " ", title).split())
    return name.encode()[:_LONGEST_NAME].decode(errors="ignore").strip(" -") or "page"


def as_literal_text(text: str) -> str:
    """Return plain text as Markdown that reads the same."""
    return re.sub(r"([\\`*_\[\]<>#|~&%!])", r"\\\1", text)


class _Files:
    """The text of each file, by a path that is its own even on a disk that ignores letter case."""

    def __init__(self) -> None:
        self.texts: dict[PurePosixPath, str] = {}
        self._taken: set[str] = set()

    def add(self, folder: str, title: str, suffix: str, text: str) -> PurePosixPath:
        path, number = PurePosixPath(folder, file_name(title) + suffix), 1
        while folded(str(path)) in self._taken:
            number += 1
            path = PurePosixPath(folder, f"{file_name(title)} ({number}){suffix}")
        self._taken.add(folded(str(path)))
        self.texts[path] = text
        return path

    def add_page(self, folder: str, page: Page, order: int) -> None:
        scenario = ""
        if page.scenario:
            stored = json.loads(page.scenario)
            names = {
                name: self.add("maps", PurePosixPath(name).stem, ".toml", readable_toml(data)).name
                for name, data in stored["files"].items()
            }
            data = {
                key: names.get(each.strip(), each) if isinstance(each, str) else each
                for key, each in stored["data"].items()
            }
            scenario = str(self.add("maps", page.title, ".toml", readable_toml(data)))
        is_scene = page.kind is PageKind.SCENE
        heading = {"title": page.title, "type": page.kind.value, "aliases": page.aliases}
        more = {"order": str(order), "map": scenario or "none"} if is_scene else {}
        self.add(folder, page.title, ".md", f"{front_matter(heading | more)}\n{page.text}\n")


def _pages(view: Campaign, notes: Sequence[Page]) -> Iterator[tuple[str, Page]]:
    """Yield each page after its folder, with scenes in the order of their adventures."""
    notebook = view.notebook
    adventures = list(notebook.adventures)

    def order(page: Page) -> tuple[int, int]:
        source = page.source
        return (adventures.index(source.adventure), source.order) if source else (len(adventures), 0)

    for owner, _key, page in sorted(notebook.all_pages(), key=lambda each: (order(each[2]), each[:2])):
        yield _FOLDERS[page.kind] if owner == GM else PARTY if owner == PARTY else f"players/{file_name(owner)}", page
    written = {page.title for page in notebook.pages_of(GM).values()}
    for handouts in (view.handouts, *notebook.given.values()):
        for title, text in sorted(handouts.items()):
            if title not in written:
                yield _FOLDERS[PageKind.HANDOUT], Page(title, as_literal_text(text), PageKind.HANDOUT)
    yield from ((_FOLDERS[page.kind], page) for page in notes)


def _note_pages(notes: Sequence[dict[str, str]]) -> Iterator[Page]:
    """Yield the log's notes, as `notes` gives them, on as few pages as will hold them."""
    text = ""
    for note in notes:
        line = as_literal_text(f"{' · '.join(filter(None, (note['scene'], note['date'])))}: {note['text']}")
        if len(text) + len(line) + 3 > LONGEST_PAGE:
            yield Page(_("Notes"), text)
            text = ""
        text += f"- {line}\n"
    if text:
        yield Page(_("Notes"), text)


def export_notebook(view: Campaign, notes: Sequence[dict[str, str]], name: str) -> int:
    """Write all that a view's notebook holds into a new folder, whole or not at all. Return the number of pages.

    Raises LoadError, as when the folder has anything in it.
    """
    folder = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib raises)
    files, pages = _Files(), list(_pages(view, list(_note_pages(notes))))
    files.add("", "adventure", ".md", front_matter({"title": view.title, "type": PageKind.NOTE.value}))
    for order, (subfolder, page) in enumerate(pages, 1):
        files.add_page(subfolder, page, order)
    draft = None
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise LoadError(folder, _("There is something there already. Name a new or an empty folder."))
        folder.absolute().parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(prefix=".notebook-", dir=folder.absolute().parent))  # only its owner can read it
        for path, text in files.texts.items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_text(text, encoding="utf-8")
        draft.replace(folder)
    except OSError as error:
        if draft:
            shutil.rmtree(draft, ignore_errors=True)
        raise LoadError(folder, f"{_(error.strerror or '')}.") from None
    return len(pages)


def scene_notes(view: Campaign, scenario: Path) -> str:
    """Return the Markdown that keeps the present scene's page and its handouts beside a scenario, or "" for none."""
    found = scene_page(view)
    steps = steps_of(view.notebook, found) if found else []
    linked = (linked_page(view.notebook, step.subject) for step in steps if step.kind is StepKind.HANDOUT)
    handouts = {title: as_literal_text(text) for title, text in view.handouts.items()}
    handouts |= {each.page.title: re.sub("(?m)^#{1,2} ", "### ", each.page.text) for each in linked if each}
    if not (found or handouts):
        return ""
    parts = [f"# {as_literal_text(view.scene.title)}", *([found.page.text] if found else [])]
    parts += (f"## Handout: {as_literal_text(title)}\n\n{text}" for title, text in handouts.items())
    return front_matter({"type": PageKind.SCENE.value, "map": scenario.name}) + "\n" + "\n\n".join(parts) + "\n"
