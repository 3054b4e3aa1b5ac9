"""Spanish as a reader expects it: contractions, the articles of sides, and each game's own sense of a word."""

import contextvars

import pytest

from sw_console.i18n.language import use_language
from sw_console.i18n.translate import _, fill_in, side_title
from sw_console.table.commands.basic import completions
from sw_console.tui.console.prompt import COMMAND
from tests.net.hosting import program
from tests.screen import console, in_loop
from tests.support import Game, shipped


@pytest.fixture(autouse=True)
def spanish():
    use_language("es")
    yield
    use_language("en")


@pytest.mark.parametrize(
    ("template", "value", "expected"),
    [
        ("Esperando a {x}", "el DJ", "Esperando al DJ"),
        ("A {x} le toca", "Imperio", "Al Imperio le toca"),
        ("Turno de {x}", "Imperio", "Turno del Imperio"),
        ("Turno de {x}", "Rebeldes", "Turno de los Rebeldes"),
        ("Victoria para {x}", "Imperio", "Victoria para el Imperio"),
        ("llevar a {x}", "Kessa, Rebeldes", "llevar a Kessa, los Rebeldes"),
        ("Turno de {x}", "Clan Vizsla", "Turno de Clan Vizsla"),
        ("Dispara a {x}", "El Cid", "Dispara a El Cid"),
        ("Dispara a {x}", "{0} de el {y}", "Dispara a {0} de el {y}"),
        ("{x}: victoria", "Imperio", "Imperio: victoria"),
        ("Llega {x}", "el DJ", "Llega el DJ"),
    ],
)
def test_a_value_after_a_preposition_gets_its_article_and_contracts(template, value, expected):
    assert fill_in(template, {"x": value}) == expected


def test_every_translated_phrase_minds_the_grammar_and_no_english_one_does():
    def waiting():
        return _("Waiting for {name}").format(name=_("the GM")), _("won by {side}").format(side=side_title("empire"))

    def in_english():
        use_language("en")
        return fill_in("a {x}", {"x": "el DJ"})

    assert waiting() == ("Esperando al DJ", "victoria del Imperio")
    assert contextvars.copy_context().run(in_english) == "a el DJ"


def test_the_goals_and_the_log_of_d6_name_sides_with_their_articles():
    game = Game(shipped("docking-bay"))
    assert "llevar a los Rebeldes" in " ".join(game.table.game.goals(game.state))
    game.do("iniciativa")
    assert "Iniciativa de los Rebeldes" in game.text and "Iniciativa del Imperio" in game.text


def test_sides_are_offered_and_accepted_in_spanish_and_in_english():
    game = Game(shipped("frigate-duel"))
    assert completions("iniciativa ", game.table.context("gm")) == ["británicos", "franceses"]
    assert "británicos, franceses" in game.refused("iniciativa zzz", "unknown")
    game.do("bots ninguno", "iniciativa britanicos", "deshacer", "iniciativa british")


def test_a_key_with_a_dot_is_read_in_spanish():
    game = Game(shipped("docking-bay"))
    game.do("fijar ilyra habilidades.esquivar 7D", "fijar ilyra atributos.fortaleza 4D+1")
    sheet = game.state.figures["ilyra"].sheet
    assert (str(sheet.skills["dodge"]), str(sheet.attributes["strength"])) == ("7D", "4D+1")


def test_trafalgars_editor_and_refusals_use_its_own_senses():
    game = Game(shipped("frigate-duel"))
    choices = game.table.game.drafting().piece_settings(game.view("gm"), "phoenix")
    details = {each.detail for each in choices}
    assert {"bala rasa", "media"} <= details and not {"ronda", "la mitad"} & details
    assert "casilla, rumbo" in game.refused("fijar phoenix zzz 1", "unknown")


def test_monopoly_names_commands_and_explains_its_box_in_spanish():
    game = Game(shipped("monopoly-duel"))
    assert "«comprar»" in game.refused("comprar")
    game.do("box")
    assert game.text.startswith("# Lo que trae la caja") and 'game = "monopoly"' in game.text


def test_words_for_a_person_have_the_shipped_figures_spanish_names_and_json_has_not():
    assert "Sgto. Alfa" in program("run", "docking-bay", "--lang", "es", input="iniciativa\n")[1]
    assert "Alpha Sergeant" in program("run", "docking-bay", "--lang", "es", "--json", input="iniciativa\n")[1]


@pytest.mark.parametrize(
    ("begun", "shown"),
    [
        ("set ilyra skills.dodge 5D", "fijar ilyra habilidades.esquivar 5D"),
        ("whisper rebels ", "susurrar rebeldes "),
        ("note the party moves", "nota the party moves"),
    ],
)
@in_loop
async def test_a_line_that_a_menu_begins_is_in_spanish_but_for_its_free_text(begun, shown):
    async with console(Game(shipped("docking-bay"))) as screen:
        await screen.app.perform(lambda: screen.app.prompt.open(COMMAND, begun))
        assert screen.app.prompt.text == shown
