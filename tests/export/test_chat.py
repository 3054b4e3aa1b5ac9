"""The Markdown recap in a chat: how it is escaped, headed and split, and who can read its file."""

import os
import re
import stat
import subprocess
import sys

import pytest

from sw_console.export.chat_messages import messages
from sw_console.export.markdown import escaped
from tests.export.played import exported, playing, run
from tests.export.test_exports import MARKDOWN, Page


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    with playing(folder, "dogfight") as game:
        game.do("say a < b > c &amp; <b>", "handout Orders: One.\\n\\nTwo.", "auto 40")
        game.do(f"note {'*long* ' * 500}", f"say {'😀' * 1500}", f"handout Law: {'<x> ' * 900}")
    return folder


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("a < b > c", r"a \< b \> c"),
        ("&lt; & co", r"\&lt; & co"),
        ("<@1234>", r"\<\@1234\>"),
        ("@everyone", "\\@\u200beveryone"),
        (":skull: at 10:30", r"\:skull: at 10:30"),
        ("-# small", r"\-\# small"),
    ],
)
def test_text_is_escaped_with_backslashes_which_discord_honours(text, written):
    assert escaped(text) == written


def test_a_recap_has_no_entity_and_no_empty_quoted_line(evening, capfd):
    text = exported(capfd, evening, "md")
    assert not re.search(r"(?<!\\)&\w+;|^>\s*$|\0", text, re.MULTILINE)
    assert "a < b > c &amp; <b>" in Page(MARKDOWN.render(text)).text


def test_each_message_fits_discord_and_reads_right_by_itself(evening, capfd):
    whole, split = (exported(capfd, evening, "md", "--seat", "gm", *flags) for flags in ([], ["--split"]))
    parts = [part.strip("\n") for part in re.split(r"^<!-- \d+/\d+ -->$", split, flags=re.MULTILINE)[1:]]
    assert len(parts) > 5
    for part in parts:
        assert 0 < len(part.encode("utf-16-le")) // 2 <= 2000
        assert part.count("```") % 2 == 0
        assert not part.splitlines()[-1].startswith("#")
    read = ["".join("".join(Page(MARKDOWN.render(each)).text for each in texts).split()) for texts in ([whole], parts)]
    assert read[0] == read[1]


def test_a_map_that_is_too_long_for_a_message_becomes_several_code_blocks():
    rows = [f"{number:2} " + ". " * 36 for number in range(29)]
    found = list(messages(["### Round 1", "```text\n" + "\n".join(rows) + "\n```"]))
    assert [len(each) <= 2000 and each.count("```") for each in found] == [2, 2]
    assert [line for each in found for line in each.splitlines() if ". ." in line] == rows


def test_only_markdown_is_split(evening, capfd):
    status, _text, complaints = run(capfd, "export", evening, "--format", "html", "--split")
    assert (status, "Only Markdown" in complaints) == (2, True)


@pytest.mark.parametrize("format", ["md", "html"])
def test_the_first_round_has_its_heading_as_soon_as_the_second_begins(tmp_path, capfd, format):
    with playing(tmp_path / "campaign", "dogfight") as game:
        game.do("initiative rebels", *["next"] * 7, "initiative")
    assert ("### Round 1" if format == "md" else "<h4>Round 1") in exported(capfd, tmp_path / "campaign", format)


@pytest.mark.parametrize(("seat", "mode"), [("gm", 0o600), ("rebels", 0o600), ("red1", 0o600), ("table", 0o644)])
def test_an_export_with_a_seats_secrets_is_private_even_in_place_of_a_public_file(tmp_path, capfd, seat, mode):
    with playing(tmp_path / "campaign", "dogfight"):
        path, umask = tmp_path / "recap.md", os.umask(0o022)
    try:
        for each in (path, tmp_path / ".recap.md.new"):
            each.write_text("old")
        assert run(capfd, "export", tmp_path / "campaign", "--seat", seat, "-o", path)[0] == 0
    finally:
        os.umask(umask)
    assert stat.S_IMODE(path.stat().st_mode) == mode


def test_a_file_that_the_shell_opened_for_a_secret_export_becomes_private(tmp_path):
    with playing(tmp_path / "campaign", "dogfight"), (path := tmp_path / "recap.md").open("w") as file:
        path.chmod(0o644)
        command = [sys.executable, "-m", "sw_console", "export", tmp_path / "campaign", "--seat", "gm"]
        subprocess.run(command, stdout=file, check=True)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
