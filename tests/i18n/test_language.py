"""Every phrase goes through gettext: a catalogue that marks each one shows whatever does not."""

import ast
import re

import pytest

from sw_console.i18n import keywords, translate
from sw_console.i18n.language import locale_language, use_language
from tests.support import ROOT, Game, shipped


class Marking(dict):
    def get(self, phrase):
        one, _joint, many = phrase.partition("\0")
        return {"": (f"«{one}»", f"«{many}»")}


@pytest.fixture
def marked(monkeypatch):
    for module in (translate, keywords):
        monkeypatch.setattr(module, "catalogue", lambda language: Marking())
    use_language("es")
    yield
    for made in translate.DEPENDENT_CACHES:
        made.cache_clear()
    use_language("en")


def test_events_refusals_and_help_are_translated_but_json_is_not(marked):
    game = Game(shipped("dogfight"))
    data = game.do("auto 60")
    lines = [line for line in game.text.splitlines() if not line.startswith("  answer")]
    assert len(lines) > 40
    assert all(line.startswith("«") for line in lines), [line for line in lines if not line.startswith("«")]
    assert data["phase"] in ("actions", "initiative", "order", "end", "over")
    assert game.refused("fly", "unknown").startswith("«")
    assert all(row["summary"].startswith("«") for row in game.do("help")["commands"])


def is_sentence(node):
    return (
        isinstance(node, ast.Constant)
        and isinstance(node.value, str)
        and re.match(r"[A-Z][a-z]*( \w+){2,}", node.value)
    )


def test_no_sentence_in_the_source_escapes_the_catalogue():
    loose = []
    for path in (ROOT / "sw_console").rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        calls = [
            node
            for node in ast.walk(tree)
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_", "ngettext", "pgettext")
        ]
        excused = {each for call in calls for each in call.args} | {
            node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)
        }
        loose += [f"{path.name}: {node.value}" for node in ast.walk(tree) if is_sentence(node) and node not in excused]
    # A glossary's key is a sign as the screen has it, and a printed stat block is in the book's English layout.
    assert set(loose) <= {"glossary.py: Dex Kno Mec", "printing.py: Dark Side Points"}


@pytest.mark.parametrize(("value", "language"), [("es_ES.UTF-8", "es"), ("en_GB", "en"), ("de_DE", "en"), ("C", "en")])
def test_the_default_language_follows_the_locale(monkeypatch, value, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", value)
    assert locale_language() == language


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANGUAGE": "ca:es", "LANG": "ca_ES.UTF-8"}, "es"),
        ({"LANGUAGE": "ca_ES@valencia::es_MX.UTF-8:en"}, "es"),
        ({"LANGUAGE": "fr:en:es", "LANG": "es_ES"}, "en"),
        ({"LANGUAGE": "C:es"}, "en"),
        ({"LANGUAGE": "", "LC_MESSAGES": "es@euro", "LANG": "en_GB"}, "es"),
        ({"LC_ALL": "en_US", "LC_MESSAGES": "es_ES"}, "en"),
        ({"LC_ALL": "C", "LANGUAGE": "es"}, "en"),
        ({"LANG": "esu_US"}, "en"),
    ],
)
def test_the_environment_is_read_as_gettext_reads_it(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert locale_language() == language
