"""Rolling on a skill's tables, and the combat options, by keys and menus alone."""

from sw_console.games.d6.present.rolling import RollDraft
from sw_console.games.d6.rules.skills.tables import all_tables
from tests.games.d6.combat import cantina, duel, told
from tests.present.remote import Remote
from tests.screen import console, in_loop


def labels(remote):
    return [each["label"] for each in remote.models["form"]["items"]]


async def choose(remote, *choices):
    for label in choices:
        await remote.choose(label)


@in_loop
async def test_p53_a_player_chooses_a_task_and_circumstances_in_words():
    remote = Remote(cantina(), "a")
    await remote.press("r")
    await choose(remote, "persuasion", "gullible", "half a lie", "sincerely", "2 times")
    assert "3D against 3 (somebody gullible 8, sincerely meant -5)" in remote.models["form"]["intro"]
    assert not [each for each in labels(remote) if "secret" in each or "[x] half" in each]
    await remote.choose("Roll it")
    assert "roll-meaning" in told(remote.game)


@in_loop
async def test_p84_the_GM_has_one_figure_con_the_party_in_secret():
    remote = Remote(cantina(), "gm")
    remote.presenter.compose_roll("oolu", "con")
    await choose(remote, "Against somebody", "whole party", "In secret", "Roll it")
    assert remote.sent == ["secret oolu con vs party use=deceiving-somebody"]


def test_every_row_of_every_table_makes_a_line_that_is_understood():
    remote = Remote(cantina(), "gm")
    for table in (each for each in all_tables() if each.skills):
        draft = RollDraft("a", table.skills[-1], table.name, "easy")
        drafts = [draft._replace(against=f"task={each.typed}") for each in table.tasks]
        for each in (draft, *drafts, *(draft._replace(given=each.name) for each in table.modifiers)):
            assert not remote.presenter.preview(each.line).problem, each.line


@in_loop
async def test_p99_a_knockout_and_a_crouch_are_in_the_menus():
    remote = Remote(duel(1), "a")
    await remote.press("a")
    await remote.choose("Crouch")
    await remote.press("a")
    await remote.choose("Strike: fists")
    await remote.press("x")
    await remote.choose("knock out")
    await remote.presenter.enter()
    assert remote.sent == ["stance a crouching", "strike a b fists effect=knockout"]


@in_loop
async def test_p66_a_lock_is_opened_by_keys_on_the_screen():
    game = cantina()
    async with console(game, size=(80, 24), seat="a") as screen:
        await screen.press("r", *"secu", "enter", *"vault", "enter")
        assert "against 18 (a bank vault)" in screen.text
        await screen.press("enter")
        await screen.until("The lock or the alarm")
