"""Finding every phrase that a user can read: in the source, the games' data and the shipped scenarios."""

import ast
import inspect
import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sw_console.engine.parsing.grammar import arguments
from sw_console.engine.plugins import all_games
from sw_console.games.d6.compendium.items import ITEM_KINDS
from sw_console.i18n.keywords import ARGUMENT, COMMAND, WORD
from sw_console.table.commands.basic import commands_of

ROOT = Path(__file__).parent.parent
SOURCES = (ROOT / "sw_console", ROOT / "scenarios")
_SHOWN_IN_DATA = ("name", "title", "text", "summary", "gear")
_PRINTED_WHOLE = ("box.toml",)
"""Data files that a command prints, so that their comments are read too."""
_SHOWN_IN_SCENARIOS = ("title", "briefing", "hints")


class Phrase(NamedTuple):
    context: str
    text: str
    plural: str = ""


def _is_translated_here(path: Path) -> bool:
    """Return False for the scenarios of a shipped adventure, which has a folder for each language."""
    return not (path.parent / "adventure.md").exists()


def _text(node: ast.AST | None) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _in_call(call: ast.Call) -> Iterator[Phrase]:
    first, second, *_rest = [*map(_text, call.args), "", ""]
    match getattr(call.func, "id", None) or getattr(call.func, "attr", None):
        case "_" | "N_" | "render_phrase":
            yield Phrase("", first)
        case "ngettext":
            yield Phrase("", first, second)
        case "pgettext" if first:
            yield Phrase(first, second)


def _in_class(node: ast.ClassDef) -> Iterator[Phrase]:
    for line in node.body:
        if isinstance(line, ast.Assign | ast.AnnAssign):
            target = line.targets[0] if isinstance(line, ast.Assign) else line.target
            pairs = [(target, line.value)]
            if isinstance(target, ast.Tuple) and isinstance(line.value, ast.Tuple):
                pairs = list(zip(target.elts, line.value.elts, strict=False))
            yield from (Phrase(COMMAND, _text(value)) for name, value in pairs if getattr(name, "id", "") == "word")


def _in_source(path: Path) -> Iterator[Phrase]:
    nodes = [each for each in ast.walk(ast.parse(path.read_bytes())) if isinstance(each, ast.Call | ast.ClassDef)]
    for node in sorted(nodes, key=lambda each: (each.lineno, each.col_offset)):
        yield from _in_call(node) if isinstance(node, ast.Call) else _in_class(node)


def _in_data(data: object, key: str = "") -> Iterator[Phrase]:
    if isinstance(data, dict):
        for inner, value in data.items():
            yield from _in_data(value, inner)
        if isinstance(data.get("skills"), dict):
            yield from (Phrase("", skill) for skill in data["skills"])
    elif isinstance(data, list):
        for value in data:
            yield from _in_data(value, key)
    elif isinstance(data, str) and key in _SHOWN_IN_DATA:
        yield Phrase("", data.strip())


def _in_compendium(data: object, key: str = "") -> Iterator[Phrase]:
    """Yield the subjects of specializations, and tags. An entry holds the Spanish of its own name and text."""
    if isinstance(data, dict):
        for inner, value in data.items():
            yield from _in_compendium(value, inner)
    elif isinstance(data, list):
        for value in data:
            yield from _in_compendium(value, key)
    elif isinstance(data, str) and key in ("specializations", "tag"):
        yield Phrase("", data)
    elif isinstance(data, str) and key in ("skill", "to", "doubled"):
        yield Phrase("", data.partition(":")[2].strip())


def _item_names(entries: dict[str, Any]) -> Iterator[Phrase]:
    """Yield the names that items have on a sheet and in the log, where the compendium is not at hand."""
    for entry in entries.values():
        name, whole = entry["name"].lower(), entries.get(entry.get("like"), {}) | entry
        yield Phrase("", name)
        yield from (Phrase("", f"{name} ({mode['name'].lower()})") for mode in whole.get("modes", ()))
        yield from (Phrase("", f"{name} (+{grade['dice'].lstrip('+')})") for grade in entry.get("grades", ()))


def _character_names(kind: str, entries: dict[str, Any]) -> Iterator[Phrase]:
    """Yield what a made character's sheet holds by name: its title, its skills and its belongings."""
    for entry in entries.values() if kind in ("archetype", "species", "skill") else ():
        yield Phrase("", entry["name"].lower() if kind == "skill" else entry["name"])
        yield from (Phrase("", each["name"].lower()) for each in entry.get("belongings", ()))


def _in_toml(path: Path) -> Iterator[Phrase]:
    data = tomllib.loads(text := path.read_text(encoding="utf-8"))
    if path.parent.name == "power":  # rolls, the tracker and the log name a power without the compendium
        return iter([*_in_compendium(data), *(Phrase("", entry["name"]) for entry in data.values())])
    if "compendium" in path.relative_to(ROOT).parts:
        names = _item_names(data) if path.stem in ITEM_KINDS else _character_names(path.stem, data)
        return iter([*_in_compendium(data), *names])
    if path.name in _PRINTED_WHOLE:
        return iter([*_in_data(data), *(Phrase("", comment) for comment in re.findall(r"# (.*)", text))])
    if "data" in path.relative_to(ROOT).parts:
        return _in_data(data)
    shown = [[data.get(key) for key in _SHOWN_IN_SCENARIOS], data.get("map", {}).get("legend")]
    return iter([*_in_data(shown, "text"), *_sides(data)])


def _sides(data: object) -> Iterator[Phrase]:
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        if key == "side" and isinstance(value, str):
            yield Phrase("side", value.replace("-", " ").title())
        yield from _sides(value)


def _typed() -> Iterator[tuple[Phrase, Path]]:
    """Yield the words of each game's commands and options, with their files."""
    for game in all_games()[0]:
        for command_type in commands_of(game).values():
            path = Path(inspect.getfile(command_type))
            yield Phrase(COMMAND, command_type.word), path
            for key, kind in arguments(command_type):
                for word in (key, *re.findall(r"[A-Za-z][A-Za-z-]+", kind.name), *kind.words):
                    if len(word) > 2 or word.islower() or word == "ID":
                        yield Phrase(ARGUMENT if word.isupper() else WORD, word), path
        for key, option in game.options.items():
            yield from ((Phrase(WORD, word), Path(inspect.getfile(type(game)))) for word in (key, *option.choices))


def _written(paths: Iterable[Path]) -> dict[Phrase, Path]:
    """Return each phrase in these files and folders with the first file that has it, in the order of the files."""
    found: dict[Phrase, Path] = {}
    for given in map(Path.resolve, paths):
        for path in sorted(filter(_is_translated_here, given.rglob("*"))) if given.is_dir() else [given]:
            if reader := {".py": _in_source, ".toml": _in_toml}.get(path.suffix):
                for phrase in reader(path):
                    if any(map(str.isalpha, re.sub(r"\{.*?\}", "", phrase.text))):
                        found.setdefault(phrase, path)
    return found


def phrases(paths: Iterable[Path] = SOURCES) -> dict[Phrase, Path]:
    """Return each phrase that needs a translation, with its file. A typed word that is a phrase too is listed once."""
    paths = [each.resolve() for each in paths]
    everything = _written(SOURCES)
    found = dict(everything) if paths == list(SOURCES) else _written(paths)
    for phrase, path in _typed():
        plain = phrase.context == WORD and Phrase("", phrase.text) in everything
        if not plain and any(map(str.isalpha, phrase.text)) and any(map(path.is_relative_to, paths)):
            found.setdefault(phrase, path)
    return found
