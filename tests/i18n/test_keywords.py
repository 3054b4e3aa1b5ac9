"""Spanish command words and argument words, beside the English ones."""

import random
import re
import subprocess
import sys
import unicodedata
from collections import Counter

import pytest

from sw_console.engine.errors import Refusal
from sw_console.engine.parsing import grammar
from sw_console.engine.parsing.echo import echo
from sw_console.engine.plugins import all_games
from sw_console.i18n.catalogue import catalogue
from sw_console.i18n.keywords import command_words, key_of, localise_keyword, match_keyword
from sw_console.i18n.language import use_language
from sw_console.table.commands.basic import commands_of, completions, read_line
from tests.support import ROOT, Game, battle, figure, shipped

GAMES = {game.name: game for game in all_games()[0]}
SCENES = ("dogfight", "docking-bay", "frigate-duel", "monopoly")


@pytest.fixture
def spanish():
    use_language("es")
    yield
    use_language("en")


@pytest.fixture(scope="module")
def context():
    game = battle(
        figure("red1", "x-wing", "rebels", (10, 30), speed="cruise"),
        figure("águila", "tie-fighter", "empire", (10, 25), "S"),
    )
    game.do("initiative rebels")
    return game.table.context("gm")


@pytest.mark.parametrize(
    ("typed", "english"),
    [
        ("mover red1 crucero 2r6", "move red1 cruise 2r6"),
        ("MOVER red1 MAXIMA 20", "move red1 all-out 20"),
        ("mover red1 a 12,26 este", "move red1 to 12,26 E"),
        ("mover red1 alta hasta 8, 20 O", "move red1 high to 8,20 W"),
        ("evadir aguila lento", "evade águila cautious"),
        (
            "disparar red1 águila torpedos-de-protones localizado=pequeño",
            "fire red1 águila proton-torpedoes called=small",
        ),
        ("disparar red1 águila atravesar = sí", "fire red1 águila through=yes"),
        ("planear disparar red1 águila", "plan fire red1 águila"),
        ("forzar colocar red1 3, 4 Norte", "force place red1 3,4 north"),
        ("tirar red1 pilotar cazas muy difícil", "roll red1 starfighter-piloting very-difficult"),
        ("tirar 4D contra 3D", "roll 4D vs 3D"),
        ("probabilidad 4D + 2 15", "odds 4d+2 15"),
        ("opcion uno-salvaje descartar", "option wild_one drop"),
        ("iniciativa imperio", "initiative empire"),
        ("añadir Ala-X rebeldes 1,1", "add x-wing rebels 1,1"),
        ("bots ninguno", "bots none"),
        ("dados vaciar", "dice clear"),
        ("escanear red1 búsqueda trasero", "scan red1 search rear"),
        ("pantallas red1 frontal trasero", "shields red1 front rear"),
        ("fijar red1 velocidad alta", "set red1 speed high"),
        ("escena preparar dogfight --grupo", "scene prepare dogfight --party"),
        ("ayuda evasión", "help evade"),
        ("decir a todos: alto el fuego", "say a todos: alto el fuego"),
    ],
)
def test_a_spanish_line_is_the_same_command_in_any_language(context, typed, english):
    assert read_line(typed, context) == read_line(english, context)
    assert read_line(unicodedata.normalize("NFD", typed), context) == read_line(english, context)


def test_a_wrong_word_is_quoted_as_it_was_typed(context, spanish):
    with pytest.raises(Refusal, match="No hay nadie que se llame «hacia»"):
        read_line("disparar hacia red1", context)
    with pytest.raises(Refusal, match="¿Querías decir «crucero»"):
        read_line("mover red1 cruzero 4", context)
    with pytest.raises(Refusal, match="¿Querías decir «disparar»"):
        read_line("dispara red1", context)
    with pytest.raises(Refusal, match="Uso: evadir ID NIVEL"):
        read_line("evade red1", context)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("inic", ["iniciativa"]),
        ("mover red1 ma", ["máxima"]),
        ("move red1 cr", ["crucero"]),
        ("planear disp", ["disparar"]),
        ("ayuda desh", ["deshacer"]),
        ("opción uno-salvaje com", ["complicación"]),
        ("estado ag", ["águila"]),
    ],
)
def test_completion_is_in_the_readers_language(context, spanish, line, offered):
    assert completions(line, context) == offered


