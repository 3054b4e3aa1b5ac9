from sw_console.games.d6.bot.manoeuvres import manoeuvre_choices
from sw_console.games.d6.rules.movement.speed import Span
from sw_console.table.bots import bot_submission
from tests.support import SURFACE, battle, figure

TIE = figure("tie", "tie-fighter", "empire", (10, 30), speed="cruise")


def test_it_chooses_among_a_few_dozen_manoeuvres():
    assert 24 <= sum(len(manoeuvre_choices(Span(*each), True)) for each in ((3, 5), (5, 10), (10, 20))) <= 48


def test_it_manoeuvres_for_a_shot_and_takes_it():
    game = battle(TIE, figure("red1", "x-wing", "rebels", (22, 30), "E"))
    assert "arc" in game.refused("plan fire tie red1")
    game.do("initiative empire", "auto 5")
    assert {"hit", "missed"} & {event.type for event in game.events if event.values.get("who") == "tie"}


def test_it_dodges_when_asked_only_if_that_helps():
    for skill, answer in (("9D", "answer yes"), ("1D", "answer no")):
        target = TIE | {"skills": {"starfighter piloting": skill}, "maneuverability": "0D"}
        game = battle(target, figure("red1", "x-wing", "rebels", (10, 50)), options={"react": "ask"})
        game.do("initiative rebels", "fire red1 tie")
        assert bot_submission(game.table, follows=False).line == answer


def test_it_cannot_see_what_is_hidden():
    lines = set()
    for at in ((10, 26), (40, 40), (2, 31)):
        game = battle(
            TIE, figure("red1", "x-wing", "rebels", (50, 5)), figure("red2", "x-wing", "rebels", at, hidden=True)
        )
        game.do("initiative empire")
        lines.add(bot_submission(game.table, follows=False).line)
    assert len(lines) == 1


def test_on_foot_it_goes_round_a_wall_and_opens_the_door():
    rows = ["....#....", "....#....", "....+....", "....#...."]
    game = battle(
        figure("guard", "stormtrooper", "empire", (1, 0)),
        figure("han", "human", "rebels", (8, 0)),
        map=SURFACE | {"rows": rows, "width": 9, "height": 4},
    )
    assert game.do("auto 500")["over"]
    assert game.state.board.symbol(4, 2) != "+"
