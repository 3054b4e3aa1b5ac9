"""Reading an adventure's folder into pages. Nothing outside the folder is read, and nothing in it is run."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from sw_console.engine.errors import Fault, LoadError
from sw_console.engine.game import SHIPPED_SCENARIOS
from sw_console.engine.notebook.merging import digest_of, free_title
from sw_console.engine.notebook.state import (
    LONGEST_PAGE,
    MOST_PAGES,
    Adventure,
    LoadedAdventure,
    Page,
    PageKind,
    Place,
    Source,
)
from sw_console.engine.parsing.names import name_key
from sw_console.engine.party.arrival import BLANK, game_for_blank
from sw_console.engine.plugins import load_game
from sw_console.engine.scenarios.reader import Reader
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.text import clean, folded, quoted, suggestion
from sw_console.i18n.translate import _
from sw_console.store.adventures.paths import MAIN_FILES, adventure_name, files_in, is_inside, is_markdown
from sw_console.store.adventures.sections import FilePage, MarkdownFile
from sw_console.store.adventures.stat_blocks import stat_blocks_in
from sw_console.store.files.text import read_text, read_toml
from sw_console.store.pictures import store_picture
from sw_console.store.scenarios.scenario_paths import shipped

LARGEST_FILE_MB, LARGEST_FOLDER_MB = 2, 16
"""Of the Markdown and the scenarios that are read. Pictures and other files are passed over."""


def _at(line: int) -> str:
    return _("line {number}").format(number=line)


def _natural(path: Path) -> list[tuple[int, int, str]]:
    """Return a key that sorts `2 Docks` before `10 Vault`."""
    parts = re.findall(r"[0-9]{1,9}|[^0-9]+", folded(path.as_posix()))
    return [(0, int(part), "") if part.isascii() and part.isdigit() else (1, 0, part) for part in parts]


class _Folder:
    """Reads one adventure, and gathers every fault on the way."""

    def __init__(self, path: Path) -> None:
        self.root = path if path.is_dir() else path.parent
        found = list(files_in(path)) if path.is_dir() else [path, *sorted(self.root.glob("*.toml"))]
        self._markdown = sorted(filter(is_markdown, found), key=_natural)
        self._scenarios = [each for each in found if each.suffix.lower() == ".toml"]
        self.faults: list[tuple[str, Fault]] = []
        self.remarks: list[tuple[str, Fault]] = []
        self._size = 0

    def _may_read(self, path: Path) -> None:
        """Raise LoadError for a file that leads out of the folder, is not a plain file, or passes a limit."""
        if not is_inside(path, self.root):
            raise LoadError(path, _("It is outside the adventure's folder, so it is not read."))
        if not path.is_file():
            raise LoadError(path, _("It is not an ordinary file."))
        if (size := path.stat().st_size) > LARGEST_FILE_MB << 20:
            raise LoadError(path, _("It is larger than the limit of {size} MB.").format(size=LARGEST_FILE_MB))
        self._size += size

    def _note(self, error: LoadError) -> None:
        self.faults += [(error.source, fault) for fault in error.faults]

    def _require_within_limits(self) -> None:
        if len(self._markdown) > MOST_PAGES or self._size > LARGEST_FOLDER_MB << 20:
            message = _("An adventure can have {pages} pages and {size} MB of text at most.")
            raise LoadError(self.root, message.format(pages=MOST_PAGES, size=LARGEST_FOLDER_MB))

    def markdown_files(self) -> list[MarkdownFile]:
        """Return its Markdown files in order. Raises LoadError, before any is parsed, if the folder is too large."""
        texts, names = {}, {name_key(each.stem) for each in self._scenarios}
        for path in self._markdown:
            self._require_within_limits()
            try:
                self._may_read(path)
                texts[path.relative_to(self.root)] = clean(read_text(path).expandtabs(4), lines=True)
            except LoadError as error:
                self._note(error)
        self._require_within_limits()
        return [MarkdownFile(path, text, names) for path, text in texts.items()]

    def _scenario_path(self, name: str, near: Path) -> Path | None:
        """Return the scenario that a page names: by its path, by its name anywhere in the folder, or a shipped one."""
        file = name.replace("\\", "/").strip()
        for path in (near / file, self.root / file):
            if path in self._scenarios or not is_inside(path, self.root):
                return path
        stem = name_key(re.sub(r"(?i)\.toml$", "", file.rpartition("/")[2]))
        alike = sorted(
            (each for each in self._scenarios if name_key(each.stem) == stem), key=lambda each: each.parent != near
        )
        return next(iter(alike), None) or next((each.path for each in shipped() if each.name == stem), None)

    def scenario_of(self, file: MarkdownFile, page: FilePage) -> tuple[Path, dict[str, Any]] | None:
        """Return a scene's scenario file, and its data with that of the files that it names. None is no map."""
        source = self.root / file.path
        if page.map is None:
            names = {name_key(each) for each in (page.title, *page.aliases)}
            path = next((each for each in self._scenarios if name_key(each.stem) in names), None)
        elif match_keyword(page.map[0], [BLANK, "none"]):
            return None
        elif (path := self._scenario_path(page.map[0], source.parent)) is None:
            complaint = _("There is no scenario or file {name}.").format(name=quoted(page.map[0]))
            nearest = suggestion(page.map[0], (each.name for each in self._scenarios))
            self.faults.append((str(source), Fault(_at(page.map[1]), f"{complaint} {nearest}")))
        elif not is_inside(path, self.root) and path not in (each.path for each in shipped()):
            message = _("{name} is outside the adventure's folder, so it is not read.")
            self.faults.append((str(source), Fault(_at(page.map[1]), message.format(name=quoted(page.map[0])))))
            return None
        try:
            return (path, self._read_scenario(path)) if path else None
        except LoadError as error:
            self._note(error)
            return None

    def _read_scenario(self, path: Path) -> dict[str, Any]:
        if is_inside(path, self.root) or path not in (each.path for each in shipped()):
            self._may_read(path)
        data, files = read_toml(path), {}
        if "scenes" in data:
            raise LoadError(path, _("It is a saved position, and an adventure's scene needs a scenario."))
        for name in data.values():
            if isinstance(name, str) and name.strip().lower().endswith(".toml"):
                self._may_read(named := path.parent / clean(name).strip())
                files[name.strip()] = read_toml(named)
        self._store_picture(data.get("map"), path)
        self._require_within_limits()
        return {"data": data, "files": files}

    def _store_picture(self, board: object, scenario: Path) -> None:
        """Store the picture that a map names, if it is one of the adventure's files, and put its stored name there."""
        if not (isinstance(board, dict) and isinstance(name := board.get("picture"), str)):
            return
        if is_inside(path := scenario.parent / clean(name).strip(), self.root) and path.is_file():
            try:
                with path.open("rb") as file:
                    board["picture"] = store_picture(file)
            except (OSError, ValueError) as error:
                raise LoadError(path, str(error)) from None

    def templates(self, files: Sequence[MarkdownFile], game: str, new_reader: Callable[[], Reader]) -> dict[str, Any]:
        """Return the data of the template that each stat block makes, by name."""
        found: dict[str, Any] = {}
        blocks = [(str(self.root / file.path), block) for file in files for block in stat_blocks_in(file)]
        importer = load_game(game).importer() if blocks else None
        for source, block in blocks:
            reader = new_reader()
            try:
                templates = importer.templates(block.text, block.heading, reader, found) if importer else []
                templates = [each for each in templates if each.data]  # a weapon by itself makes no figure
            except ValueError as error:
                self.remarks.append((source, Fault(_at(block.line), str(error))))
                continue
            found |= {each.name: each.data for each in templates if not reader.faults}
            for remark in (remark for each in templates for remark in each.remarks if remark.unread):
                words = ": ".join(filter(None, (_("not understood"), quoted(remark.text), remark.message)))
                self.remarks.append((source, Fault(_at(block.line + max(remark.line, 1) - 1), words)))
        return found


