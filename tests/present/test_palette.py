"""The recap's colours are the terminal's."""

import pytest

from sw_console.present.palette import appearance
from sw_console.tui.widgets.palette import style


@pytest.mark.parametrize("theme", ["dark", "bright", "contrast"])
@pytest.mark.parametrize("names", ["", "wall", "side3 plain", "side1 chosen", "band-sky bold", "side4 faded raised"])
def test_a_style_looks_as_rich_draws_it(names, theme):
    drawn = style(names, True, theme)
    colours = [each.get_truecolor().hex for each in (drawn.color, drawn.bgcolor)]
    effects = {each for each in ("bold", "italic", "underline", "dim") if getattr(drawn, each)}
    assert appearance(names, theme) == (*(reversed(colours) if drawn.reverse else colours), effects)
