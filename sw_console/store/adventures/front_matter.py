"""The `key: value` lines between two `---` at the top of a Markdown file, as Obsidian writes them."""

import contextlib
import json
import re
from collections.abc import Mapping, Sequence

_FRONT_MATTER = re.compile(r"---[ ]*\n((?:(?:[\w -]+:|[ #-]).*\n|\n)*?)(?:---|\.\.\.)[ ]*(?:\n|\Z)")
_ITEM = re.compile(r'"(?:[^"\\]|\\.)*"|[^,\s][^,]*')


def _unquoted(text: str) -> str:
    text = text.strip()
    with contextlib.suppress(ValueError):
        if text.startswith('"'):
            return str(json.loads(text))
    return text.strip("'")


def split_front_matter(text: str) -> tuple[dict[str, list[str]], int]:
    """Return each key's values, and how many lines the front matter takes."""
    if not (found := _FRONT_MATTER.match(text)):
        return {}, 0
    values: dict[str, list[str]] = {}
    latest: list[str] = []
    for line in found[1].split("\n"):
        if line.strip().startswith("- "):
            latest.append(_unquoted(line.strip()[2:]))
        elif pair := re.fullmatch(r"(\w[\w -]*): *(.*)", line.rstrip()):
            is_list = pair[2].startswith("[") and not pair[2].startswith("[[")
            items = _ITEM.findall(pair[2][1:].removesuffix("]")) if is_list else [pair[2]]
            latest = values[pair[1].strip().lower()] = [_unquoted(each) for each in items if each.strip()]
    return values, found[0].rstrip("\n").count("\n") + 1


def front_matter(values: Mapping[str, str | int | Sequence[str]]) -> str:
    """Return front matter with the values that are not empty. JSON's strings and lists are YAML too."""
    lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items() if value]
    return f"---\n{''.join(lines)}---\n"
