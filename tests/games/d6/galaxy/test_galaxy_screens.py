"""The galaxy by keys, through the presenter, as a browser has it."""

import asyncio
from functools import wraps

from sw_console.present.intents import do
from tests.games.d6.galaxy.crew import freighter, galaxy, hours
from tests.present.remote import Remote


def in_a_loop(test):
    return wraps(test)(lambda: asyncio.run(test()))


def labels(remote):
    return [item["label"] for item in remote.models["form"]["items"]]


async def enter(remote):
    await remote.take(next(item["action"] for item in remote.models["form"]["items"] if item.get("action")))


async def answer(remote, text):
    intent = remote._form().on_text
    await remote.presenter.handle(do(intent.action, *intent.arguments, text))


@in_a_loop
async def test_an_ordinary_trip_takes_four_keys_and_the_name():
    game = freighter()
    game.do("dice =13")
    remote = Remote(game, "gm")
    await remote.press("j")
    await enter(remote)
    await remote.presenter.handle(do("search_atlas", "corel"))
    await remote.choose("Corellia (")
    await enter(remote)
    assert galaxy(game).place.key == "corellia" and hours(game) == 8


@in_a_loop
async def test_a_charge_is_shown_and_can_be_changed_or_waived():
    game = freighter()
    game.do("time 2d")
    remote = Remote(game, "gm")
    await remote.press("j")
    await remote.choose("The ship")
    await remote.choose("Restock")
    assert "192 credits" in remote.models["form"]["intro"]
    await remote.choose("Another sum")
    await answer(remote, "40")
    await remote.choose("Go ahead")
    await remote.choose("Pay the docking fees")
    await remote.choose("For nothing")
    assert galaxy(game).purse == 20000 - 40


@in_a_loop
async def test_every_page_opens_for_every_seat_and_shows_no_secret():
    game = freighter()
    game.do("remind secret=yes 3d Hunter", "planet Hunter secret=yes", "debt 900 Bank", "job", "load mule ore 1")
    for seat in ("gm", "ria", "rebels", "table"):
        remote = Remote(game, seat)
        await remote.press("j")
        for page in ("home", "calendar", "ship", "upgrades", "parts", "books", "market", "jobs", "money"):
            await remote.presenter.handle(do("open_galaxy_page", page))
            assert labels(remote) and (seat == "gm" or "Hunter" not in repr(remote.models["form"]))
        await remote.presenter.handle(do("open_atlas"))
        await remote.presenter.handle(do("search_atlas", "hunter"))
        assert any(label.startswith("Hunter (") for label in labels(remote)) == (seat == "gm")


@in_a_loop
async def test_a_loan_is_asked_for_a_question_at_a_time():
    game = freighter(purse=0)
    remote = Remote(game, "gm")
    await remote.press("j")
    await remote.choose("Ledgers and debts")
    await remote.choose("Borrow")
    await answer(remote, "20,000")
    await answer(remote, "Ploovo Two-For-One")
    await remote.choose("Percent a month")
    await answer(remote, "5")
    await remote.choose("Go ahead")
    debt = galaxy(game).debts["1"]
    assert (galaxy(game).purse, debt.creditor, debt.balance, debt.rate) == (20000, "Ploovo Two-For-One", 20000, 5)


@in_a_loop
async def test_p60_a_modification_shows_its_gain_its_cost_and_its_odds():
    remote = Remote(freighter(), "gm")
    await remote.press("j")
    await remote.presenter.handle(do("open_galaxy_page", "upgrades"))
    by_crew = next(item for item in remote.models["form"]["items"] if item["label"] == "hyperdrive ×1")
    assert by_crew["detail"].startswith("25,000 credits · ") and by_crew["detail"].endswith("%")
