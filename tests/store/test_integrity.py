"""verify, recovery and copies; a folder that is moved, zipped or kept in git; and a reader that nothing breaks."""

import contextlib
import json
import os
import random
import shutil
import subprocess

import pytest

from sw_console.engine.errors import Kind, LoadError
from sw_console.engine.journal import UnreadableEntry
from sw_console.export.timeline import Timeline
from sw_console.store.campaigns.snapshot import SNAPSHOT
from sw_console.store.campaigns.verify import verify
from sw_console.store.journal import disk_journal as journal_module
from sw_console.store.journal import journal_file
from sw_console.store.journal.disk_journal import FileJournal, StoredJournal
from sw_console.store.journal.journal_file import JOURNAL
from sw_console.store.journal.migration import current_format
from sw_console.store.journal.sessions import last_session
from tests.export.played import files, playing, run
from tools.kills import kill

LAST = 25


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """With checkpoints at 0, 10 and 20; and the position after each entry."""
    folder = tmp_path_factory.mktemp("original")
    with pytest.MonkeyPatch.context() as patch, playing(folder, "frigate-duel") as game:
        patch.setattr(journal_module, "CHECKPOINT_EVERY", 10)
        game.do(*["auto"] * 6, "bookmark Más a fondo", *["auto"] * 5, "bookmark Never mind", "undo", *["auto"] * 11)
        assert game.last == LAST
        return folder, [game.table.journal.position(number) for number in range(LAST + 1)]


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original[0], tmp_path / "campaign")


def rewrite(folder, change):
    rows = (folder / JOURNAL).read_bytes().splitlines(keepends=True)
    change(rows)
    (folder / JOURNAL).write_bytes(b"".join(rows))


def forged(row, change):
    """A line that is changed, and has the right checksum."""
    record = json.loads(row)
    del record["crc"]
    change(record)
    return journal_file.encode(record)


def opened(folder):
    with contextlib.closing(FileJournal(folder)) as journal:
        return journal


def test_a_whole_campaign_is_verified_even_while_it_is_open(folder, capfd):
    with playing(folder):
        assert run(capfd, "verify", folder) == (0, f"{folder} is whole: 26 entries, 3 checkpoints, 1 session.\n", "")
    assert json.loads(run(capfd, "verify", folder, "--json")[1])["sound_to"] == LAST


