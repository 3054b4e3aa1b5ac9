"""The manual's examples run, and its lists are whole."""

import io
import re
import shlex
import subprocess
import sys

import pytest

from sw_console.cli import _parser
from sw_console.games.d6.present.presenter import BattlePresenter
from sw_console.present.rule_pages import rule_items
from tests.export.played import run
from tests.support import ROOT, Game, shipped
from tests.terminal import PROGRAM
from tools import messages, reference

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("name", reference.PAGES)
def test_the_reference_is_up_to_date(name):
    assert (ROOT / "docs" / name).read_text(encoding="utf-8") == reference.PAGES[name](), "run: make docs"


EXAMPLES = {
    f"{page.stem}-{number}": example
    for page in PAGES
    for number, example in enumerate(blocks(page, "console"), start=1)
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_worked_example_shows_what_the_console_answers(name, capfd, monkeypatch):
    """An example is `$ sw-console run …`, commands after `>`, and lines of the answer, in which `…` is any words."""
    start, *lines = EXAMPLES[name].splitlines()
    script = "\n".join(line.removeprefix("> ") for line in lines if line.startswith("> "))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(script.encode()))))
    _status, output, complaints = run(capfd, *shlex.split(start)[2:])
    refusals = [line.partition(": ")[2] for line in complaints.splitlines()]
    answered = [*output.splitlines(), *refusals]
    shown = [".*".join(map(re.escape, line.split("…"))) for line in lines if not line.startswith("> ")]
    assert [line for line in shown if not any(re.fullmatch(line, each) for each in answered)] == [], answered
    assert [each for each in refusals if not any(re.fullmatch(line, each) for line in shown)] == []


def test_the_evening_in_the_manual_is_played():
    command, *lines = blocks("docs/campaigns.md", "text")[0].splitlines()
    game = Game(shipped(command.split()[-1]))
    assert len(game.do(*lines)["roster"]) == 5  # the heroes and their ship


def test_the_first_campaign_in_the_manual_is_played(tmp_path):
    (script,) = blocks("docs/getting-started.md", "text")
    command = [*PROGRAM, "run", "blank", "--seed", "1", "--save", tmp_path / "friday"]
    played = subprocess.run(command, input=script, text=True, capture_output=True, check=True)
    assert "Corellia to Bespin" in played.stdout


def test_every_line_that_starts_the_program_has_flags_that_it_knows(capsys):
    lines = [
        line
        for page in PAGES
        for block in re.findall(r"```(?:sh|text|console)?\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
        for line in re.findall(r"^(?:\$ )?(?:.*\| )?sw-console (.*?)(?: [ #>|].*)?$", block, re.MULTILINE)
    ]
    assert len(lines) > 10
    for line in lines:
        assert _parser().parse_args(shlex.split(line))


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_scenario_in_the_manual_is_played_to_its_end():
    assert Game("\n".join(blocks("docs/scenarios.md", "toml"))).do("auto 5000")["over"]


def test_every_link_leads_somewhere():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert len(links) > 10
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_every_link_to_a_heading_finds_it():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

    links = [
        (page.parent / (file or page.name), anchor)
        for page in PAGES
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8"))
    ]
    assert len(links) > 10
    assert [(page.name, anchor) for page, anchor in links if anchor not in anchors(page)] == []


@pytest.mark.parametrize(("letter", "last"), [("D", 28), ("T", 72), ("M", 57)])
def test_every_numbered_rule_is_named_by_a_test_and_is_in_the_manual(letter, last):
    tests = " ".join(
        re.findall(r"def (test_\w+)", "".join(path.read_text() for path in (ROOT / "tests").rglob("*.py")))
    )
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES if page.name.startswith("rules"))
    rules = [f"{letter}{number}" for number in range(1, last + 1)]
    assert [rule for rule in rules if not re.search(rf"_{rule}_", tests)] == []
    assert [rule for rule in rules if not re.search(rf"\b{rule}\b", manual)] == []


def test_the_help_has_a_passage_for_every_D6_rule_and_page_that_a_message_cites():
    phrases = " ".join(entry.phrase for entries in messages.files().values() for entry in entries)
    cited = set(re.findall(r"(?<![\w+])[Dp§][0-9]+\b", phrases))
    assert {"D12", "§7", "p167"} <= cited
    assert sorted(number for number in cited if not rule_items(BattlePresenter.rule_pages, number)) == []


def test_the_help_opens_with_the_section_on_a_rule_and_keeps_the_lines_of_its_example():
    heading, *passages = rule_items(BattlePresenter.rule_pages, "D12")
    assert heading.label == "Turns (D12)"
    assert any("\n> move red1 cruise 2r6\n" in passage.detail for passage in passages)


def test_the_help_does_not_take_the_games_name_for_rule_D6():
    passages = [item.detail for item in rule_items(BattlePresenter.rule_pages, "D6")]
    assert [passage for passage in passages if passage.startswith("D6 Arcs")]
    assert [passage for passage in passages if "Star Wars D6" in passage] == []
