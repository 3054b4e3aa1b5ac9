"""Two campaigns that differ only in their notebook send a player equal bytes (fault 23)."""

import json
from datetime import UTC, datetime
from unittest import mock

import pytest

from sw_console.cli import run_subcommand
from sw_console.cli.open_campaign import open_campaign
from sw_console.engine.patch import plain
from sw_console.store.journal import entries
from sw_console.table.commands.basic import completions
from sw_console.table.seats.seat_log import history
from sw_console.tui.launcher.choices import Start
from tests.notebook.adventures import DOCK, NOTES, folder_with

RENAMED = NOTES.replace("Vex the traitor", "Zed").replace("The dock", "The trap").replace("Noises", "Omens")
RENAMED = RENAMED.replace("he did it", "no").replace("thirteen", "two").replace("blaster 5D", "blaster 7D")
GM_LINES = (
    ["step 1", "step 3", "dice 1", "random noises open=yes"],
    ["write Ambush: at dawn", "random noises", "remember doom: 3d6", "saved doom", "tick 2", "step 1", "step 3"],
)
SHARED = ["write Ours: see [[Ambush]] and [[Zed]]", "share ours", "random d100", "random d100 open=yes"]
NAMES = ("ambush", "gm/ambush", "zed", "vex", "the trap", "omens", "noises", "doom", "bo/diary", "secret-plans", "1")
WORDS = ("page", "unwrite", "share", "show", "random", "saved", "steps", "step", "tick", "enter", "include", "find")


def played(root, name, notes, lines, diary):
    folder = folder_with(root / name, {f"{name}.md": notes, "dock.toml": DOCK})
    opened = open_campaign(Start(folder, root / f"{name}-save" / "friday", seed=5), always_save=True)
    for seat, line in [
        *(("gm", each) for each in lines),
        *(("bo", each) for each in diary),
        *(("ana", each) for each in SHARED),
    ]:
        assert not opened.dispatcher.send(seat, line).refusal, line
    return opened


def sent_to(opened, seat):
    dispatcher, sent = opened.dispatcher, []
    context = dispatcher.table.context(seat, bot=False)
    sent += [plain(context.campaign), plain([tuple(item) for item in history(dispatcher.table.journal, seat)])]
    lines = [f"{plan}{word} {name}" for plan in ("", "plan ") for word in WORDS for name in NAMES]
    lines += ["pages", "notes", "handouts", "find e", "retitle ambush: x", "remember x: omens", "random d6 page=gm/zed"]
    for line in (*lines, "write gm/Ambush: x", "write Zed: x", "append bo/diary: x", "pages"):
        reply = dispatcher.send(seat, line)
        sent.append([line, plain(reply.events), reply.data, reply.lines, reply.refusal and reply.refusal.message])
    sent += [completions(f"{plan}{word} ", context) for plan in ("", "plan ") for word in WORDS]
    dispatcher.table.journal.close()
    return json.dumps(sent)


def exported(opened, seat):
    out = opened.folder.parent / "out"
    out.mkdir()
    for format in ("md", "html", "notebook"):
        flags = ["--format", format, "--seat", seat, "-o", str(out / format)]
        assert run_subcommand(["export", str(opened.folder), *flags]) == 0
    return {str(path.relative_to(out)): path.read_bytes() for path in out.rglob("*") if path.is_file()}


@pytest.mark.parametrize("seat", ["ana", "table"])
def test_fault_23_nothing_of_the_gms_notebook_reaches_a_player(tmp_path, seat):
    with mock.patch.object(entries, "now", return_value=datetime(2026, 1, 2, tzinfo=UTC)):
        one = played(tmp_path, "cargo", NOTES, GM_LINES[0], [])
        lines = [line.replace("noises", "omens") for line in (*GM_LINES[1], *GM_LINES[0][2:])]
        other = played(tmp_path, "secret-plans", RENAMED + "\n## More\n\nx", lines, ["write Diary: Zed did it"])
        first, second = sent_to(one, seat), sent_to(other, seat)
    assert "Twelve crates." in first
    assert first == second
    assert exported(one, seat) == exported(other, seat)
