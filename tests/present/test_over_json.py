"""A round of each game, played through nothing but its models and intents as JSON."""

import pytest

from sw_console.present.encoding import intent_from_json, to_json
from sw_console.present.intents import do
from sw_console.present.keys import Key
from sw_console.present.presenter import UnknownAction
from tests.present.remote import Remote
from tests.screen import in_loop
from tests.support import Game, figure, scenario_text, shipped


def duel(**more):
    return Game(
        scenario_text(
            figure("red1", "x-wing", "rebels", (5, 20)), figure("tie1", "tie-fighter", "empire", (5, 2), "S", **more)
        )
    )


def words_sent(remote):
    return [line.split()[0] for line in remote.sent]


@in_loop
async def test_a_round_of_d6():
    game = duel()
    game.do("initiative rebels")
    gm = Remote(game, "gm")
    await gm.press("2", "d", "m")
    assert gm.models["overlay"]
    assert any(square["tint"] for row in gm.models["ground"] for square in row)
    await gm.take({"action": "click_square", "arguments": [5, 17]})
    await gm.take({"action": "click_square", "arguments": [5, 17]})
    assert gm.models["map"]["figures"][0]["at"] == {"x": 5, "y": 17}
    for key, title in (("a", "Actions"), ("e", "Full evasion"), ("s", "red1"), ("g", "GM")):
        await gm.press(key)
        assert title in gm.models["form"]["title"]
    await gm.choose("Add figures")
    await gm.choose("x-wing")
    assert gm.models["form"]["title"] == "For which side?"
    game.do("dice" + " 2" * 12)  # a hit, which does little
    await gm.press("f", "enter")
    while game.state.round == 1:
        await gm.go_on()
    assert words_sent(gm)[:4] == ["declare", "move", "fire", "next"]
    assert gm.warnings == []


@in_loop
async def test_a_round_of_trafalgar():
    game = Game(shipped("frigate-duel"))
    game.do("bots none")
    seats = {side: Remote(game, side) for side in game.state.sides}
    before = {ship.id: ship.at for ship in game.state.fleet}
    while game.state.turn == 1:
        remote = seats[game.state.acting or "british"]
        remote.refresh()
        if game.state.phase == "crew":
            await remote.press("a")
            assert remote.models["form"]["items"]
        if "m" in remote.keys and remote.keys["m"]["shown"]:
            await remote.press("m", "tab", "enter")
        else:
            await remote.go_on()
    assert all(words_sent(each).count("move") == 1 for each in seats.values())
    shown = {ship["id"]: (ship["at"]["x"], ship["at"]["y"]) for ship in remote.models["map"]["figures"]}
    assert shown == {ship.id: ship.at for ship in game.state.fleet} != before


@in_loop
async def test_a_round_of_monopoly():
    players = '[{ id = "luke", side = "rebels", hand = [] }, { id = "vader", side = "empire", hand = [] }]'
    game = Game(f'game = "monopoly"\ntitle = "Test"\nplayers = {players}')
    seats = {id: Remote(game, id) for id in game.state.order}

    async def press(*keys):
        (remote := seats[game.state.decider]).refresh()
        await remote.press(*keys)
        return remote

    first, second = game.state.order
    planets = [number for number in range(3, 8) if game.state.box.spaces[number].planet][:2]
    game.do(f"dice 1 {planets[0] - 1} 1 {planets[1] - 1}")
    await press("space", "enter")
    await press("space", "a")
    bidder = game.state.decider
    await press("+", "enter")
    remote = await press("n")
    assert [game.state.owners[each] for each in planets] == [first, bidder]
    assert all(remote.models["board"]["spaces"][each]["owner"] for each in planets)
    assert words_sent(seats[second])[:2] == ["roll", "auction"]


def test_a_hidden_figure_is_in_none_of_a_players_models():
    game = duel(name="Lurker", hidden=True)
    assert "Lurker" in str(Remote(game, "gm").models)
    assert "Lurker" not in str(models := Remote(game, "red1").models)
    assert "tie1" not in str(models)


@pytest.mark.parametrize(
    "intent", [do("refresh"), do("__init__"), do("nothing"), do("step"), do("toggle_option", "a", "b")]
)
@in_loop
async def test_an_intent_reaches_only_an_action_that_can_be_taken_now(intent):
    with pytest.raises(UnknownAction):
        await Remote(duel(), "gm").presenter.handle(intent)


@pytest.mark.parametrize("data", [None, [], {"action": 1, "arguments": []}, {"action": "step", "arguments": [[1]]}])
def test_json_that_is_no_intent_is_refused(data):
    with pytest.raises(ValueError, match="an intent needs"):
        intent_from_json(data)


def test_a_model_that_holds_a_function_is_refused():
    with pytest.raises(TypeError, match="cannot hold"):
        to_json(Key("x", "Do it", print))
