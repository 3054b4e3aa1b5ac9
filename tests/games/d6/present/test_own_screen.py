"""A player's screen, its questions, and what is offered at each moment."""

import pytest

from tests.games.d6.present.test_who_is_who import KESSA, troopers
from tests.present.remote import Remote
from tests.screen import console, in_loop
from tests.support import SURFACE, Game, battle, figure, shipped

TULL = figure("tull", "hero-engineer", "rebels", (4, 6), "E", name="Tull")


def fight(*figures, **options):
    game = battle(*figures, map=SURFACE | {"square": 2}, gm_sides=["empire"], options=options)
    game.do("initiative empire")
    return game


def question(game, seat):
    pause = game.table.context(seat).campaign.pause
    return pause and pause.question.choices and pause.question.seat


@in_loop
async def test_a_turn_opens_with_what_has_happened_and_a_line_says_how_they_are():
    game = fight(KESSA, *troopers(2), points="never")
    game.do("dice =2", "fire trooper1 kessa", "dice =30 =10 =8", "fire trooper2 kessa")
    async with console(game, seat="kessa") as screen:
        assert "Your turn" in screen.lines[0]
        assert "Since you last acted: Missed by Trooper 1. Hit by Trooper 2: stunned." in screen.pane("actions")
        status = screen.pane("status")
        assert status.startswith("You: Kessa (K) · stunned")
        assert "5 Character Points · 1 Force Point · heavy blaster pistol: 25 shots" in status


@in_loop
async def test_a_player_who_is_knocked_out_is_told_for_how_long():
    game = fight(KESSA, *troopers(2), points="never")
    game.do("dice =30 =18 =8 =42", "fire trooper1 kessa")
    async with console(game, (50, 30), "kessa") as screen:
        assert "Out of the fight: incapacitated, unconscious 42 min" in screen.pane("status")
        assert screen.app.desk.map.size.width == screen.app.query_one("#actions").size.width == 50


@in_loop
async def test_a_crew_that_gets_away_is_not_told_twice_that_it_is_out_of_the_fight():
    pilot = figure("kessa", "hero-engineer", "rebels", name="Kessa", aboard="mule", station="pilot")
    game = battle(
        figure("mule", "yt-1300", "rebels", (2, 2), name="Mule"), pilot, figure("tie", "tie-fighter", "empire", (9, 9))
    )
    game.do("set mule fate escaped")
    async with console(game, seat="kessa") as screen:
        assert "Kessa (K) · unharmed · Mule: unharmed, escaped" in screen.pane("status")


@pytest.mark.parametrize("size", [(120, 40), (80, 24), (50, 30)])
@in_loop
async def test_a_question_states_the_stakes_and_keeps_both_parties_in_view(size):
    game = fight(KESSA, troopers(1)[0] | {"at": [14, 15]})
    game.do("dice =30 =20 =8", "fire trooper1 kessa")  # a margin of 12, which 4 more bring down to a wound
    async with console(game, size, "kessa") as screen:
        assert "Now: incapacitated. One point: 50% to be only wounded." in screen.pane("box")
        assert "K>" in screen.text
        assert "t<" in screen.text


def test_no_point_is_asked_for_on_a_roll_with_no_difficulty_or_a_hopeless_one():
    game = battle(KESSA, map=None)
    for line in ("roll kessa search", "roll kessa search 50"):
        game.do(line)
        assert not game.table.campaign.pause


def test_a_partys_rolls_are_asked_of_all_at_once_and_answered_in_any_order():
    def play(*order):
        game = battle(KESSA | {"real_dice": True}, TULL | {"real_dice": True}, map=SURFACE)
        game.do("roll party search 12")
        assert [question(game, seat) for seat in ("kessa", "tull")] == ["kessa", "tull"]
        assert game.table.context("tull").campaign.pause.question.others is None
        told = []
        for seat, answer in order:
            game.do(f"answer {answer}", seat=seat)
            told += [(each.type, each.values["who"]) for each in game.events if each.type in ("succeeded", "failed")]
        assert not game.table.campaign.pause
        return told, game.state.figures["tull"].sheet.character_points

    kessa, tull = [("kessa", 10), ("kessa", "no")], [("tull", 11), ("tull", "yes"), ("tull", 3)]
    expected = [("failed", "Kessa"), ("succeeded", "Tull")], 4
    assert play(*kessa, *tull) == play(*tull, *kessa) == expected
    assert play(tull[0], kessa[0], tull[1], kessa[1], tull[2]) == expected


def test_who_has_answered_cannot_answer_for_another():
    game = battle(KESSA | {"real_dice": True}, TULL | {"real_dice": True}, map=SURFACE)
    game.do("roll party search 5")
    game.do("answer 9", seat="tull")
    game.refused("answer 1", "forbidden", seat="tull")
    assert question(game, "gm") == "kessa"


