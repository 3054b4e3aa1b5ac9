"""The Force by keys, from a player's seat."""

from sw_console.engine.grid import Square
from sw_console.present.forms import Item
from sw_console.tui.widgets.menu import Menu
from tests.games.d6.combat import condition, foe, ground, new_round
from tests.games.d6.force import question, scene
from tests.present.remote import Remote
from tests.screen import in_loop


def seated(**more):
    game = scene(map=ground({(12, 48): "="}), **{"powers": ["lightsaber-combat", "telekinesis"], "react": "ask"} | more)
    return game, Remote(game, "ana")


def page_text(remote):
    return " ".join("".join(span.text for span in line) for line in remote.presenter.aiming.page(200).lines)


@in_loop
async def test_a_player_brings_up_lightsaber_combat_deflects_is_wounded_and_throws_a_crate():
    game, remote = seated()
    game.do("dice =13 =8")
    await remote.press("F")
    first = remote.models["form"]["items"][0]
    assert first["label"] == "1 Lightsaber combat"
    assert first["detail"].startswith("control 4D/13, sense 3D+2/8: ")
    await remote.choose("Lightsaber combat")
    await remote.press("enter")
    assert remote.sent == ["declare ana 2", "power ana lightsaber-combat up=yes"]

    new_round(game, "empire")
    game.do("declare foe 2", "dice =18 =13 =14 =7 =8", "fire foe ana")
    game.do("answer deflect", seat="ana")
    assert "turns the bolt on foe, and hits" in game.text
    game.do("dice =20 =12 =7", "force fire foe ana")
    assert (condition(game, "ana"), game.status("ana")["up"]) == ("wounded", [])

    new_round(game)
    game.do("dice =15 =8 =14 =8 =6")
    remote.refresh()
    await remote.press("F")
    await remote.choose("Telekinesis")
    assert remote.presenter.cursor == Square(12, 48)
    await remote.press("enter", "tab")
    assert page_text(remote).startswith("Warning: this gives ana 1 Dark Side Point")
    await remote.press("enter")
    assert question(game).seat == "gm"
    game.do("answer 100-kg")
    assert (condition(game, "foe"), game.status("ana")["dark_side_points"]) == ("wounded", 1)


@in_loop
async def test_several_targets_are_marked_and_options_are_toggled():
    game = scene(foe("foe"), foe("b", (12, 44)), powers=["dim-anothers-senses"], dark_side_points=1)
    remote = Remote(game, "ana")
    await remote.press("F")
    await remote.choose("Dim")
    await remote.press("space", "k", "r", "w", "enter")
    assert remote.sent == ["power ana dim-anothers-senses foe,b dark=no slow=yes"]


@in_loop
async def test_calling_on_the_dark_side_warns_first():
    _game, remote = seated()
    await remote.press("F")
    await remote.choose("to harm")
    assert "Warning" in remote.models["form"]["intro"]
    assert not remote.sent


@in_loop
async def test_every_power_can_be_opened_and_aimed():
    game = scene()
    remote = Remote(game, "ana")
    for key in game.state.figures["ana"].sheet.powers:
        remote.presenter.force.start_power("ana", key)
        remote.presenter.move_cursor(0, -1)
        assert page_text(remote)
        assert remote.models["keys"]


@in_loop
async def test_powers_are_learnt_in_advancement_and_picked_in_the_builder():
    game, remote = seated(rounds=False, character_points=5)
    await remote.press("A")
    await remote.choose("Learn a power")
    await remote.choose("Concentration")
    assert "concentration" in game.status("ana")["powers"]
    game.do("create dax young-jedi")
    gm = Remote(game, "gm")
    gm.presenter.force.open_power_picks("dax")
    await gm.choose("Telekinesis")
    assert game.state.campaign.drafts["dax"].powers == ("telekinesis",)


@in_loop
async def test_one_key_finds_each_of_the_first_35_powers():
    remote = Remote(scene(), "ana")
    await remote.press("F")
    items = [Item(each["label"], each.get("detail", ""), print) for each in remote.models["form"]["items"]]
    for key, item in zip("123456789abcdefghijklmnopqrstuvwxyz", items, strict=False):
        menu = Menu("", lambda: items)
        menu.narrow(key)
        assert menu.chosen == item
