"""The galaxy on a player's phone."""

from tests.games.d6.galaxy.crew import freighter
from tests.web.pages import tap
from tests.web.serving import served


def test_a_player_finds_a_system_on_the_map_and_reads_the_ledger(pages, tmp_path):
    game = freighter()
    game.do("debt 25000 Jabba", "dice =13", "travel mule bespin", "time 6w stop=no", "restock mule")
    with served(game, tmp_path) as table:
        page = pages.open(table.link("ria"))
        tap(page, "Galaxy")
        tap(page, "Map and atlas", "#form")
        page.wait_for_selector("#form .picture .line")
        page.locator("#form input[type=search]").fill("endor")
        page.locator("#form .picture", has_text="X").wait_for()
        assert "@" in page.locator("#form .picture").inner_text()
        page.keyboard.press("Escape")
        page.keyboard.press("Escape")
        page.wait_for_selector("#form", state="hidden")
        tap(page, "Galaxy")
        tap(page, "Ledgers and debts", "#form")
        page.locator("#form", has_text="Overdue: 1,529").wait_for()
        tap(page, "purse", "#form")
        page.locator("#form", has_text="consumables, Mule").wait_for()