DAMAGE = {
    "a changed byte": (lambda rows: rows.__setitem__(13, rows[13].replace(b"seat", b"seXt")), 14, "checksum"),
    "a missing line": (lambda rows: rows.pop(13), 14, "Entry 14 is here, where entry 13 should be"),
    "a line twice": (lambda rows: rows.insert(13, rows[12]), 14, "Entry 12 is here"),
    "a stranger": (lambda rows: rows.insert(13, b"<<<<<<< HEAD\n"), 14, "checksum"),
    "a patch that fits nothing": (
        lambda rows: rows.__setitem__(13, forged(rows[13], lambda each: each["patch"].append([["no", "such"], 1]))),
        14,
        "patch does not fit",
    ),
    "a checkpoint that differs": (
        lambda rows: rows.__setitem__(10, forged(rows[10], lambda each: each["state"]["dice"].update(seed=6))),
        11,
        "differs from the patches before it, at dice.seed",
    ),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_named_by_line_and_recovered_from_with_the_original_kept(original, folder, capfd, kind):
    change, line, cause = DAMAGE[kind]
    rewrite(folder, change)
    before = files(folder)
    status, text, _complaints = run(capfd, "verify", folder)
    assert status == 1
    assert f"line {line}: " in text.splitlines()[0]
    assert cause in text.splitlines()[0]
    assert f"It still opens at entry {LAST}" in text
    assert files(folder) == before
    assert run(capfd, "verify", folder, "--recover")[0] == run(capfd, "verify", folder)[0] == 0
    assert files(folder)["journal.original-1.jsonl"] == before[JOURNAL]
    assert files(folder)["campaign.later-1.toml"] == before[SNAPSHOT]
    journal = opened(folder)
    assert (journal.campaign, journal.warnings) == (original[1][line - 2], [])


def test_recovery_leaves_alone_a_whole_campaign_an_open_one_and_one_with_nothing_before_the_damage(folder, capfd):
    before = files(folder)
    assert run(capfd, "verify", folder, "--recover")[0] == 0
    with playing(folder):
        assert "open in another console" in run(capfd, "verify", folder, "--recover")[2]
    assert files(folder) == before
    rewrite(folder, lambda rows: rows.__setitem__(0, b"?\n"))
    before = files(folder)
    assert run(capfd, "verify", folder, "--recover")[0] == 2
    assert files(folder) == before


def test_a_torn_last_line_is_a_warning(folder, capfd):
    rewrite(folder, lambda rows: rows.append(rows[-1][:50]))
    status, _text, complaints = run(capfd, "verify", folder)
    assert (status, "Line 27 was never finished" in complaints) == (0, True)


def test_lines_that_are_missing_from_the_end_are_a_fault_until_play_goes_on(folder, capfd):
    rewrite(folder, lambda rows: rows.pop())
    snapshot = files(folder)[SNAPSHOT]
    assert "Lines may be missing" in opened(folder).warnings[0]
    assert "Lines may be missing" in run(capfd, "show", folder)[2]
    status, text, _complaints = run(capfd, "verify", folder)
    assert (status, "it ends at entry 24, but campaign.toml reaches entry 25" in text) == (1, True)
    with playing(folder) as game:
        game.do("say On we go.")
    assert files(folder)["campaign.later-1.toml"] == snapshot
    assert run(capfd, "verify", folder)[0] == 0


@pytest.mark.parametrize("command", ["verify", "verify --recover", "copy", "export", "replay", "show", "run"])
def test_a_newer_format_is_refused_untouched_by_every_subcommand(folder, capfd, command):
    rewrite(folder, lambda rows: rows.append(b'{"format":%d,"anything":"at all"}\n' % (current_format() + 1)))
    before = files(folder)
    status, text, complaints = run(capfd, *command.split(), folder)
    assert (status, text, "newer sw-console" in complaints) == (2, "", True)
    assert files(folder) == before


@pytest.mark.parametrize(("at", "entry"), [((), LAST), (("--at", "0"), 0), (("--at", "MAS  a fondo"), 7)])
def test_a_copy_ends_at_an_entry_or_a_bookmark_and_goes_its_own_way(original, folder, tmp_path, capfd, at, entry):
    with playing(folder):
        status, text, _complaints = run(capfd, "copy", folder, "other ending", *at)
    assert (status, text.strip()) == (
        0,
        f"Copied up to entry {entry}. To play the copy: sw-console play 'other ending'",
    )
    with playing(copy := tmp_path / "saves" / "other ending") as game:
        assert game.table.campaign == original[1][entry]
        game.do("say Another ending.", "undo", *["undo"] * bool(entry))
    assert not verify(copy).faults
    assert files(folder) == files(original[0])
    assert [path.name for path in copy.parent.iterdir()] == ["other ending"]


def test_a_bad_copy_is_refused_and_makes_nothing(folder, tmp_path, capfd):
    for arguments, cause in (
        ([folder], "something here already"),
        (["--at", "26"], "from 0 to 25"),
        (["--at", "-1"], "from 0 to 25"),
        (["--at", "never mind"], "There is no bookmark"),
    ):
        status, _text, complaints = run(capfd, "copy", folder, *arguments)
        assert (status, cause in complaints) == (2, True), complaints
    assert not (tmp_path / "saves").exists()


SAVED_AGAIN = {
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "byte-order mark": lambda data: b"\xef\xbb\xbf" + data,
    "no last line break": lambda data: data[:-1],
    "blank lines and spaces": lambda data: data.replace(b"\n", b" \n\n"),
}


@pytest.mark.parametrize("way", SAVED_AGAIN)
def test_a_journal_as_editors_save_it_loses_nothing(original, folder, way):
    (folder / JOURNAL).write_bytes(SAVED_AGAIN[way]((folder / JOURNAL).read_bytes()))
    assert opened(folder).warnings == []
    with playing(folder) as game:
        assert [game.table.journal.position(number) for number in range(LAST + 1)] == original[1]
        game.do("auto")
    assert (verify(folder).faults, verify(folder).entries) == ([], LAST + 2)


def test_a_folder_is_zipped_while_it_is_open(folder, tmp_path):
    with playing(folder) as game:
        assert set(files(folder)) == {JOURNAL, SNAPSHOT}
        shutil.unpack_archive(shutil.make_archive(tmp_path / "zipped", "zip", folder), tmp_path / "unzipped")
        assert opened(tmp_path / "unzipped").campaign == game.table.campaign


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_campaign_is_kept_in_git_with_its_line_ends_converted(original, folder, tmp_path):
    def git(*arguments):
        settings = ("user.name=A", "user.email=a@example.org", "core.autocrlf=true", "commit.gpgsign=false")
        flags = [word for each in settings for word in ("-c", each)]
        subprocess.run(["git", *flags, *arguments], cwd=folder, check=True, capture_output=True)

    for arguments in (["init"], ["add", "."], ["commit", "-m", "Session 1"], ["clone", ".", tmp_path / "clone"]):
        git(*arguments)
    assert b"\r\n" in (tmp_path / "clone" / JOURNAL).read_bytes()
    with playing(tmp_path / "clone") as game:
        assert game.table.campaign == original[1][-1]
        game.do("auto")
    assert not verify(tmp_path / "clone").faults
    assert not list((tmp_path / "clone").glob("campaign.*-1.toml"))
    with playing(folder) as game:
        game.do("auto")
        git("checkout", JOURNAL)
        assert game.dispatcher.send("gm", "auto").refusal.kind is Kind.UNSAVED
    assert opened(folder).campaign == original[1][-1]
    assert "journal.rescued-1.jsonl" in opened(folder).warnings[0]


def test_two_histories_that_were_merged_are_never_mixed(original, folder, tmp_path):
    other = shutil.copytree(folder, tmp_path / "other")
    with playing(folder) as ours, playing(other) as theirs:
        ours.do("set phoenix hull 3", "set phoenix hull 2", "say ours")
        theirs.do("set didon hull 5", "say theirs")
    tail = (other / JOURNAL).read_bytes().splitlines(keepends=True)[LAST + 1 :]
    rewrite(folder, lambda rows: rows.extend([b"=======\n", *tail, b">>>>>>> theirs\n"]))
    (folder / SNAPSHOT).unlink()
    journal = opened(folder)
    assert journal.campaign == original[1][-1]
    assert "journal.original-1.jsonl" in journal.warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "No entry"),
        (b"\n" * 5000, "No entry"),
        (b'{"format": 1, "entry": 0, "crc": "0badf00d"}\n', "a formatter may have changed them"),
        (b"x" * 3_000_000, "longer than 1 MB"),
        ('{"format":1}\n'.encode("utf-16"), "UTF-16"),
        (journal_file.encode({"entry": 0, "deep": "here"}).replace(b'"here"', b"[" * 100_000), "No entry"),
    ],
    ids=["empty", "blank", "reformatted", "one long line", "utf-16", "deep"],
)
def test_what_is_no_journal_is_refused_with_the_cause(tmp_path, monkeypatch, capfd, content, cause):
    monkeypatch.setattr(journal_file, "LONGEST_LINE", 1 << 20)
    (tmp_path / JOURNAL).write_bytes(content)
    for command in ("show", "verify"):
        status, *texts = run(capfd, command, tmp_path)
        assert (bool(status), cause in "".join(texts)) == (True, True), texts


