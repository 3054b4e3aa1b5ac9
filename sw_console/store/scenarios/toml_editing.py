"""Changes to a TOML text that leave its comments, order and layout alone."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit
from attrs import define
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable, String

from sw_console.i18n.text import folded
from sw_console.store.files.text import repair_toml
from sw_console.store.files.toml_lines import FREE_TEXT
from sw_console.store.files.toml_writing import inline_toml, pair_toml, table_toml

KeyPath = tuple[str | int, ...]
Change = tuple[KeyPath, Any]
"""A place in the text, spelt as the text spells it, and its new value. None removes it."""


def rewritten_toml(text: str, old: Mapping[str, Any] | None, new: Mapping[str, Any], *, exact: bool = False) -> str:
    """Return the text with the differences between `old` and `new` applied. Raises ValueError.

    `old` is what the text means, in the same form as `new`. The text may say that in other words, which stay wherever
    the two agree. With `exact`, a table that differs is made to hold just its part of `new`. With no `old`, the whole
    text is.
    """
    try:
        written = tomllib.loads(text)
    except ValueError:
        written = tomllib.loads(text := repair_toml(text))
    document = _Document(text)
    changes = list(_table_changes((), written, written if old is None else old, new, exact))
    try:
        for path, value in changes:
            if value is not None:
                document.set(path, value)
        for path, value in reversed(changes):  # a list's last items go first, so that the others keep their indexes
            if value is None:
                document.remove(path)
    except (TOMLKitError, LookupError) as error:
        raise ValueError(str(error)) from error
    return document.text()


# What has changed


def _changes(path: KeyPath, written: Any, old: Any, new: Any, exact: bool) -> Iterator[Change]:
    if new in (old, written):
        return
    if isinstance(written, dict) and isinstance(new, dict | None):
        old = written if exact or not isinstance(old, dict | None) else old or {}
        yield from _table_changes(path, written, old, new, exact) if new else [(path, None)]
    elif all(map(_is_tables, (written, old, new))) and (pairs := _paired(written, old, new)) is not None:
        for index, (before, after) in enumerate(pairs):
            yield from _changes((*path, index), written[index] if before else None, before, after, exact)
    elif _is_block(old) and _is_block(new) and isinstance(written, str | list) and written:
        yield from _line_changes(path, written, old.splitlines(), new.splitlines())
    else:
        yield path, new


def _table_changes(
    path: KeyPath, written: Mapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any], exact: bool
) -> Iterator[Change]:
    def same_key(key: str) -> str:
        return key if len(key) == 1 else folded(key)

    spelt = {same_key(key): key for key in written}
    before, after = ({same_key(key): value for key, value in table.items()} for table in (old, new))
    for key, name in {same_key(key): key for key in (*old, *new)}.items():
        name = spelt.get(key, name)
        yield from _changes((*path, name), written.get(name), before.get(key), after.get(key), exact)


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _is_block(value: Any) -> bool:
    return isinstance(value, str) and value.endswith("\n")


def _id(table: Mapping[str, Any]) -> str | None:
    return next((folded(str(value)).strip() for key, value in table.items() if key.lower() == "id"), None)


def _paired(written: list[Any], old: list[Any], new: list[Any]) -> list[tuple[Any, Any]] | None:
    """Return the old and the new form of each written table, and then the added ones. None if they cannot be told."""
    if len(written) != len(old):
        return None
    if None not in map(_id, (*written, *old, *new)):
        before, after = ({_id(table): table for table in tables} for tables in (old, new))
        ids = dict.fromkeys(map(_id, (*written, *new)))
        return [(before.get(id), after.get(id)) for id in ids] if set(map(_id, written)) == set(before) else None
    pairs, rest = [], list(new)
    for index, table in enumerate(old):
        is_changed = len(rest) >= len(old) - index and rest[0] not in old[index:]
        pairs.append((table, rest.pop(0) if is_changed or rest[:1] == [table] else None))
    return [*pairs, *((None, table) for table in rest)]


def _line_changes(path: KeyPath, written: str | list[str], old: list[str], new: list[str]) -> Iterator[Change]:
    """Change only the lines that differ, in a block of text or in a list of its lines."""
    if isinstance(written, list):
        lines, indent = written, ""
    else:
        lines = written.strip("\n").rstrip().split("\n")
        indent = os.path.commonprefix([re.split(r"\S", line)[0] for line in lines if line.strip()])  # noqa: RUF071
    merged = [
        lines[index] if index < len(lines) and old[index : index + 1] == [line] else indent + line
        for index, line in enumerate(new)
    ]
    if isinstance(written, str):
        yield path, "\n".join(merged) + written[len(written.rstrip()) :]
        return
    for index in range(max(len(lines), len(merged))):
        if lines[index : index + 1] != merged[index : index + 1]:
            yield (*path, index), merged[index] if index < len(merged) else None


# Where it is in the text


@define
class _Section:
    """A table's header and its keys. The first section of a text has no header."""

    path: KeyPath
    comments: str
    """The comments and blank lines above the header."""
    header: str
    body: str

    def is_within(self, path: KeyPath) -> bool:
        return self.path[: len(path)] == path


def _header_starts(text: str) -> Iterator[tuple[int, int]]:
    """Yield, for each header, where the line before its comments ends and where its own line starts.

    The end of the text counts as a last header, for the comments that close it.
    """
    depth = last = 0
    for token in re.finditer(rf"(?s){FREE_TEXT}|[^\s\"'#\[\]]++|[\[\]]", text):
        if token[0] == "[" and not depth:
            start = text.rfind("\n", 0, token.start()) + 1
            if start >= last:
                yield last and text.index("\n", last) + 1, start
        depth += {"[": 1, "]": -1}.get(token[0], 0)
        if not token[0].startswith("#"):
            last = token.end()
    yield last and text.index("\n", last) + 1, len(text)


