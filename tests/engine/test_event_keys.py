"""The declarations of events, against the source. `conftest` checks them against the events that tests cause."""

import ast
import re
from functools import cache

import pytest

from sw_console.engine.event_keys import read_event_keys
from tests.declared_events import GAMES, declared
from tests.support import ROOT

OWNERS = pytest.mark.parametrize("game", [None, *GAMES], ids=lambda game: game or "shell")
TYPE_ARGUMENT = {"tell": 0, "retell": 0, "tell_of": 0, "tell_sides": 1, "ask": 1, "ask_number": 1}
"""The methods that make an event, and which of their arguments is its type."""


@cache
def nodes(game):
    """Return every assignment and call in a game's source, or with None in the engine's and the table's."""
    folders = [f"games/{game}"] if game else ["engine", "table"]
    trees = (ast.parse(path.read_bytes()) for each in folders for path in (ROOT / "sw_console" / each).rglob("*.py"))
    return [
        node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Assign | ast.AnnAssign | ast.Call)
    ]


def phrases(game):
    """Yield the name and text of each phrase in a dict whose name ends in PHRASES."""
    for node in nodes(game):
        if not isinstance(node, ast.Call) and isinstance(node.value, ast.Dict):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if ast.unparse(target).endswith("PHRASES"):
                pairs = zip(node.value.keys, node.value.values, strict=True)
                yield from ((key.value, ast.unparse(value)) for key, value in pairs if isinstance(key, ast.Constant))


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


@OWNERS
def test_every_placeholder_of_a_phrase_is_declared(game):
    found = list(phrases(game))
    assert len(found) > 40
    faults = [declared(game).phrase_fault(name, re.findall(r"\{(\w+)", text)) for name, text in found]
    assert list(filter(None, faults)) == []


@pytest.mark.parametrize("game", GAMES)
def test_every_event_that_the_source_spells_out_is_declared(game):
    faults = []
    for call in (node for node in nodes(game) if isinstance(node, ast.Call)):
        index = TYPE_ARGUMENT.get(getattr(call.func, "attr", None))
        if index is not None and index < len(call.args):
            keys = {keyword.arg for keyword in call.keywords} - {None, "only"}  # `only` is an audience
            faults += [declared(game).event_fault(type, keys) for type in literals(call.args[index])]
    assert len(faults) > 15
    assert list(filter(None, faults)) == []


def test_several_files_declare_keys_for_one_type(tmp_path):
    (tmp_path / "a.toml").write_text('[events]\nhit = ["who"]\n[variants]\ngrazed = "hit"\n')
    (tmp_path / "b.toml").write_text('[events]\nhit = ["target"]\n[derived]\nhit = ["margin"]\n')
    keys = read_event_keys(tmp_path)
    assert keys.event_fault("hit", ["who", "target"]) == ""
    assert keys.event_fault("hit", ["who", "margin"]) == "the event hit has undeclared keys: margin"
    assert keys.event_fault("grazed", []) == "the event type grazed is not declared"
    assert keys.phrase_fault("grazed", ["who", "margin"]) == ""
    assert keys.phrase_fault("grazed", ["whom"]) == "the phrase grazed has undeclared placeholders: whom"
    assert keys.phrase_fault("missed", []) == "the phrase missed is for no declared event"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('hit = ["who"]', "hit is not one of the tables"),
        ('[events]\nhit = "who"', "list of keys"),
        ("[events\n", "line 1"),
    ],
)
def test_a_bad_declaration_is_refused_with_its_file(tmp_path, text, cause):
    (tmp_path / "attacks.toml").write_text(text)
    with pytest.raises(ValueError, match=rf"attacks\.toml: .*{cause}"):
        read_event_keys(tmp_path)
