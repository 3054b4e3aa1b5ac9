"""The log's lines: one for each action, with its result first, and digests for crowds."""

import contextlib
from pathlib import Path

import pytest

from sw_console.engine.outcome import NAMES
from sw_console.engine.user_settings import Active
from sw_console.export.timeline import Timeline
from sw_console.games.d6.text.paths import path_words
from sw_console.games.trafalgar.text.outcomes import helm_words
from sw_console.i18n.language import use_language
from sw_console.i18n.lists import names_in_short
from sw_console.present.outcomes import Cast, log_lines
from sw_console.table.event_text import event_text
from sw_console.table.seats.seat_log import history
from tests.screen import console, in_loop
from tests.support import SURFACE, Game, figure, scenario_text, shipped

SAVES = Path(__file__).parents[2] / "saves"
WOUNDING_SHOT = ("initiative rebels", "dice =20 =15 =10", "fire kessa t3")
"""A margin of 5 wounds (§9)."""


@contextlib.contextmanager
def speaking(language):
    use_language(language)
    try:
        yield
    finally:
        use_language("en")


def skirmish():
    troopers = (figure(f"t{n}", "human", "empire", (6, n), name=f"Trooper {n}", facing="W") for n in range(1, 5))
    kessa = figure("kessa", "stormtrooper", "rebels", (1, 3), name="Kessa", facing="E")
    game = Game(scenario_text(kessa, *troopers, map=SURFACE, gm_sides=["empire"]))
    game.do("option react never", "option points never")
    return game


def lines_of(game, seat="table"):
    context = game.table.context(seat)
    events = [event for item in [*history(game.table.journal, seat)][::-1] for event in item.events]
    return log_lines(events, lambda event: event_text(context.game, event), Cast().add(context.campaign.scene))


def test_a_shot_is_one_line_with_its_result_first_and_what_that_does_to_the_victim():
    game = skirmish()
    game.do(*WOUNDING_SHOT)
    line = lines_of(game)[-1]
    assert line.text.startswith("Kessa wounds Trooper 3 (blaster rifle, 20 against ")
    assert line.text.endswith("): prone, no more actions this round, and -1D until healed.")
    assert [each.type for each in line.events] == ["hit", "damage", "wounded"]
    assert "Margin 5" in line.working[1]


def test_a_roll_says_what_it_was_for():
    game = skirmish()
    game.do("dice =12", "roll kessa dodge", "dice =9", "roll kessa streetwise 10")
    assert [each.text for each in lines_of(game)[-2:]] == [
        "Kessa rolls 12 for dodge.",
        "Kessa fails at streetwise (9 against 10).",
    ]


def test_a_crowds_moves_are_one_line():
    game = skirmish()
    game.do("initiative empire", *(line for n in range(1, 5) for line in (f"move t{n} cautious 2", "next")))
    assert "4 × Human move." in [each.text for each in lines_of(game)]


@pytest.mark.parametrize(
    ("path", "words"),
    [("8l", "8 ahead, then left"), ("4>2 u", "4 ahead and 2 to the right, then a half-loop"), ("v3", "3 down")],
)
def test_a_path_is_told_in_words(path, words):
    assert path_words(path) == words


def test_a_helm_is_told_in_words():
    assert helm_words("2rr1") == "2 ahead, 90° to starboard, then 1 ahead"


def test_many_of_one_kind_are_counted_and_a_long_list_is_cut():
    troopers = [f"stormtrooper {number}" for number in range(12)]
    assert names_in_short(["Dresk", *troopers], {}) == "Dresk and 12 stormtroopers"
    assert names_in_short(list("ABCDEFG"), {}) == "A, B, C, D and 3 more"
    with speaking("es"):
        assert names_in_short(troopers, dict.fromkeys(troopers, "soldado de asalto")) == "12 soldados de asalto"
        assert names_in_short(["Tull", "Ilyra"], {}) == "Tull e Ilyra"


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("name", ["format-1-ground", "format-1-space", "format-1-fleet", "format-1-random"])
def test_every_event_of_a_released_campaign_is_in_exactly_one_line(name, language):
    timeline = Timeline(SAVES / name)
    steps = list(timeline.steps("gm"))
    timeline.close()
    events = [event for step in steps for event in step.events]
    with speaking(language):
        lines = log_lines(events, lambda event: event_text(steps[0].game, event), Cast().add(steps[-1].view.scene))
        alone = [line for event in events for line in log_lines([event], lambda event: event.type, Cast())]
    assert len(alone) == len(events)  # a page of the log may begin or end in the middle of an action
    assert sorted(id(event) for line in lines for event in line.events) == sorted(map(id, events))
    assert not [each.text for each in lines if not each.text or NAMES in each.text or "[[" in each.text]


def test_a_fleets_moves_are_a_digest():
    game = Game(shipped("cape-ortegal"))
    game.do("auto 14")
    assert any(each.text.endswith(" sail on.") and len(each.working) > 2 for each in lines_of(game))


@in_loop
async def test_the_working_is_one_key_away_and_a_search_finds_it():
    game = skirmish()
    game.do(*WOUNDING_SHOT)
    async with console(game) as screen:
        assert ("Kessa wounds Trooper 3" in screen.pane("log"), "Margin" in screen.pane("log")) == (True, False)
        await screen.press("D")
        assert "Margin 5" in screen.pane("log")
        await screen.press("D")
        assert "Margin 5" not in screen.pane("log")
        await screen.type("/margin")
        await screen.until("Margin 5")


@in_loop
async def test_a_setting_keeps_the_working_open(monkeypatch):
    monkeypatch.setattr(Active, "settings", Active.settings._replace(working=True))
    game = skirmish()
    game.do(*WOUNDING_SHOT)
    async with console(game) as screen:
        assert "Margin 5" in screen.pane("log")
