"""Reading figures from YAML, or from JSON of no particular program. Only its nodes are built, and never an object."""

import re
from collections.abc import Iterator

import yaml  # type: ignore[import-untyped, unused-ignore]

from sw_console.games.d6.importing.blocks.block import Block
from sw_console.games.d6.importing.documents.cells import Cell, heading_key
from sw_console.games.d6.importing.documents.records import blocks_of
from sw_console.games.d6.importing.fields.field import ATTRIBUTES, CRAFT_CORE
from sw_console.games.d6.importing.reading import MOST_BLOCKS, too_many_blocks
from sw_console.games.d6.importing.vocabulary import fold, is_all
from sw_console.games.d6.translation import _

DEEPEST = 20
MOST_ALIASES = 1_000
MOST_VALUES = 200_000
"""With every alias counted as all that it stands for."""
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LOOKS_LIKE_DATA = re.compile(
    r"""\A\s*(?:\[\s*)?\{\s*"|^\s*(?:- )?[\w ]+: ["'{\[&]|^- &\w"""
    r"|^- [\w ]+: .*\n  [\w ]+:|^[a-z_]+:[ \t]*\n +(?:- )?[\w ]+:",
    re.MULTILINE,
)
_ITEM_LISTS = ("weapons", "equipment", "armor", "special")


def _require_limits(text: str) -> None:
    """Raise ValueError if a text nests too deeply or its aliases stand for too much, before any of it is built."""
    sizes: dict[str, int] = {}
    opened: list[tuple[str | None, int]] = []
    values = aliases = 0
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.AliasEvent):
            aliases += 1
            values += sizes.get(event.anchor or "", MOST_VALUES)  # an alias inside its own anchor has no end
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor or ""] = values - before
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor or ""] = 1 + len(event.value) // 100
            values += sizes[event.anchor or ""]
        if len(opened) > DEEPEST or aliases > MOST_ALIASES or values > MOST_VALUES:
            message = _("YAML can be {deep} levels deep, with {aliases} aliases and {values} values at most.")
            raise ValueError(message.format(deep=DEEPEST, aliases=MOST_ALIASES, values=MOST_VALUES))


def _pairs(node: yaml.Node) -> list[tuple[str, yaml.Node]]:
    """Return a mapping's keys and values, after those of any that it merges with `<<` and does not replace."""
    if not isinstance(node, yaml.MappingNode):
        return []
    own = [(_text(key), value) for key, value in node.value]
    merged = [pair for key, value in own if key == "<<" for each in _items(value) for pair in _pairs(each)]
    keys = {key for key, _value in own}
    return [pair for pair in merged if pair[0] not in keys] + [pair for pair in own if pair[0] != "<<"]


def _items(node: yaml.Node) -> list[yaml.Node]:
    return list(node.value) if isinstance(node, yaml.SequenceNode) else [node]


def _text(node: yaml.Node) -> str:
    """Return any node as words. A mapping with a name has its other values in brackets after that."""
    if isinstance(node, yaml.ScalarNode):
        return "" if node.value in ("~", "null") else str(node.value)
    if isinstance(node, yaml.SequenceNode):
        items = list(map(_text, node.value))
        are_bands = all(re.fullmatch(r"[\d.-]+|\d+D(?:\+\d)?", each) for each in items)  # of ranges, or of a blast
        return ("/" if are_bands else ", ").join(items)
    pairs = _pairs(node)
    if name := next((_text(value) for key, value in pairs if heading_key(key) == "name"), None):
        return _named_text(name, [pair for pair in pairs if heading_key(pair[0]) != "name"])
    return ", ".join(
        _named_text(key, _pairs(value)) if _pairs(value) else f"{key}: {_text(value)}" for key, value in pairs
    )


def _named_text(name: str, pairs: list[tuple[str, yaml.Node]]) -> str:
    if len(pairs) == 1 and is_all("column_heading", pairs[0][0]):
        return f"{name} {_text(pairs[0][1])}"
    count = next((f"{_text(value)} " for key, value in pairs if fold(key) in ("count", "quantity")), "")
    values = [_value_text(key, _text(value)) for key, value in pairs if fold(key) not in ("count", "quantity")]
    return f"{count}{name} ({'; '.join(values)})" if values else count + name