def _header_path(header: str, counts: dict[KeyPath, int]) -> KeyPath:
    """Return a header's place. `counts` has the length so far of each list of tables, and is kept up to date."""
    path: KeyPath = ()
    table: Any = tomllib.loads(header)
    while isinstance(table, dict) and table:
        ((key, table),) = table.items()
        path = (*path, key)
        if isinstance(table, list):
            counts[path] = counts.get(path, 0) + 1
        if path in counts:
            path = (*path, counts[path] - 1)
    return path


class _Document:
    """A text, cut at its headers. tomlkit edits one section at a time, since it would regroup and reorder several."""

    def __init__(self, text: str) -> None:
        text = text.removesuffix("\n") + "\n"
        starts, counts = list(_header_starts(text)), dict[KeyPath, int]()
        ends = [before for before, _start in starts]
        self._last_comments = text[ends[-1] :]
        self._sections = [_Section((), "", "", text[: ends[0]])]
        for (before, start), end in zip(starts[:-1], ends[1:], strict=True):
            header, _newline, body = text[start:end].partition("\n")
            self._sections.append(_Section(_header_path(header, counts), text[before:start], f"{header}\n", body))

    def text(self) -> str:
        return "".join(each.comments + each.header + each.body for each in self._sections) + self._last_comments

    def _holder(self, path: KeyPath) -> _Section:
        holders = (each for each in self._sections if path[:-1][: len(each.path)] == each.path)
        return max(holders, key=lambda each: len(each.path))

    def remove(self, path: KeyPath) -> None:
        """Remove a value. A table takes along the comments that touch its header, and every other comment stays."""
        for section in self._sections:
            if section.is_within(path):
                apart = section.comments[: section.comments.rfind("\n\n") + 1]
                section.path, section.comments = ("", *section.path), apart if apart.strip() else ""
                section.header = section.body = ""
        holder = self._holder(path)
        parent: Any = (body := tomlkit.parse(holder.body))
        steps: tuple[Any, ...] = path[len(holder.path) :]
        *way, key = steps
        for step in way:
            parent = parent[step] if isinstance(parent, list) else parent.get(step, {})
        if isinstance(parent, InlineTable):
            self.set(path[:-1], {name: value for name, value in parent.unwrap().items() if name != key})
        elif isinstance(parent, list) or key in parent:
            comment = "" if isinstance(parent, list) else _comment_on(parent.item(key) if not way else parent[key])
            del parent[key]
            holder.body = _with_comment(holder.body, tomlkit.dumps(body), comment)

    def set(self, path: KeyPath, value: Any) -> None:
        if any(each.is_within(path) for each in self._sections):
            self.remove(path)
        holder = self._holder(path)
        parent: Any = (body := tomlkit.parse(holder.body))
        *way, key = path[len(holder.path) :]
        is_new, is_table = (way[0] if way else key) not in body, isinstance(value, dict) or _is_tables(value)
        if is_new and is_table and (way or not holder.path):
            self._add_section(path, value)
            return
        if is_new and way:  # only the headers of its inner tables make this table
            self._add_section(path[:-1], {key: value})
            return
        for step in way:
            parent = parent[step]
        if isinstance(parent, Array):
            _set_item(parent, int(key), value)
        elif isinstance(parent, InlineTable) and key not in parent:
            self.set(path[:-1], parent.unwrap() | {key: value})
            return
        elif key in parent:
            parent[key] = _value_like(parent[key], str(key), value)
        else:
            holder.body = _with_line(holder.body, pair_toml([*map(str, way), str(key)], value))
            return
        holder.body = tomlkit.dumps(body)

    def _add_section(self, path: KeyPath, value: Any) -> None:
        """Put a table, or a list of them, after the last of its kind."""
        alike = [index for index, each in enumerate(self._sections) if each.is_within(path[:-1] or path)]
        index = alike[-1] + 1 if alike else len(self._sections)
        names = [each for each in path if isinstance(each, str)]
        header, _newline, body = table_toml(names, [value] if isinstance(path[-1], int) else value).partition("\n")
        self._sections.insert(index, _Section(path, "\n", header + "\n", body))


def _comment_on(item: Any) -> str:
    return str(item.trivia.comment) if hasattr(item, "trivia") else ""


def _with_comment(before: str, after: str, comment: str) -> str:
    """Return `after` with a removed line's comment on a line of its own, where that line was."""
    start = before.rfind("\n", 0, len(os.path.commonprefix([before, after]))) + 1  # noqa: RUF071
    return f"{after[:start]}{comment}\n{after[start:]}" if comment else after


def _with_line(body: str, line: str) -> str:
    """Return a section's keys with one more, indented as they are."""
    indent = re.split(r"[^ \t]", body)[0]
    return f"{body}{indent}{line}\n"


def _value_like(old: Any, key: str, value: Any) -> Any:
    """Return a value as tomlkit's item. Text keeps its kind of quotes, where it can."""
    if isinstance(value, str) and isinstance(old, String) and not re.search(r"['\"\\\n]", value):
        return tomlkit.string(value, literal=old.as_string().startswith("'"))
    return tomlkit.parse(pair_toml([key], value)).item(key)


def _set_item(array: Array, index: int, value: Any) -> None:
    item = tomlkit.value(inline_toml(value))
    if index < len(array):
        array[index] = item
    else:
        array.append(item)
