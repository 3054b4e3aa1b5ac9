"""The compendium's search, the shop and the inventory, by keys."""

from tests.games.d6.commands.test_items import items, market
from tests.present.remote import Remote
from tests.screen import console, in_loop


@in_loop
async def test_an_entry_is_found_by_a_property_read_and_bought():
    game = market()
    async with console(game) as screen:
        await screen.press("B")
        await screen.type("weapon stun cost<250")
        await screen.until("Stun pistol")
        assert "Riot gun" not in screen.text
        await screen.press("enter")
        await screen.until("Availability")
        await screen.press("enter")
        await screen.until("has 1,800")
    assert "stun-pistol" in items(game, "ann")


@in_loop
async def test_the_shop_stays_open_and_counts_the_credits_down():
    game = market()
    async with console(game, size=(80, 24)) as screen:
        await screen.press("i")
        await screen.type("shop")
        await screen.press("enter")
        await screen.type("medpac")
        await screen.press("enter")
        await screen.until("has 1,900 credits")
        await screen.press("enter")
        await screen.until("has 2")


@in_loop
async def test_a_player_hands_over_drops_and_picks_up_through_the_presenter_alone():
    game = market()
    remote = Remote(game, "bob")
    await remote.press("i")
    for label in ("medpac", "Give to ann", "comlink", "Drop it", "Take from the heap", "Everything"):
        await remote.choose(label)
    assert "medpac" in items(game, "ann")
    assert "comlink" in items(game, "bob")
    assert not game.state.containers