def _value_text(key: str, value: str) -> str:
    key = key.replace("_", " ")
    if fold(key) in ("physical", "energy", "dexterity"):
        return f"{'' if value[:1] in '+-' else '+'}{value} {key}"
    return {"true": key, "false": f"not {key}"}.get(value.lower(), f"{key}: {value}")


def _cells(node: yaml.Node) -> Iterator[Cell]:
    """Yield a record's values. Those under a heading such as `attributes` or `skills` each get a cell of their own."""
    for heading, value in _pairs(node):
        key, line, inner = heading_key(heading), value.start_mark.line + 1, _pairs(value)
        if key == "armor" and inner and "name" not in (heading_key(name) for name, _value in inner):
            yield Cell(heading, _named_text(heading, inner), line)
        elif key in _ITEM_LISTS and inner and "name" not in (heading_key(name) for name, _value in inner):
            named = (
                _named_text(name, _pairs(each)) if _pairs(each) else f"{name}: {_text(each)}" for name, each in inner
            )
            yield Cell(heading, "\n".join(named), line)
        elif key in (*_ITEM_LISTS, "skills", "crew_skill") and not inner:
            yield Cell(heading, "\n".join(map(_text, _items(value))), line)
        elif key in (None, "skills", "crew_skill", "sensors", *ATTRIBUTES) and inner:
            for cell in _cells(value):
                yield (
                    cell._replace(heading=heading)
                    if is_all("column_heading", cell.heading)
                    and key in ATTRIBUTES
                    and heading_key(cell.heading) != "skills"
                    else cell
                )
        else:
            yield Cell(heading, _text(value), line)


def _is_record(node: yaml.Node) -> bool:
    keys = {heading_key(heading): value for heading, value in _pairs(node)}
    is_named = isinstance(keys.get("name"), yaml.ScalarNode)
    has_values = bool(keys.keys() & (ATTRIBUTES | CRAFT_CORE | {"skills", "damage"}))
    return has_values or (is_named and not any(_is_record(each) for value in keys.values() for each in _items(value)))


def _records(node: yaml.Node, name: str = "") -> Iterator[list[Cell]]:
    """Yield the cells of each record under a node. One with no name of its own has that of its key."""
    if _is_record(node):
        cells = list(_cells(node))
        is_named = any(heading_key(cell.heading) == "name" for cell in cells)
        yield cells if is_named else [Cell("Name", name, node.start_mark.line + 1), *cells]
    elif isinstance(node, yaml.SequenceNode):
        for each in node.value:
            yield from _records(each)
    else:
        for key, value in _pairs(node):
            yield from _records(value, key)


def _repeats_a_key(node: yaml.Node) -> bool:
    keys = [key for key, _value in _pairs(node)]
    return len(set(keys)) < len(keys)


def read_yaml(text: str) -> list[Block] | None:
    """Return a block for each figure of a YAML text, or None if it is none. Raise ValueError past a limit."""
    text = re.sub(r"\r\n?", "\n", text)
    if not _LOOKS_LIKE_DATA.search(text):
        return None
    text = text.replace("\t", "  ")
    try:
        _require_limits(text)
        documents = list(yaml.compose_all(text, _LOADER))
    except yaml.YAMLError as error:
        is_surely_data = re.match(r"""\s*(?:(?:\[\s*)?\{\s*"|(?:---\s+)?- name: |---\s+name: )""", text)
        if is_surely_data and isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
            message = _("It seems to be YAML or JSON, but line {number} cannot be read: {cause}.")
            raise ValueError(message.format(number=error.problem_mark.line + 1, cause=error.problem)) from None
        return None
    if any(map(_repeats_a_key, documents)):
        return None  # several stat blocks, with a label to a line
    records = [cells for each in documents for cells in _records(each)]
    if len(records) > MOST_BLOCKS:
        raise too_many_blocks()
    return blocks_of(records) or None
