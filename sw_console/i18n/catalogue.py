"""All of a language's translations, from the program's PO files and its plugins'. English needs none."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

LOCALES = Path(__file__).parent.parent / "locale"
PLUGIN_DOMAIN = "plugin"
"""The domain of `sw_console.plugin._`, which every outside game shares."""
SIDE, SIDE_WITH_ARTICLE = "side", "side-with-article"
"""The contexts for the name of a side: on its own, and after a preposition."""
DEPENDENT_CACHES: list[Any] = []
"""Functions that cache what they read in a catalogue. They are cleared when a plugin brings more phrases."""

Catalogue = Mapping[str, Mapping[str, tuple[str, str]]]
"""The singular and plural translation, by phrase and then by context. A counted phrase's key is `one\\0many`."""

_folders = [LOCALES]


def read_catalogue(folders: Iterable[Path]) -> Catalogue:
    """Return the entries of these folders' PO files. Of two for the same phrase and context, the first stands.

    A plugin names a sense of its own by its package, which is one of the folders above its PO files.
    """
    from sw_console.i18n.po_files import entries

    found: dict[str, dict[str, tuple[str, str]]] = {}
    for folder in folders:
        packages = () if folder.parent == LOCALES else folder.parts
        for path in sorted(folder.glob("*.po")):
            for context, phrase, plural, forms in entries(path):
                senses = found.setdefault(f"{phrase}\0{plural}" if plural else phrase, {})
                senses.setdefault(context, forms)
                if context in packages:
                    senses.setdefault(PLUGIN_DOMAIN, forms)
    return found


@cache
def catalogue(language: str) -> Catalogue:
    """Return every translation into a language."""
    return read_catalogue(folder / language for folder in _folders)


def add_locales(folder: Path) -> None:
    """Add a plugin's own phrases, from `folder/LANGUAGE/*.po`."""
    if folder not in _folders:
        _folders.append(folder)
        for function in (catalogue, *DEPENDENT_CACHES):
            function.cache_clear()
