"""A page's Markdown as a flat list of blocks of plain text, with its links. HTML is never interpreted."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import unquote

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.tree import SyntaxTreeNode

_WIKI_LINK = re.compile(r"!?\[\[([^\[\]\n]{1,300})\]\]")
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_CALLOUT = re.compile(r"\[!([\w-]+)\][+-]?[ ]*")
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_FILE_TYPE = re.compile(r"\.([a-z][a-z0-9]{1,5})$", re.IGNORECASE)


class Piece(NamedTuple):
    """A run of text. If it is a link, the text is what a reader sees of it."""

    text: str
    target: str = ""
    line: int = 0


Text = tuple[Piece, ...]


class Block(NamedTuple):
    kind: Literal["heading", "paragraph", "quote", "item", "row", "code"]
    line: int
    """Where it starts, from 0."""
    pieces: Text = ()
    level: int = 0
    """A heading's level, or how many lists enclose an item."""
    marker: str = ""
    """An item's number or bullet, or the type of a quote that is a callout, as in `> [!note]`."""
    cells: tuple[Text, ...] = ()
    """Those of a table's row."""
    group: int = -1
    """The line on which its outermost list, or its table, starts."""

    @property
    def text(self) -> str:
        return text_of(self.pieces)

    @property
    def links(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.target]


def text_of(pieces: Sequence[Piece]) -> str:
    return "".join(piece.text for piece in pieces).strip()


def lines_of(pieces: Text) -> list[Text]:
    """Split some text at the ends of the lines that it was written on."""
    lines: dict[int, list[Piece]] = {}
    for piece in pieces:
        lines.setdefault(piece.line, []).append(piece)
    return [tuple(each) for each in lines.values()]


def file_type(target: str) -> str:
    """Return the suffix of a link to a file that is no page, such as `toml` or `png`, and otherwise ""."""
    found = _FILE_TYPE.search(target.partition("#")[0].strip())
    return found[1].lower() if found and found[1].lower() != "md" else ""


def names_in(target: str) -> list[str]:
    """Return the names by which a link may mean a page, the likeliest first: `a/B.md#C` gives C, and then B."""
    file, _hash, heading = target.partition("#")
    name = re.sub(r"(?i)\.md$", "", file.strip())
    return [each for each in dict.fromkeys((heading.strip(), name, name.rpartition("/")[2])) if each]


def without_comments(text: str) -> str:
    """Blank out `%% comments %%` and `<!-- comments -->`, and keep every line's number."""
    return _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)


def _wiki_link(state: "StateInline", silent: bool) -> bool:
    if not (found := _WIKI_LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("wiki_link", "", 0).content = found[1]
    state.pos = found.end()
    return True


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # the first screen does not need it

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    return parser


def _inline(node: "SyntaxTreeNode", line: int) -> Text:
    """Return the text of a paragraph, a heading or a cell. An embedded file and a link's address are left out."""
    pieces: list[Piece] = []
    target = ""
    for token in node.children[0].meta["inline"] if node.children else ():
        if token.type in ("softbreak", "hardbreak"):
            pieces.append(Piece("\n", "", line))
            line += 1
        elif token.type == "wiki_link":
            name, _bar, label = (each.strip() for each in token.content.partition("|"))
            pieces.append(Piece("" if file_type(name) else label or next(iter(names_in(name)), ""), name, line))
        elif token.type in ("link_open", "link_close"):
            address = unquote(str(token.attrs.get("href", "")))
            target = "" if _ADDRESS.match(address) else address
        elif token.type in ("text", "code_inline") and token.content:
            pieces.append(Piece(token.content, target, line))
    return tuple(pieces)


def _joined(parts: Sequence[Text], separator: str) -> Text:
    return tuple(
        piece
        for index, part in enumerate(part for part in parts if part)
        for piece in ((Piece(separator, "", part[0].line), *part) if index else part)
    )


def _quote(node: "SyntaxTreeNode", line: int) -> Iterator[Block]:
    """Yield a quote as one block, and then any callouts within it, which are not part of what it says."""
    inner = [block for child in node.children for block in _blocks(child)]
    callouts = [block for block in inner if block.kind == "quote" and block.marker]
    pieces = _joined([marked_text(block) for block in inner if block not in callouts], "\n\n")
    callout = _CALLOUT.match(pieces[0].text) if pieces else None
    if callout:
        pieces = (pieces[0]._replace(text=pieces[0].text[callout.end() :]), *pieces[1:])
    yield Block("quote", line, pieces, marker=callout[1].lower() if callout else "")
    yield from callouts


def _list(node: "SyntaxTreeNode", depth: int, group: int) -> Iterator[Block]:
    for item in node.children:
        line = item.map[0] if item.map else group
        own = [_inline(each, each.map[0]) for each in item.children if each.type == "paragraph" and each.map]
        yield Block("item", line, _joined(own, "\n"), depth, f"{item.info}." if item.info else "•", group=group)
        for child in item.children:
            if child.type != "paragraph":
                yield from _blocks(child, depth + 1, group)


def _blocks(node: "SyntaxTreeNode", depth: int = 0, group: int = -1) -> Iterator[Block]:
    line = node.map[0] if node.map else 0
    if node.type == "heading":
        yield Block("heading", line, _inline(node, line), int(node.tag[1]))
    elif node.type == "paragraph":
        yield Block("paragraph", line, _inline(node, line))
    elif node.type == "blockquote":
        yield from _quote(node, line)
    elif node.type in ("bullet_list", "ordered_list"):
        yield from _list(node, depth, group if depth else line)
    elif node.type == "table":
        for row in (row for part in node.children for row in part.children if row.map):
            at = row.map[0] if row.map else line
            cells = tuple(_inline(cell, at) for cell in row.children)
            yield Block("row", at, _joined(cells, " | "), cells=cells, group=line)
    elif node.type in ("fence", "code_block"):
        yield Block("code", line, (Piece(node.content.rstrip(), "", line + (node.type == "fence")),))


def _protect_aliases(text: str) -> str:
    """Escape the bar of `[[Page|label]]` in a table's row, where it would end the cell."""

    def escaped(row: re.Match[str]) -> str:
        return _WIKI_LINK.sub(lambda link: re.sub(r"\\?\|", r"\\|", link[0]), row[0])

    return re.sub(r"(?m)^[ >]*\|.*", escaped, text)


@lru_cache(256)
def parse(text: str) -> tuple[Block, ...]:
    """Return a text's blocks in order, without its comments."""
    from markdown_it.tree import SyntaxTreeNode

    tokens = _parser().parse(_protect_aliases(without_comments(text)))
    for token in tokens:  # the tree needs none of them, and would recurse as deeply as emphasis is nested
        token.meta, token.children = {"inline": token.children or []}, None
    return tuple(block for node in SyntaxTreeNode(tokens).children for block in _blocks(node))


def marked_text(block: Block) -> Text:
    """Return a block's text, after its number or bullet if it is a list's item."""
    if block.kind != "item":
        return block.pieces
    return (Piece(f"{'  ' * block.level}{block.marker} ", "", block.line), *block.pieces)


def plain_text(block: Block) -> str:
    """Return a block as it is read out. A line that was only wrapped in the file is joined to the next."""
    text = "".join(piece.text for piece in marked_text(block)).strip("\n").rstrip()
    text = text.lstrip() if block.kind in ("paragraph", "quote") else text
    return text if block.kind == "code" else re.sub(r"(?<=[^\n])\n(?=[a-zà-ÿ])", " ", text)