@in_loop
async def test_a_conversation_leads_with_talk_and_has_no_round_or_initiative():
    async with console(Game(shipped("cantina"))) as screen:
        assert not any(word in screen.text for word in ("Round 1", "Initiative", "Fire"))
        assert "k Talk" in screen.pane("actions")
        await screen.press("k")
        assert "Lie or bluff… con 4D" in screen.pane("box")


@pytest.mark.parametrize("scenario", ["dogfight", "duel"])
@in_loop
async def test_the_hint_names_the_highlighted_key(scenario):
    game = Game(shipped(scenario))
    game.do("bots none", "initiative rebels")
    presenter = Remote(game, "gm").presenter
    (page,) = presenter.panes[0].describe(44, 20)
    (key,) = (span.text for line in page.lines for span in line if "chosen" in span.style)
    assert f"press {key.lower()} " in presenter.hint().lower()


@pytest.mark.parametrize(
    ("scenario", "search", "found"),
    [
        ("dogfight", "margin", "decides the wound"),
        ("dogfight", "automatic", "needs no roll"),
        ("dogfight", "3<2", "slips 3 ahead and 2"),
        ("dogfight", "D19", "Each side's best Perception"),
        ("cape-ortegal", "wind rose", "the way that the wind blows"),
        ("cape-ortegal", "t34", "moving clears it"),
    ],
)
@in_loop
async def test_the_help_knows_terms_and_rules_numbers(scenario, search, found):
    async with console(Game(shipped(scenario))) as screen:
        await screen.press("?")
        await screen.type(search)
        assert found in screen.pane("box")


@pytest.mark.parametrize(
    ("squad", "keys", "most"),
    [
        (None, ",." * 10 + "nn", 25),
        ("alpha", ",.nn", 5),
    ],
)
@in_loop
async def test_ten_troopers_each_move_and_fire_in_few_keys(squad, keys, most):
    tough = KESSA | {"at": [45, 17], "attributes": {"strength": "20D"}}
    game = fight(tough, *troopers(10, across=1, **({"squad": squad} if squad else {})), points="never")
    remote = Remote(game, "gm")
    await remote.press(*keys[:-1])
    for each in game.state.everyone[1:]:
        assert each.doings.moved, remote.sent
        assert each.actions().spent == 1, remote.sent
    await remote.press(keys[-1])
    assert game.state.round == 2
    assert len(keys) <= most


def test_an_opposed_party_roll_asks_all_at_once_and_the_order_of_answers_changes_nothing():
    guard = figure("guard", "human", "empire", (20, 8), skills={"search": "4D"}, points="never")

    def play(seed, order):
        game = battle(KESSA, TULL, guard, map=SURFACE, gm_sides=["empire"], seed=seed)
        game.do("roll party sneak vs guard search")
        if not (game.table.campaign.pause and game.table.campaign.pause.question.others):
            return None
        for seat in order:
            game.do("answer yes", seat=seat)
        while pause := game.table.campaign.pause:
            game.do("answer no", seat=pause.question.seat)
        return game.state, game.table.campaign.dice

    results = [(play(seed, ("kessa", "tull")), play(seed, ("tull", "kessa"))) for seed in range(12)]
    assert any(one for one, _other in results)
    assert all(one == other for one, other in results)


@in_loop
async def test_a_lock_within_reach_leads_the_actions():
    game = battle(KESSA, map=SURFACE, rounds=False)
    x, y = KESSA["at"]
    game.do(f"paint locked-door {x + 1},{y}")
    async with console(game, (80, 24), "kessa") as screen:
        assert "Open the lock" in screen.pane("actions")
        await screen.press("a")
        assert screen.app.menus[-1].chosen.label == f"Pick the lock at {x + 1},{y}"


@in_loop
async def test_a_fight_in_a_scene_with_no_goals_does_not_end_the_scene():
    game = fight(KESSA, *troopers(1))
    game.do("set trooper1 condition dead", "end")
    async with console(game, seat="kessa") as screen:
        assert "The fight is over" in screen.pane("actions")
        assert "leaves" not in screen.pane("actions")
    assert Remote(game, "gm").models["keys"][0]["action"] == {"action": "send", "arguments": ["peace"]}


@in_loop
async def test_advice_is_taken_down_when_another_seat_changes_the_position():
    game = fight(KESSA, *troopers(1))
    async with console(game) as screen:
        await screen.command("advise")
        assert "The bot would give" in screen.text
        await screen.app.viewpoint.own.seat.send("next")
        await screen.settle()
        assert "The bot would give" not in screen.text


@in_loop
async def test_the_gm_is_offered_free_play_even_in_the_middle_of_the_winners_turn():
    game = fight(KESSA, *troopers(2))
    game.do("set kessa condition dead")
    async with console(game) as screen:
        assert "The fight is over" in screen.pane("actions")
        await screen.press("f")
        assert "Free play" in screen.lines[0]
        assert "The fight is over" not in screen.pane("actions")
