"""Lets recaps and `show` draw a game that has only widgets of its own, which `export` may not import."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sw_console.present.presenter import Frontend, Presenter


def adapt_widgets(frontend: "Frontend") -> "Presenter | None":
    """Return a presenter of a game's own widgets. Textual is loaded only for such a game."""
    from sw_console.tui.desks import widget_presenter

    return widget_presenter.adapt_widgets(frontend)