def _main_file(files: Sequence[MarkdownFile], name: str) -> MarkdownFile | None:
    at_top = [file for file in files if len(file.path.parts) == 1]
    names = (*MAIN_FILES[:2], name_key(name), *MAIN_FILES[2:])
    named = (file for each in names for file in at_top if name_key(file.path.stem) == each)
    return next(named, at_top[0] if len(at_top) == 1 else None)


def _order(file: MarkdownFile) -> int:
    return int(order) if re.fullmatch("[0-9]{1,9}", order := file.value("order")) else 0


def _file_pages(files: Sequence[MarkdownFile], main: MarkdownFile | None) -> Iterator[tuple[MarkdownFile, FilePage]]:
    """Yield every page in the adventure's order. If nothing says what is a scene, one file's headings are."""
    ordered = sorted(files, key=lambda file: (file is not main, _order(file)))
    pages = {file: file.pages(is_main=file is main) for file in ordered}
    has_scenes = any(page.kind is PageKind.SCENE for each in pages.values() for page in each)
    if files and not has_scenes and not any(file.declared_kind for file in files):
        longest = main or max(files, key=lambda file: len(file.root.children))
        pages[longest] = longest.pages(is_main=True, needs_scenes=True)
    for file, own in pages.items():
        yield from ((file, page) for page in own if page.lines or file is not main or page is not own[0])


