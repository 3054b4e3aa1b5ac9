from sw_console.cli.launcher import scenarios
from sw_console.core.launch import Start
from sw_console.ui.launcher import Launcher
from tests.screen import Screen, in_loop
from tests.support import figure, scenario_text

OWN = scenario_text(figure("red1", "x-wing", "rebels", (1, 1)), figure("tie", "tie-fighter", "empire", (9, 9)))


@in_loop
async def test_any_scenario_gets_its_bots_and_options_by_mouse(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text(OWN)
    (tmp_path / "broken.toml").write_text(OWN.replace("x-wing", "z-wing").replace("Test", "Broken"))
    (tmp_path / "other.toml").write_text("[tool]\n")
    app = Launcher([], scenarios(), "", repr)
    async with app.run_test(size=(120, 40)) as pilot:
        screen = Screen(app, pilot)
        await screen.click("Broken")
        assert 'Did you mean "' in screen.text
        await screen.click("esc Back")
        await screen.click("mine.toml")
        await screen.click("Rebels  ")
        await screen.click("wild_one: count")
        await screen.press("home", "enter")
    assert app.return_value == Start(tmp_path / "mine.toml", bots="rebels", options=app.return_value.options)
    assert app.return_value.options["wild_one"] == "drop"
