"""Where adventures are kept, and which files an adventure may read: only those inside its own folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from sw_console.engine.errors import LoadError
from sw_console.engine.game import SHIPPED_SCENARIOS
from sw_console.engine.user_settings import Active
from sw_console.i18n.language import LANGUAGES, current_language
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.store.files.text import read_text
from sw_console.store.journal.journal_file import JOURNAL
from sw_console.store.scenarios.scenario_paths import data_folder

MOST_FILES = 20_000
"""Files and folders of any type."""
MAIN_FILES = ("adventure", "aventura", "index", "readme")
"""What the file that gives an adventure its title is called, unless it has the folder's own name."""


def is_markdown(path: Path) -> bool:
    return path.suffix.lower() in (".md", ".markdown")


def is_adventure(path: Path) -> bool:
    """Return whether a path is a Markdown file, or a folder that has one at its top or one level down."""
    if not os.path.isdir(path):  # noqa: PTH112 (pathlib raises for a name that is too long)
        return is_markdown(path) and os.path.isfile(path)  # noqa: PTH113
    files = (each for pattern in ("*.*", "*/*.*") for each in path.glob(pattern))
    return not (path / JOURNAL).exists() and any(map(is_markdown, files))


def shipped_adventures() -> dict[str, Path]:
    """Return each shipped adventure by name. On a screen it is in the reader's language; a script gets English."""
    language = current_language() if Active.on_screen else "en"
    folders = (main.parent.parent for main in sorted(SHIPPED_SCENARIOS.glob("*/*/en/adventure.md")))
    return {folder.name: folder / (language if (folder / language).is_dir() else "en") for folder in folders}


def own_adventures() -> Path:
    """Return the folder whose subfolders the launcher offers as adventures. It need not exist."""
    return data_folder() / "adventures"


def known_adventures() -> dict[str, Path]:
    """Return by name the shipped adventures, the user's own, and those in or just under the current folder."""
    found = shipped_adventures()
    nearby = [each.parent for name in MAIN_FILES[:2] for each in Path().glob(f"*/{name}.md")]
    for folder in (*sorted(own_adventures().glob("*")), *sorted(Path().glob("adventures/*")), *sorted(nearby)):
        if folder.is_dir() and not folder.name.startswith(".") and is_adventure(folder):
            found.setdefault(folder.name.lower(), folder)
    return found


def adventure_path(name: str) -> Path | None:
    """Return the adventure that a path or a name means, if any. A path wins. `NAME/es` is a shipped one in Spanish."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib raises for an unknown user's home)
    if name and is_adventure(path):
        return path
    stem, _slash, language = name.lower().partition("/")
    if language in LANGUAGES and stem in (shipped := shipped_adventures()):
        return shipped[stem].with_name(language)
    return known_adventures().get(name.lower())


def adventure_name(path: Path) -> str:
    """Return the name of an adventure or a scenario, from its path."""
    real = path.resolve()
    if real.is_dir():
        return real.parent.name if real.is_relative_to(SHIPPED_SCENARIOS.resolve()) else real.name
    return path.stem


def adventure_summary(folder: Path) -> tuple[str, str]:
    """Return an adventure's title and its first sentence, for a list. They are empty if it has no main file."""
    files = {each.stem.lower(): each for each in folder.glob("*.md") if each.is_file() and is_inside(each, folder)}
    main = next(
        (files[name] for name in (*MAIN_FILES[:2], folder.name.lower(), *MAIN_FILES[2:]) if name in files), None
    )
    try:
        found = re.search(r"(?m)^# +(.+)\n+((?:[^\W\d].*\n)*)", read_text(main)[:4000]) if main else None
    except LoadError:
        found = None
    return (clean(found[1]).strip(), "".join(clean(found[2]).partition(". ")[:2]).strip()) if found else ("", "")


def files_in(root: Path) -> Iterator[Path]:
    """Yield the files under a folder, but for hidden ones. No link to a folder is followed. Raises LoadError."""
    count = 0
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = sorted(each for each in subfolders if not each.startswith("."))
        if (count := count + len(subfolders) + len(names)) > MOST_FILES:
            raise LoadError(root, _("An adventure's folder can have {most} files at most.").format(most=MOST_FILES))
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))


def is_inside(path: Path, root: Path) -> bool:
    """Return whether a path stays inside a folder, once `..` and every link on the way are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(root))


def notes_path(scenario: Path) -> Path:
    """Return the file in which the editor keeps a scenario's notes and handouts."""
    return scenario.with_name(f"{scenario.stem}.notes.md")
