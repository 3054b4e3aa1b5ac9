"""What the GM has arranged for the seats, as stored with the campaign."""

from attrs import evolve, field, frozen

from sw_console.engine.event import GM
from sw_console.i18n.translate import N_

ALL = "all"
"""In place of a seat, every one that has no setting of its own or of its side's."""

PHRASES: dict[str, str] = {
    "whispered": N_("{name} whispers to {to}: {text}"),
    "pinged": N_("{name} points at {x},{y}."),
    "seat-hold": N_("{name}: each command waits for the GM."),
    "seat-free": N_("{name}: commands take effect at once."),
    "seat-dice": N_("{name} may enter real dice."),
    "seat-no-dice": N_("{name} may not enter real dice."),
    "all-hold": N_("Every player's commands wait for the GM."),
    "all-free": N_("Every player's commands take effect at once."),
    "all-dice": N_("Every player may enter real dice."),
    "all-no-dice": N_("Only the GM may enter real dice."),
    "seat-give": N_("{name} now commands {figure}."),
    "seat-take": N_("{name} no longer commands {figure}."),
    "seat-remove": N_("{name} is removed from the table."),
    "seat-admit": N_("{name} may join the table again."),
    "seat-follow": N_("The seat of {name} now plays for {side}."),
    "table-follow": N_("The table now shows what the present players know."),
    "seat-watches": N_("The seat of {name} keeps to its own side, so it only watches. To move it: {command}"),
    "own-dice": N_("{name} enters real dice: {dice}."),
    "own-dice-cleared": N_("{name} empties the queue of real dice."),
    "proposed": N_("{name} asks the GM for: {command}"),
    "proposal-accepted": N_("The GM accepts the command from {name}."),
    "proposal-modified": N_("The GM changes the command from {name}."),
    "takeback-asked": N_("{name} asks to take back a command."),
    "takeback-agreed": N_("{name} agrees."),
    "request-refused": N_("{by} refuses the request from {name}."),
    "request-refused-for": N_("{by} refuses the request from {name}: {reason}"),
    "request-dropped": N_("{name} withdraws the request."),
    "recast": N_("The seats have changed sides."),
    "taken-back": N_("An earlier command was taken back, and the later ones stand."),
}
"""The phrases for the events of seats, requests and takebacks."""


@frozen
class Request:
    """What a seat waits for consent to."""

    lines: tuple[str, ...]
    waiting: tuple[str, ...] = (GM,)
    """Those who have yet to agree."""
    takeback: bool = False
    """The line is to be undone, rather than carried out."""


@frozen
class Allegiance:
    """The side that a player's seat belongs to. While its figure is on any other, the seat only watches."""

    side: str
    chosen: bool = False
    """The GM chose it with `seat ... follow`, so it holds even if a bot or the GM runs that side."""
    inferred: bool = False
    """It was worked out from entries that noted none, so it holds for their positions too."""


@frozen
class Seating:
    """The settings of every seat. Undo leaves the GM's alone, so that undoing a seat's command does not readmit it."""

    held: dict[str, bool] = field(factory=dict)
    dice: dict[str, bool] = field(factory=dict)
    given: dict[str, str] = field(factory=dict)
    """The seat that commands each figure or side, besides its own."""
    removed: tuple[str, ...] = ()
    requests: dict[str, Request] = field(factory=dict)
    """One at most from each seat."""
    allegiances: dict[str, Allegiance] = field(factory=dict)
    """Of each player's seat whose figure is absent, on another side, or in a bot's hands."""
    table_sides: dict[str, tuple[str, ...]] = field(factory=dict)
    """For each scene whose players' sides have changed, the first that it had."""

    def with_request(self, seat: str, request: Request | None) -> "Seating":
        """Return the seating with a seat's request replaced, or with None removed."""
        others = {each: asked for each, asked in self.requests.items() if each != seat}
        return evolve(self, requests=others | {seat: request} if request else others)

    def without_takebacks(self) -> "Seating":
        return evolve(self, requests={seat: asked for seat, asked in self.requests.items() if not asked.takeback})
