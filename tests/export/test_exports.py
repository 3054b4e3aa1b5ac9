"""Recaps and recordings: what they tell, that users' text stays text, and that no secret gets in."""

import json
import re
import shutil
from html.parser import HTMLParser
from itertools import pairwise

import pyte
import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sw_console.export.markdown import escaped
from sw_console.i18n.text import clean
from sw_console.tui.replay.recording import LONGEST_PAUSE
from tests.export.browser import chromium, needs_chromium
from tests.export.played import exported, files, playing, run
from tests.support import SURFACE, figure, scenario_text
from tests.terminal import Terminal

FORMATS = ("md", "html", "cast")
NASTY = "<script>alert(1)</script> a|b ``` `x` [/] [x](y) *z* &lt; </pre><!-- \x1b[2J\x9b"
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PLAIN_TAGS = "h1 h2 p em strong ul li blockquote pre code"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def screens(cast):
    """The time and the text of each frame."""
    header, *events = map(json.loads, cast.splitlines())
    screen = pyte.Screen(header["width"], header["height"])
    stream = pyte.Stream(screen)
    return [(time, stream.feed(text) or "\n".join(screen.display)) for time, _kind, text in events]


@pytest.fixture(scope="module")
def saga(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saga")
    with playing(folder, "dogfight") as game:
        game.do("campaign The Long Patrol", "option react never", "option wild_one count", "initiative rebels")
        game.do("set tie2 at 8,10", "dice 6 6 6 5 6 6 6 6 6 6 =40 =2", "fire red1 tie2", "say Great shot!")
        game.wait(minutes=20)
        game.do("say Never said.", "undo", "end", "initiative rebels", "set tie3 at 8,10", "dice 1 1 1 1 1 1 1 1")
        game.do("fire red1 tie3", "end")
        game.wait(hours=15)
        game.do("summary Red One drew first blood.")
        game.wait(days=6)
        game.do("scene frigate-duel", "auto 8", "scene monopoly", "auto 8")
    return folder


def test_the_recap_goes_by_session_scene_and_round_with_maps_deeds_and_dice(saga, capfd):
    text = exported(capfd, saga, "md")
    wanted = [
        "# The Long Patrol\n",
        "## Session 1 · 5 March 2027\n\n### Where things stand\n\nRed One drew first blood.\n",
        "### Patrol over Yavin",
        "**Round 1",
        "**Red One destroys Beta.**",
        "**GM:** “Great shot!”",
        "```text",
        "**Best rolls**\n\n- **Red One**, better than 99",
        "## Session 2 · 12 March 2027",
        "Phoenix sails to",
        "### Monopoly",
        "```text",
    ]
    assert re.search(".*?".join(map(re.escape, wanted)), text, re.DOTALL), text
    assert "Never said" not in text
    assert "starship gunnery" not in text.partition("The dice")[0]


def test_one_session_is_exported_alone(saga, capfd):
    first, last = (exported(capfd, saga, "md", "--session", which) for which in ("1", "last"))
    assert ("first blood" in first, "Phoenix" in first) == (True, False)
    assert ("first blood" in last, "Phoenix" in last, "*Session 2 · 12 March 2027" in last) == (False, True, True)


def test_a_recap_is_in_the_readers_language(saga, capfd):
    assert "Sesión 1 · 5 de marzo de 2027" in exported(capfd, saga, "md", "--session", "1", "--lang", "es")


def test_a_file_takes_its_format_from_its_name_and_never_replaces_the_save(saga, tmp_path, capfd):
    before = files(saga)
    assert run(capfd, "export", saga, "--session", "1", "-o", tmp_path / "recap.HTML") == (0, "", "")
    assert (tmp_path / "recap.HTML").read_text(encoding="utf-8").startswith("<!doctype html>")
    for path, cause in ((saga / "journal.jsonl", "campaign's own"), (tmp_path / "no" / "x.md", "No such file")):
        status, _text, complaint = run(capfd, "export", saga, "-o", path)
        assert (status, cause in complaint, str(path) in complaint) == (2, True, True)
    assert files(saga) == before


def test_the_recording_is_the_real_screen_with_long_pauses_shortened(saga, tmp_path, capfd):
    cast = exported(capfd, saga, "cast")
    header, frames = json.loads(cast.partition("\n")[0]), screens(cast)
    assert (header["version"], header["width"], header["height"]) == (2, 120, 36)
    pauses = [after[0] - before[0] for before, after in pairwise(frames[:-1])]
    assert 0.5 < min(pauses) <= max(pauses) < LONGEST_PAUSE + 0.01
    shot = next(text for _time, text in frames if "Red One destroys Beta" in text)
    assert all(part in shot for part in ("Patrol over Yavin · Round 1", "┌ Map", "┌ Initiative", "─ Log"))
    assert re.search(r"[A-Z][>^v<]", shot)
    assert any("Phoenix and Didon" in text and "┌ Map" in text for _time, text in frames)
    assert "Monopoly" in frames[-2][1].partition("\n")[0]
    assert not any("Never said" in text for _time, text in frames)


@pytest.mark.skipif(not shutil.which("asciinema"), reason="asciinema is not installed")
def test_asciinema_plays_the_recording(saga, tmp_path, capfd):
    (path := tmp_path / "one.cast").write_text(exported(capfd, saga, "cast", "--session", "1", "--size", "80x24"))
    with Terminal("asciinema", "play", "--speed", "100", path, size=(80, 24), HOME=str(tmp_path)) as terminal:
        assert terminal.finish() == 0
        assert "Round 2 ends." in terminal.text


@pytest.fixture(scope="module")
def nasty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nasty") / "campaign"
    pair = figure("a", "human", "rebels", (1, 1), name=NASTY[:40]), figure("b", "human", "empire", (4, 1), name="```")
    with playing(folder, scenario_text(*pair, map=SURFACE)) as game:
        game.do(*(f"{verb} {NASTY}" for verb in ("say", "note", "summary", "briefing", "title", "campaign")))
        game.do(f"bookmark {NASTY}", f"handout {NASTY}: # {NASTY}\\n---\\n1. x", "initiative rebels", "fire a b")
        game.do("scene dogfight")
    return folder


def test_users_text_stays_text_in_markdown(nasty, capfd):
    text = exported(capfd, nasty, "md", "--seat", "gm")
    page = Page(MARKDOWN.render(text))
    assert {tag for tag, _attributes in page.tags} == set(PLAIN_TAGS.split())
    assert page.text.count(clean(NASTY)) == 11
    assert not re.search(r"(?<!\\)<script", text)
    assert text.count("```") == 4
    assert text == clean(text, lines=True)


@given(st.text(st.sampled_from("ab1 .)(\\`*_[]|~#<>&;!-+=:/@$\"'é"), min_size=1, max_size=12))
def test_any_line_comes_through_markdown_as_it_was(line):
    page = Page(MARKDOWN.render(escaped(line)))
    assert page.text.strip() == " ".join(line.split())
    assert [tag for tag, _attributes in page.tags] in ([], ["p"])


def test_users_text_stays_text_in_html_which_asks_for_nothing_outside(nasty, capfd):
    html = exported(capfd, nasty, "html", "--seat", "gm")
    page = Page(html)
    assert [tag for tag, _attributes in page.tags].count("script") == html.count("</script") == 2
    assert page.text.count(clean(NASTY)) >= 9
    links = [value for _tag, attributes in page.tags for key, value in attributes.items() if key in ("href", "src")]
    assert all(link.startswith(("#", "data:")) for link in links)
    assert not re.search(r"https?:|url\(|@import", html)
    assert html == clean(html, lines=True)


def test_users_text_stays_text_in_a_recording(nasty, capfd):
    cast = exported(capfd, nasty, "cast", "--seat", "gm")
    header, _first, *events = map(json.loads, cast.splitlines())
    assert header["title"].startswith(clean(NASTY))
    rest = re.sub(r"\x1b\[[0-9;]*[mH]", "", "".join(text for _time, _kind, text in events[:-1]))
    assert rest == clean(rest)
    assert any(f"GM: {clean(NASTY)}" in text for _time, text in screens(cast))


def d6_with(secret):
    lurker = figure("tie1", "tie-fighter", "empire", (30 + secret, 30), name=f"Lurker{secret}", hidden=True)
    seen = figure("tie2", "tie-fighter", "empire", (5, 1))
    text = scenario_text(figure("red1", "x-wing", "rebels", (5, 5)), lurker, seen, gm_sides=["empire"])
    hidden = [f"note Plan {secret}", f"set tie1 at 40,{secret}", "scene prepare docking-bay", "reveal tie1", "undo"]
    return text, "red1", ["say Go.", *hidden * secret, "initiative rebels", "fire red1 tie2", *hidden[:2] * secret]


def trafalgar_with(secret):
    ships = [
        {"id": "phoenix", "side": "british", "class": "frigate", "at": [5, 5], "heading": "E"},
        {"id": "didon", "side": "french", "class": "frigate", "at": [25, 9], "heading": "N"},
    ]
    ships[1]["port"] = ("round", "chain")[secret]
    data = {"map": {"width": 40, "height": 40}, "wind": {"from": "SW", "strength": "breeze"}, "ships": ships}
    return tomli_w.dumps({"game": "trafalgar", "title": "Test", **data}), "british", ["initiative british", "next"]


def monopoly_with(secret):
    players = [{"id": "luke", "side": "rebels", "hand": []}, {"id": "vader", "side": "empire"}]
    players[1]["hand"] = [("say-no", "funds")[secret]]
    return tomli_w.dumps({"game": "monopoly", "title": "Test", "players": players}), "luke", ["dice 1 2", "roll"]


@pytest.mark.parametrize("game_with", [d6_with, trafalgar_with, monopoly_with])
def test_two_games_that_differ_only_in_their_secrets_export_the_same_bytes(tmp_path, capfd, game_with):
    for secret in (0, 1):
        text, seat, lines = game_with(secret)
        with playing(tmp_path / str(secret), text) as game:
            game.do(*lines)

    def both(format, *flags):
        return {exported(capfd, tmp_path / secret, format, *flags) for secret in "01"}

    for format in FORMATS:
        assert len(both(format)) == len(both(format, "--seat", seat)) == 1, format
    assert len(both("cast", "--seat", "gm")) == 2 or game_with is not d6_with


@needs_chromium
def test_in_chromium_the_slider_steps_the_map_and_the_log_together_on_a_phone(saga, nasty, tmp_path, capfd):
    for folder in (saga, nasty):
        assert run(capfd, "export", folder, "-o", tmp_path / f"{folder.name}.html")[0] == 0
    in_view = """(box => box.top >= stage.getBoundingClientRect().bottom && box.top < innerHeight)
        (document.querySelector(".now").getBoundingClientRect())"""
    with chromium() as browser:
        browser.open(tmp_path / f"{saga.name}.html")
        opening = browser.value("map.innerHTML")
        assert browser.value("document.documentElement.scrollWidth") == 390
        assert 300 < browser.value("map.querySelector('svg').getBoundingClientRect().width") <= 390
        browser.type("#slider", "\ue014")  # the right arrow
        assert "Red One destroys Beta." in browser.text(".now")
        assert ['class="out"' in each for each in (opening, browser.value("map.innerHTML"))] == [False, True]
        browser.click("#working")
        assert "starship gunnery" in browser.text(".now")
        browser.drag("#slider", 150)
        assert browser.text("#caption").rpartition("· ")[2].startswith("Monopoly")
        assert browser.value("slider.value === slider.max")
        assert browser.value(in_view)
        browser.value("scrollTo(0, 0)")
        assert browser.value("map.innerHTML") == opening
        assert browser.value("performance.getEntriesByType('resource').length") == 0
        browser.open(tmp_path / f"{nasty.name}.html", 1280, 800)
        assert browser.text("h1") == clean(NASTY)
        assert "<script>" in browser.text("#side")
        assert browser.complaints() == []
