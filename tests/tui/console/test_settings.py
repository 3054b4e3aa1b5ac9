"""The settings, from the console's menu."""

from functools import partial

import pytest
from rich.color import Color

from sw_console.engine.user_settings import THEMES, Active, Settings
from sw_console.i18n.language import use_language
from sw_console.present.palette import _STYLES
from sw_console.present.text import Span
from sw_console.store.settings import read_settings, save_settings, settings_file
from sw_console.tui.console.settings_feature import SettingsFeature
from sw_console.tui.widgets import palette
from sw_console.tui.widgets.status_bars import header
from tests.screen import console, in_loop
from tests.support import Game, shipped

OWN = [partial(SettingsFeature, save=save_settings)]


@pytest.fixture(autouse=True)
def back_to_defaults():
    yield
    Active.settings = Settings()
    use_language("en")


async def choose(screen, *labels):
    for label in labels:
        await screen.type(label)
        await screen.press("enter")


@in_loop
async def test_the_language_changes_at_once_with_the_old_log_and_is_saved():
    game = Game(shipped("dogfight"))
    game.do("initiative rebels", "declare red1 2")
    async with console(game, features=OWN) as screen:
        assert "Red One declares 2 actions" in screen.text
        await screen.press("o")
        await choose(screen, "theme", "lang")
        assert "Español" in screen.text
        await screen.press("escape")
        assert "Red One declara 2 acciones" in screen.text
        assert "Patrulla sobre Yavin · Ronda 1" in screen.lines[0]
        await screen.command("volar")
        assert "No existe la orden «volar»" in screen.text
    assert read_settings(settings_file()) == (Settings(language="es"), "")


@in_loop
async def test_a_guests_borders_change_but_no_file_is_written():
    async with console(Game(shipped("dogfight")), features=[SettingsFeature]) as screen:
        assert not screen.text.isascii()
        await screen.press("o")
        await choose(screen, "theme", "bord")
        assert screen.text.isascii()
    assert not settings_file().exists()


@in_loop
async def test_a_key_changes_places_with_another_but_typing_does_not():
    game = Game(shipped("dogfight"))
    game.do("initiative rebels", "declare red1 2")
    async with console(game, (140, 40), features=OWN) as screen:
        await screen.press("o")
        await choose(screen, "theme", "change", "undo")
        assert "Press the new key for: Undo" in screen.text
        await screen.press("b")
        assert "b Undo" in screen.lines[-1]
        assert "u Bot decides" in screen.lines[-1]
        await screen.press("b")
        assert "Undone: declare red1 2" in screen.text
        await screen.press(":", "b", "u")
        assert screen.app.prompt.text == "bu"
    assert read_settings(settings_file())[0].keys == {"b": "u", "u": "b"}


def brightness(colour: Color):
    parts = [((each / 255 + 0.055) / 1.055) ** 2.4 for each in colour.get_truecolor()]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05


@pytest.mark.parametrize("theme", THEMES[:3])
def test_every_style_of_text_stands_out_from_its_ground(theme):
    def contrast(name):
        style = palette.style(name, True, theme)
        low, high = sorted(map(brightness, (style.color, style.bgcolor)))
        return high / low

    assert [name for name in _STYLES if "frame" not in name and contrast(name) < 3] == []


@in_loop
async def test_a_line_that_a_key_begins_is_in_the_readers_words_and_still_works():
    use_language("es")
    game = Game(shipped("dogfight"))
    async with console(game) as screen:
        screen.app.open_line("set red1 speed high")
        await screen.app.prompt.finish_opening()
        assert screen.app.prompt.text == "fijar red1 velocidad alta"
        await screen.press("enter")
    assert game.status("red1")["speed"] == "high"


@pytest.mark.parametrize(
    ("width", "start"), [(60, " Trafalgar, 1805 · Turno 1"), (30, " Trafalgar · Turno 1"), (20, " Turno 1")]
)
def test_the_header_leaves_words_out_rather_than_cut_them(width, start):
    line = header("Trafalgar, 1805", "Turno 1", [Span("DJ")], width)
    assert "".join(span.text for span in line) == start.ljust(width - 3) + "DJ "