@pytest.mark.parametrize(
    ("english", "spanish_line"),
    [
        ("force move red1 cruise to 3,4 W", "forzar mover red1 crucero a 3,4 O"),
        ("fire red1 tie1 called=small", "disparar red1 tie1 localizado=pequeño"),
        ("modify red1 1D on=damage", "modificar red1 1D en=daño"),
        ("say move to the front", "decir move to the front"),
        ("nonsense here", "nonsense here"),
    ],
)
def test_a_line_is_echoed_in_the_readers_language(spanish, english, spanish_line):
    known = commands_of(GAMES["d6"])
    assert echo(english, known) == spanish_line
    use_language("en")
    assert echo(spanish_line, known) == english


@pytest.mark.parametrize("game", GAMES)
def test_no_word_is_two_commands(game):
    known = commands_of(GAMES[game]).values()
    counts = Counter(word for verb in known for word in {verb.word, *map(key_of, command_words(verb, "es"))})
    assert [word for word, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("game", GAMES)
def test_each_choice_and_key_is_known_again_by_its_spanish(game, spanish):
    lists = [GAMES[game].options, *(option.choices for option in GAMES[game].options.values())]
    for verb in commands_of(GAMES[game]).values():
        found = grammar.arguments(verb)
        lists += [[key for key, _kind in found if key], *(kind.words for _key, kind in found)]
    assert [
        (word, each)
        for each in lists
        for word in each
        if match_keyword(localise_keyword(word, game), each, game) != word
    ] == []


def test_a_translation_quotes_commands_in_spanish():
    foreign = {verb.word for game in GAMES.values() for verb in commands_of(game).values()}
    foreign -= {
        word for game in GAMES.values() for verb in commands_of(game).values() for word in command_words(verb, "es")
    }
    texts = [forms[0] for senses in catalogue("es").values() for forms in senses.values()]
    assert [text for text in texts if foreign & set(re.findall(r"«([a-z]+) ", text))] == []


def test_json_and_the_game_are_the_same_whichever_language_was_typed_or_read(spanish):
    ours, theirs = Game(shipped("dogfight")), Game(shipped("dogfight"))
    data = ours.do("iniciativa rebeldes", "declarar red1 2", "mover red1 crucero 6", "estado red1")
    use_language("en")
    assert theirs.do("initiative rebels", "declare red1 2", "move red1 cruise 6", "status red1") == data
    assert ours.state == theirs.state


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("name", SCENES)
def test_any_line_is_read_or_refused_and_can_be_completed_and_echoed(name, language, spanish):
    use_language(language)
    context, dice = Game(shipped(name)).table.context("gm"), random.Random(name)
    known = commands_of(context.game)
    junk = [
        "=",
        "a=",
        "=b",
        "3,",
        "-1",
        "4D",
        "+",
        "9" * 30,
        "ñ",
        "\u0301",
        "İ",
        "٣",
        ".",
        "a.b",
        "-",
        "{x}",
        "a",
        "sí",
    ]
    read = 0
    for _attempt in range(150):
        words = []
        for _word in range(dice.randint(1, 7)):
            offered = completions(" ".join([*words, ""]), context)
            words.append(dice.choice(offered if offered and dice.random() < 0.8 else junk))
            line = " ".join(words)
            assert echo(line, known)
            try:
                read += bool(read_line(line, context))
            except Refusal as refusal:
                assert refusal.message
    assert read > 50


@pytest.mark.parametrize("start", ["planear ", "forzar plan ", "mover red1 ", "tirar red1 ", "fijar red1 a."])
def test_the_longest_line_is_refused_without_a_crash(context, start):
    line = (start * 1000)[: grammar.LONGEST_LINE]
    assert isinstance(completions(line, context), list)
    assert echo(line, commands_of(context.game))
    try:
        read_line(line, context)
    except Refusal as refusal:
        assert len(refusal.message) < 600


def test_english_play_never_opens_the_catalogue():
    code = (
        "import sys, sw_console.cli\n"
        "status = sw_console.cli.main(['run', 'dogfight', '--seed', '1', '--json'])\n"
        "sys.exit(status or 'sw_console.i18n.po_files' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], input=b"auto 60\n", capture_output=True).returncode == 0


def test_the_commands_of_the_spanish_quick_start_are_accepted():
    (script,) = re.findall(r"```text\n(.*?)```", (ROOT / "docs/primera-campana.md").read_text("utf-8"), re.DOTALL)
    game = Game(shipped("dogfight"))
    game.do(*script.splitlines())
    assert game.status("red1")["at"] == [10, 10]
