"""What a game puts on the screen, and what the screen does for it."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from sw_console.core.command import Command, Context, Objection, Plan, Query
from sw_console.core.errors import Refusal
from sw_console.core.event import Event
from sw_console.core.general import Force, PlanOf, read_line, work_out
from sw_console.core.grammar import Unfinished
from sw_console.core.grid import Square
from sw_console.core.settings import meaning
from sw_console.core.words import N_, _
from sw_console.ui.canvas import Canvas
from sw_console.ui.menu import Item, Menu
from sw_console.ui.text import Action


class Key(NamedTuple):
    keys: str
    """With spaces between. The first is the one that is shown."""
    label: str
    action: Action
    shown: bool = True
    """In the footer. Every key is in the help."""

    def takes(self, key: str) -> bool:
        key = meaning(key)
        return ("space" if key == " " else key) in self.keys.split()


class Preview(NamedTuple):
    """A line worked out on a view, without sending it."""

    line: str
    plan: Plan | None = None
    lines: Sequence[str] = ()
    objections: Sequence[Objection] = ()
    unfinished: bool = False
    command: Command[Any] | None = None

    @property
    def problem(self) -> str:
        return self.objections[0].message if self.objections else ""


def preview(line: str, context: Context) -> Preview:
    try:
        verb = read_line(line, context)
        if instead := getattr(verb, "instead", None):  # the GM's version of a held command
            return preview(instead, context)._replace(line=line)
        inner = verb.command if isinstance(verb, Force | PlanOf) else verb
        if isinstance(inner, Query):
            return Preview(line, lines=inner.report(context).lines)
        if not isinstance(inner, Command):
            return Preview(line, lines=[_(inner.summary)])
        plan, objections = work_out(inner, context)
    except Refusal as refusal:
        return Preview(line, objections=[Objection(refusal.message)], unfinished=isinstance(refusal, Unfinished))
    standing = [] if isinstance(verb, Force) else [each for each in objections if verb is inner or not each.timing]
    return Preview(line, plan, plan.explain() or [_(inner.summary)], standing, command=inner)


class Shell(Protocol):
    """The console, as a desk sees it."""

    @property
    def context(self) -> Context:
        """The view that is on the screen."""

    async def send(self, *lines: str) -> bool:
        """Commands that undo as one. False, with the reason on the screen, if one is refused."""

    def notify_user(self, text: str, style: str = "warn") -> None: ...

    def open_line(self, text: str = "") -> None:
        """The command line, with this already typed."""

    def open_menu(self, menu: Menu) -> None: ...

    async def show_as(self, player: str | None) -> None:
        """At a shared keyboard, show one player's secrets and take their commands. None hides them again."""

    @property
    def is_host(self) -> bool:
        """Its commands go as the GM's, whichever view it shows."""

    @property
    def keyboard(self) -> Sequence[str]:
        """The `players` whose secrets this screen may ask for, if it is shared by several."""

    def claimed_click(self, at: Square) -> Action | None:
        """What a click on the map does, while something other than the desk has the keyboard."""

    def show_side_pane(self, pane: Canvas) -> None:
        """Where the side panes are tabs, bring this one forward."""


class Desk:
    """A game's panes and keys. It builds commands, and holds no rule."""

    main: Canvas
    side: Sequence[tuple[str, Canvas]]
    """Each with its title as a tab. The last is the one shown at first."""

    main_title = N_("Map")

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def warm_up(self) -> None:
        """The first screen is drawn: a good time to import what the first key will need."""

    def update(self, view: Any) -> None:
        """The position has changed, or the seat that it is seen from."""

    async def acted(self) -> None:
        """A command from this screen has been carried out, whether it came from a key or from the command line."""

    def live_keys(self) -> Sequence[Key]:
        """Those that work now. They come before the console's own."""
        return ()

    @property
    def busy(self) -> bool:
        """It is in the middle of building a command, so the footer shows its keys alone."""
        return False

    def looking_keys(self) -> Sequence[Key]:
        """Those that only look around, for when the game's own are not wanted, as in a replay."""
        return ()

    def show_preview(self, preview: Preview | None) -> None:
        """Of what is on the command line."""

    def hint(self) -> str:
        """For a newcomer, in a scenario that asks for hints."""
        return ""

    def headline(self) -> str:
        """In place of the phase's title."""
        return ""

    def tone(self, event: Event) -> str:
        """The style of an event in the log."""
        return ""

    def guide(self) -> Sequence[Item]:
        """Its part of the help."""
        return ()
