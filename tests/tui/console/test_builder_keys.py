"""The builder by keys, in the console."""

from tests.screen import console, in_loop
from tests.support import battle, figure


@in_loop
async def test_a_character_from_an_archetype_takes_under_40_keys_apart_from_its_name():
    game = battle(figure("mara", "human", "rebels"), map=None)
    before_name = ["M", "enter", *"smu", "enter"]
    skills = [key for start in ("bla", "dod", "spa", "con") for key in (*start, "enter", "enter")]
    after_name = ["enter", "enter", *skills, "enter", "enter"]
    assert len(before_name + after_name) == 30
    async with console(game, size=(80, 24)) as screen:
        await screen.press(*before_name, *"Dax", *after_name[:7])
        assert "left: 5D for skills" in screen.text
        await screen.press(*after_name[7:])
        await screen.until("ready to play")
    skills = {name: str(dice) for name, dice in game.state.figures["dax"].sheet.skills.items()}
    assert skills == {"blaster": "5D+1", "dodge": "5D+1", "space transports": "5D+2", "con": "4D"}
