"""The manual's examples run, and its lists are whole."""

import re

import pytest

from tests.support import ROOT, Game
from tools import reference

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.DOTALL)


def test_the_list_of_commands_is_up_to_date():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run: make docs"


def test_the_scenario_in_the_manual_is_played_to_its_end():
    assert Game("\n".join(blocks("docs/scenarios.md", "toml"))).do("auto 5000")["over"]


def test_every_link_leads_somewhere():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert len(links) > 10
    assert [link for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(("letter", "last"), [("D", 28), ("T", 72)])
def test_every_numbered_rule_is_named_by_a_test_and_is_in_the_manual(letter, last):
    tests = " ".join(
        re.findall(r"def (test_\w+)", "".join(path.read_text() for path in (ROOT / "tests").rglob("*.py")))
    )
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES if page.name.startswith("rules"))
    rules = [f"{letter}{number}" for number in range(1, last + 1)]
    assert [rule for rule in rules if not re.search(rf"_{rule}_", tests)] == []
    assert [rule for rule in rules if not re.search(rf"\b{rule}\b", manual)] == []
