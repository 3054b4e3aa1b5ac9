"""The Spanish catalogue is whole, and each reader has a language of their own."""

import contextvars

import pytest

from sw_console.cli import main
from sw_console.engine.user_settings import Active
from sw_console.i18n import translate
from sw_console.i18n.catalogue import PLUGIN_DOMAIN, read_catalogue
from sw_console.i18n.language import use_language
from sw_console.i18n.po_files import entries
from sw_console.i18n.translate import _, ngettext, pgettext
from sw_console.table.event_text import event_text as worded
from tests.support import Game, shipped
from tools import messages


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    use_language("en")


def test_no_phrase_is_missing_stale_or_has_other_placeholders():
    assert list(messages.faults()) == [], "see: python -m tools.messages"


def test_a_changed_file_is_read_again(tmp_path):
    path = tmp_path / "own.po"
    for spanish in ("uno", "una", "una"):
        path.write_text(f'msgid "one"\nmsgstr "{spanish}"\n')
        assert [each.forms[0] for each in entries(path)] == [spanish]


def test_a_plugin_names_a_sense_of_its_own_by_its_package(tmp_path):
    folder = tmp_path / "sailing" / "locale" / "es"
    folder.mkdir(parents=True)
    (folder / "own.po").write_text('msgctxt "sailing"\nmsgid "light"\nmsgstr "ligera"\n')
    assert read_catalogue([folder])["light"][PLUGIN_DOMAIN][0] == "ligera"


@pytest.mark.parametrize(
    ("english", "spanish"),
    [("{who} hits", "{quien} acierta"), ("{a}[[ ({b})]]", "{a} ({b})"), ("{n:rounds}", "{n}"), ("%(x)s", "%s")],
)
def test_a_translation_with_other_placeholders_is_a_fault(english, spanish):
    assert messages.entry_fault(messages.Entry("", english, "", (spanish, spanish)))


def test_a_file_from_a_po_editor_reads_the_same(tmp_path):
    text = (
        '# note\nmsgid ""\n"Say \\"hi\\" "\n"twice"\nmsgstr ""\n"Di \\"hola\\"\\n"\n"dos veces"\n\n'
        'msgid "Blank"\nmsgstr ""\n\nmsgctxt "verb"\nmsgid "fire"\nmsgstr "disparar"\n\n'
        '#~ msgid "Old"\n#~ msgstr "Viejo"\n'
    )
    (tmp_path / "own.po").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    found = read_catalogue([tmp_path])
    assert list(found) == ['Say "hi" twice', "fire"]
    assert found['Say "hi" twice'][""][0] == 'Di "hola"\ndos veces'
    assert found["fire"]["verb"][0] == "disparar"


def test_a_word_takes_its_sense_from_its_context_and_then_from_its_game(monkeypatch):
    senses = {"": ("leve",) * 2, "sailing": ("ligera",) * 2, "map": ("luz",) * 2}
    monkeypatch.setattr(translate, "catalogue", lambda language: {"light": senses})
    use_language("es")
    assert (_("light"), pgettext("map", "light"), pgettext("other", "light")) == ("leve", "luz", "leve")
    assert translate.Domain("sailing").gettext("light") == "ligera"


def test_each_task_has_its_own_language():
    def count(language):
        use_language(language)
        return [ngettext("{count} day", "{count} days", each) for each in (0, 1, 2)]

    assert contextvars.copy_context().run(count, "es") == ["{count} días", "{count} día", "{count} días"]
    assert _("Help") == "Help"


@pytest.mark.parametrize("name", ["dogfight", "docking-bay", "frigate-duel", "monopoly-duel"])
def test_a_log_reads_in_either_language_whichever_it_was_played_in(name):
    logs = []
    for played in ("en", "es"):
        use_language(played)
        game = Game(shipped(name))
        game.do("say hola", "bots none", "auto 80", "undo")
        logs.append(game.events)
    assert logs[0] == logs[1]
    spanish = [worded(game.table.game, event) for event in game.events]
    use_language("en")
    english = [worded(game.table.game, event) for event in game.events]
    assert len(english) > 40
    assert [line for line, other in zip(spanish, english, strict=True) if line == other] == []


def test_the_programs_own_help_and_errors_are_in_spanish(capsys):
    for arguments in (["--lang", "es", "play", "--help"], ["--lang", "es", "play"]):
        with pytest.raises(SystemExit):
            main(arguments)
    out, error = capsys.readouterr()
    assert out.startswith("uso: sw-console play")
    assert "muestra esta ayuda" in out
    assert "faltan estos argumentos" in error


@pytest.mark.parametrize(("on_screen", "name"), [(True, "Rojo Uno"), (False, "Red One")])
def test_shipped_figures_have_spanish_names_on_a_screen_but_not_for_a_script(monkeypatch, on_screen, name):
    monkeypatch.setattr(Active, "on_screen", on_screen)
    use_language("es")
    assert Game(shipped("dogfight")).status("red1")["name"] == name
    assert Game(shipped("dogfight").read_text()).status("red1")["name"] == "Red One"