def _game_of(main: MarkdownFile | None, scenarios: Sequence[dict[str, Any]]) -> str:
    named = [main.value("game") if main else "", *(each["data"].get("game") for each in scenarios)]
    default = game_for_blank(None)
    return next((folded(each) for each in named if each and isinstance(each, str)), default.name if default else "")


def read_adventure(path: Path, reader: Callable[[], Reader], known: Mapping[str, Adventure] = {}) -> LoadedAdventure:
    """Read a folder, or one Markdown file. `known` has those that a campaign has loaded, which keep their keys.

    Raises LoadError if the folder passes a limit. Every other fault is in the result.
    """
    folder, name = _Folder(path), clean(adventure_name(path))
    files = folder.markdown_files()
    main = _main_file(files, name)
    is_shipped = path.resolve().is_relative_to(SHIPPED_SCENARIOS.resolve()) and path.is_dir()
    origin, title = (
        f"{name}/{path.resolve().name}" if is_shipped else str(path.resolve()),
        main.root.title if main and main.has_title else "",
    )
    key = next((key for key, each in known.items() if each.folder == origin), name_key(title or name))
    pages: dict[str, Page] = {}
    places, scenarios = {}, []
    for order, (file, found) in enumerate(_file_pages(files, main), 1):
        source, text = str(folder.root / file.path), "\n".join(line for _number, line in found.lines).rstrip()
        numbers = tuple(number for number, _line in found.lines) or (1,)
        if len(text) > LONGEST_PAGE or order > MOST_PAGES:
            message = _("A page can have {most} characters, and an adventure {pages} pages, at most.")
            folder.faults.append((source, Fault(_at(numbers[0]), message.format(most=LONGEST_PAGE, pages=MOST_PAGES))))
            if order > MOST_PAGES:
                break
        scenario = folder.scenario_of(file, found) if found.kind is PageKind.SCENE else None
        scenarios += [scenario[1]] if scenario else []
        stored = json.dumps(scenario[1], ensure_ascii=False, default=str) if scenario else None
        page_title = free_title(found.title or name, pages)
        pages[name_key(page_title)] = Page(
            page_title, text, found.kind, found.aliases, stored, Source(key, digest_of(text), order)
        )
        places[name_key(page_title)] = Place(source, numbers, str(scenario[0]) if scenario else "")
    game = _game_of(main, scenarios)
    try:
        load_game(game)
    except LoadError as error:
        raise LoadError(path, *error.faults) from None
    templates = json.dumps(folder.templates(files, game, reader), ensure_ascii=False)
    adventure = Adventure(clean(title), game, templates, origin)
    return LoadedAdventure(key, adventure, pages, places, list(dict.fromkeys(folder.faults)), folder.remarks)


def as_error(faults: Sequence[tuple[str, Fault]]) -> LoadError:
    """Return one error for the faults of several files."""
    return LoadError("", *(Fault(": ".join(filter(None, (file, at))), cause) for file, (at, cause) in faults))


def require_readable(loaded: LoadedAdventure) -> LoadedAdventure:
    """Return an adventure that has no fault which stops play. Raises LoadError with them all."""
    if loaded.faults:
        raise as_error(loaded.faults)
    return loaded
