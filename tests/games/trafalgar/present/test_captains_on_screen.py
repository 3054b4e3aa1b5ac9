"""Captains at their own screens, and a whole fleet by keys."""

import asyncio

from tests.games.trafalgar.test_captains import fired, squadron
from tests.net.hosting import Client, served
from tests.present.remote import Remote
from tests.screen import in_loop
from tests.support import Game, shipped
from tests.tui.remote.test_screen import gms, guests, shows


@in_loop
async def test_two_joined_captains_play_three_turns_at_the_same_time(tmp_path):
    game, entries = squadron(bots=["allies"]), []
    game.do("attach ajax ajax", "attach orion ajax", "division ajax ajax")
    own, last = {"mars": {"mars"}, "ajax": {"ajax", "orion"}}, [game.state]

    def note(entry):
        entries.append((entry, last[0], game.state))
        last[0] = game.state

    game.table.listeners.append(note)

    def part(state):
        return state.turn, state.phase, state.part

    async def get_ready(screen):
        await screen.press("n")
        if screen.app.menus:
            await screen.press("enter")

    with served(game, tmp_path):
        async with guests(tmp_path, "mars") as mars, guests(tmp_path, "ajax") as ajax:
            both = (mars, ajax)
            while game.state.turn <= 3:
                for screen in both:
                    await shows(screen, lambda screen=screen: part(screen.app.context.view) == part(game.state))
                before = part(game.state)
                if game.state.phase == "initiative":
                    await mars.press("n")
                else:
                    key = {"fire": "F", "move": "M"}.get(game.state.phase, "tab")
                    await asyncio.gather(*(screen.press(key) for screen in both))
                    await asyncio.gather(*map(get_ready, both))
                await shows(mars, lambda before=before: part(game.state) != before and not mars.app.replies.is_waiting)
                await shows(ajax, lambda: not ajax.app.replies.is_waiting)

    acted, ended = set(), 0
    for entry, before, after in (each for each in entries if each[0].seat in own and each[1].order):
        if entry.command != "next":
            changed = {each.id for each in after.fleet if each != before.ships[each.id]}
            assert changed <= own[entry.seat], entry.command
            acted |= changed
        elif part(before) != part(after):
            assert set(before.ready) == set(own) - {entry.seat}
            ended += 1
    assert (acted, ended) == ({"mars", "ajax", "orion"}, 9)


@in_loop
async def test_a_captain_sees_who_is_awaited_and_keeps_a_helm_while_the_other_moves(tmp_path):
    game = squadron().until("move")
    with served(game, tmp_path):
        async with guests(tmp_path, "mars") as mars, guests(tmp_path, "orion") as orion:
            await shows(mars, "waiting for mars, orion")
            await mars.press("m")
            aimed = mars.app.desk.presenter.aiming.line()
            await orion.press("M", "n")
            await shows(orion, "Waiting for mars.")
            assert "your turn" not in orion.text
            await shows(mars, lambda: mars.app.context.view.ready == ("orion",))
            assert mars.app.desk.presenter.aiming.line() == aimed


@in_loop
async def test_fault_24_a_stale_not_fired_closes_and_its_enter_does_nothing(tmp_path):
    game = squadron(bots=["allies"])
    game.do("initiative british")
    with served(game, tmp_path) as server:
        async with guests(tmp_path, "mars") as mars:
            await mars.press("n")
            assert "Not fired" in mars.text
            await server.host.seat("gm").send("fire ajax")
            await shows(mars, lambda: mars.app.context.view.ships["ajax"].batteries["starboard"].fired)
            assert "Not fired" in mars.text  # it still holds
            await server.host.seat("gm").send("next")
            await shows(mars, lambda: mars.app.context.view.phase == "move")
            assert not mars.app.menus
            await mars.press("enter")
            assert (game.state.phase, game.state.acting) == ("move", "british")


@in_loop
async def test_a_turn_of_the_73_ships_is_eleven_keys_with_a_course_for_each_division():
    game = Game(shipped("trafalgar"))
    screen = Remote(game, "british")
    await screen.press("d")
    await screen.choose("Keep the line")
    await screen.press("n")
    keys = ["n", *["m", "enter"] * 4, "n"]
    await screen.press(*keys)
    assert all(each.moved for each in game.state.fleet if each.side == "british")
    await screen.press("n")
    assert (len(keys) + 1, game.state.turn, game.state.phase, screen.models["form"]) == (11, 2, "fire", None)


@in_loop
async def test_the_host_hands_out_ships_and_goes_on_without_a_captain_by_keys(tmp_path):
    game = squadron(bots=["allies"])
    game.do("initiative british")
    with served(game, tmp_path) as server, Client(tmp_path, "mars") as mars:
        mars.do("status")
        async with gms(server) as host:
            await shows(host, "Go on without them")
            await host.press("d", "enter", "escape")
            assert game.table.campaign.seating.given == {"mars": "bot", "ajax": "bot", "orion": "bot"}
            await host.press("N")
            assert "Not ready: mars." in host.text
            await host.press("enter")
            await shows(host, lambda: game.state.phase == "move")
            assert fired(game)[:2] == ["ajax", "orion"]