_ODD = (None, -1, 0, 3, 10**30, 1.5, True, "", "x", [], [[]], [[[], 1]], [[["scenes"]]], [1], {}, {"a": 1})


def _spoil_a_value(record, luck):
    parent, key = record, luck.choice(list(record))
    while isinstance(inner := parent[key], dict | list) and inner and luck.random() < 0.7:
        parent, key = inner, luck.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    if luck.random() < 0.2:
        del parent[key]
    else:
        parent[key] = luck.choice(_ODD)


def spoil(rows, luck, forging):
    row, other = (luck.randrange(len(rows)) for _each in "ab")
    cut = luck.randrange(len(rows[row]))
    if forging:
        rows[row] = forged(rows[row], lambda record: _spoil_a_value(record, luck))
    elif (way := luck.randrange(5)) == 0:
        rows[row] = rows[row][:cut] + luck.randbytes(luck.randint(1, 3)) + rows[row][cut + 1 :]
    elif way == 1:
        rows[row] = rows[row][:cut] + b"\0" * luck.choice((0, 4096))
    elif way == 2:
        del rows[row : row + luck.randint(1, 12)]
    elif way == 3:
        rows.insert(row, rows[other])
    else:
        rows[row], rows[other] = rows[other], rows[row]


def fuzz(original, folder, seed, forging):
    """Damage gives a true position or a refusal. A line that is forged, checksum and all, gives at least no crash."""
    luck, (source, positions) = random.Random(seed), original
    shutil.rmtree(folder)
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns(*[SNAPSHOT] * (seed % 2)))
    rewrite(folder, lambda rows: [spoil(rows, luck, forging) for _each in range(luck.randint(1, 2))])
    with contextlib.suppress(LoadError):
        verdict, damaged = verify(folder), (folder / JOURNAL).read_bytes()
        assert forging or verdict.faults or (source / JOURNAL).read_bytes().startswith(damaged[: verdict.sound_bytes])
        assert last_session(folder).last
        with contextlib.closing(Timeline(folder, undone=bool(seed % 3))) as reel:
            assert list(reel.steps("gm"))
        with contextlib.closing(StoredJournal(folder)) as journal, contextlib.suppress(UnreadableEntry):
            number = luck.randrange(journal.head.number + 1)
            position = journal.position(number)
            assert forging or position == positions[number]
        with contextlib.closing(StoredJournal(folder)) as journal:
            assert forging or journal.campaign == positions[journal.head.number]
        assert opened(folder).campaign == journal.campaign == opened(folder).campaign


@pytest.mark.parametrize("forging", [False, True])
def test_the_reader_survives_fuzzing(original, folder, forging):
    """`JOURNAL_FUZZ=5000` gives a longer run."""
    for seed in range(int(os.environ.get("JOURNAL_FUZZ", 12))):
        try:
            fuzz(original, folder, seed, forging)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise


def test_a_kill_at_any_moment_loses_nothing_that_was_acknowledged(tmp_path):
    """`python -m tools.kills` gives a longer run."""
    assert kill(3, 1, tmp_path, ["frigate-duel"])["acknowledged"] > 0
