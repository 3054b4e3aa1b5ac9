"""A campaign on disk, played by typed lines on a clock that the test moves, and the program run on it."""

import contextlib
from datetime import datetime, timedelta, timezone
from unittest import mock

from attrs import evolve

from sw_console.cli import main
from sw_console.cli.open_campaign import open_campaign
from sw_console.store.journal import entries
from sw_console.tui.launcher.choices import Start
from tests.support import shipped

EVENING = datetime(2027, 3, 5, 20, 0, tzinfo=timezone(timedelta(hours=-8)))
"""It is the 6th already in UTC."""


class Playing:
    def __init__(self, opened, clock, seats):
        self.dispatcher, self.table, self._clock = opened.dispatcher, opened.dispatcher.table, clock
        self.live = {}
        """By entry and seat: the view, and the events that it heard."""
        self._seats = seats
        self._watch(self.table.journal.head)
        self.table.listeners.append(self._watch)

    def _watch(self, entry):
        table = self.table
        for seat in self._seats:
            view = table.context(seat).campaign
            if getattr(view.scene.state, "captains", None):  # who is connected is no part of the record
                view = view.with_scene(state=evolve(view.scene.state, captains=None))
            self.live[entry.number, seat] = view, table.heard(seat, entry.events)

    @property
    def last(self):
        return self.table.journal.head.number

    def do(self, *lines, seat="gm"):
        for line in lines:
            refusal = self.dispatcher.send(seat, line).refusal
            assert refusal is None, f"{line}: {refusal.message}"
        return self.last

    def wait(self, **length):
        self._clock.return_value += timedelta(**length)


@contextlib.contextmanager
def playing(folder, scenario=None, *, seats=(), bots="none", seed=5, at=EVENING):
    """`scenario` is a shipped one's name or a file's text. With none, the campaign goes on."""
    start = Start(folder)
    if scenario:
        source = folder.with_name(f"{folder.name}.toml") if "\n" in scenario else shipped(scenario)
        if "\n" in scenario:
            source.write_text(scenario, encoding="utf-8")
        start = Start(source, folder, seed=seed, bots=bots)
    with mock.patch.object(entries, "now", return_value=at) as clock, mock.patch("os.fsync"):
        opened = open_campaign(start, always_save=True)
        with contextlib.closing(opened.dispatcher.table.journal):
            yield Playing(opened, clock, seats)


def run(capfd, *arguments):
    """The exit status, the output and the complaints."""
    capfd.readouterr()
    try:
        status = main([str(each) for each in arguments])
    except SystemExit as stop:
        status = stop.code
    return status, *capfd.readouterr()


def exported(capfd, folder, format, *flags):
    status, text, complaints = run(capfd, "export", folder, "--format", format, *flags)
    assert (status, complaints) == (0, "")
    return text


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}
