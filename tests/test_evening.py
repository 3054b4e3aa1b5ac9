"""A cantina, a firefight, an escape and a jump, over two sessions; and then the same again in the replay."""

import contextlib
from datetime import UTC, datetime, timedelta

from sw_console.cli import main
from sw_console.cli.open_campaign import open_campaign
from sw_console.engine.patch import diff
from sw_console.export.timeline import Timeline
from sw_console.store.journal import entries
from sw_console.tui.launcher.choices import Start
from tests.support import figure, scenario_text, shipped

SEATS = ("gm", "kessa", "table")
ARRIVAL = scenario_text(
    {"id": "star", "at": [3, 12]}, figure("cutter", "tie-fighter", "empire", (50, 50)), title="Arrival"
)


class Evening:
    """Keeps what each seat was shown after each entry, as it happened."""

    def __init__(self, start, live):
        self.dispatcher = open_campaign(start, always_save=True).dispatcher
        self.table, self._live = self.dispatcher.table, live
        self.table.listeners.append(self._watch)
        self._watch(self.table.journal.head)

    def _watch(self, entry):
        for seat in SEATS:
            self._live[entry.number, seat] = self.table.context(seat).campaign, self.table.heard(seat, entry.events)

    def do(self, *lines, seat="gm"):
        for line in lines:
            reply = self.dispatcher.send(seat, line)
            assert not reply.refusal, f"{line}: {reply.refusal}"
            data = reply.data
            while self.table.campaign.pause:
                self.dispatcher.send("gm", "auto")
        return data

    def close(self):
        self.table.journal.close()


def test_D26_a_wound_and_a_damaged_ship_last_two_sessions_and_the_replay_is_what_was_live(
    tmp_path, monkeypatch, capsys
):
    folder, live, first = tmp_path / "campaign", {}, datetime(2030, 1, 4, 19, tzinfo=UTC)
    monkeypatch.setattr(entries, "now", lambda: first)
    with contextlib.closing(Evening(Start(shipped("cantina"), folder, seed=3), live)) as evening:
        evening.do("roll kessa bargain vs dresk", "note Dresk has sold them out.", "summary Dresk took the money.")
        evening.do("scene prepare blockade-run --party", "scene docking-bay --party", "auto 12")
        evening.do("say We run for the ship!", seat="kessa")
        evening.do("say Nobody said this.", "undo", "set brannor condition wounded", "bookmark The pad")

    monkeypatch.setattr(entries, "now", lambda: first + timedelta(days=7))
    (arrival := tmp_path / "arrival.toml").write_text(ARRIVAL)
    with contextlib.closing(Evening(Start(folder), live)) as evening:
        evening.do("scene go blockade-run")
        assert evening.do("status brannor")["condition"] == "wounded"
        evening.do("bots none", "set star condition light", "set star speed high", "initiative rebels")
        evening.do("dice =40", "force jump tull", f"scene {arrival}")
        star = evening.do("status star", seat="kessa")
        assert (star["at"], star["speed"], star["condition"]) == ([3, 12], "high", "light")
        assert evening.do("status brannor")["condition"] == "wounded"

    with contextlib.closing(Timeline(folder)) as reel:
        for seat in SEATS:
            steps = list(reel.steps(seat))
            assert {step.session for step in steps} == {1, 2}
            assert len({step.view.current for step in steps}) == 4
            for step in steps:
                assert not diff(step.view, live[step.number, seat][0])
                assert step.events == live[step.number, seat][1]

    assert main(["verify", str(folder)]) == main(["export", str(folder), "--format", "md"]) == 0
    recap = capsys.readouterr().out
    assert all(text in recap for text in ("Dresk took the money", "We run for the ship", "Session 2", "Arrival"))
    assert not any(text in recap for text in ("sold them out", "Nobody said this"))
