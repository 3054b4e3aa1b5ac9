"""The settings file: a bad one gives a warning, and what is right in it still counts."""

import random
import re

import pytest

from sw_console.cli import main
from sw_console.engine.user_settings import Active, Settings
from sw_console.i18n.language import use_language
from sw_console.store.settings import read_settings, save_settings, settings_file
from tests.support import ROOT


@pytest.fixture(autouse=True)
def file():
    settings_file().parent.mkdir(parents=True)
    yield settings_file()
    Active.settings, Active.warning = Settings(), ""
    use_language("en")


def test_the_manuals_example_is_read(file):
    file.write_text(re.findall(r"```toml\n(.*?)```", (ROOT / "docs/settings.md").read_text("utf-8"), re.DOTALL)[0])
    assert read_settings(file) == (Settings("es", "bright", True, {"z": "u", "ctrl+y": "U", "f2": ":"}), "")


def test_it_may_be_saved_and_typed_in_other_ways(file):
    text = (
        'Language = " Español "\r\nTHEME = "Claro"\r\nascii = "Sí"\r\n[Keys]\r\n"Ctrl + Y" = "shift+u"\r\n" " = "PgUp"'
    )
    file.write_bytes(text.encode("utf-16"))
    assert read_settings(file) == (Settings("es", "bright", True, {"ctrl+y": "U", "space": "pageup"}), "")


def test_each_fault_is_named_and_the_rest_counts(file):
    file.write_text('langauge = "es"\ntheme = "drak"\nascii = true\n[keys]\nz = "u"\nescape = "x"\nq = "pagup"\n')
    settings, warning = read_settings(file)
    assert settings == Settings(ascii=True, keys={"z": "u"})
    wanted = [("line 1", '"language"'), ("line 2", '"dark"'), ("line 6", "another meaning"), ("line 7", '"pageup"')]
    assert all(
        place in line and cause in line for (place, cause), line in zip(wanted, warning.split("\n"), strict=True)
    )


def test_no_settings_file_can_stop_the_program(file, capsys):
    dice = random.Random(3)
    values = ["1", "[]", "{}", '""', '"+"', '"ctrl+"', "{ a = [1] }", '{ "" = "" }', "1979-05-27", '"\\u001b[2J"', "["]
    for _attempt in range(100):
        file.write_text("".join(f"{key} = {dice.choice(values)}\n" for key in dice.sample(Settings._fields, 2)))
        assert "\x1b" not in read_settings(file)[1]
    file.unlink()
    file.mkdir()
    assert main(["check", "dogfight"]) == 0
    assert "Some settings were passed over." in capsys.readouterr().err


def test_the_flag_wins_over_the_file_and_the_file_over_the_locale(file, capsys):
    file.write_text('language = "es"\n')
    main(["check", "dogfight"])
    main(["--lang", "en", "check", "dogfight"])
    assert capsys.readouterr().out == "dogfight: sin fallos\ndogfight: no faults\n"


def test_saving_keeps_a_faulty_file_and_follows_a_link(file, tmp_path):
    (real := tmp_path / "dotfiles.toml").write_text("theme = \n")
    file.symlink_to(real)
    save_settings(chosen := Settings("", "contrast", False, {"ñ": ":", "space": "n"}))
    assert read_settings(file) == (chosen, "")
    assert file.is_symlink()
    assert (tmp_path / "settings-1.old").read_text() == "theme = \n"
