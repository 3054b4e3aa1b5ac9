"""The commands about seats. Those that settle a request are carried out by `seats.approvals`."""

from collections.abc import Iterable
from typing import Self

from attrs import evolve, frozen

from sw_console.engine.command import CampaignCommand, CampaignResult, Context, GivenBy, StaleAfter, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, TABLE, Event
from sw_console.engine.grid import Square
from sw_console.engine.parsing.grammar import TEXT, Argument, argument, choice, member, square
from sw_console.engine.parsing.names import named_in, titles_in
from sw_console.engine.seats import roles as seats
from sw_console.engine.seats.seat_settings import ALL, Seating
from sw_console.engine.state import Campaign
from sw_console.i18n.translate import N_, _
from sw_console.table.event_values import seat_names
from sw_console.table.seats.allegiance import seating_after_follow

_SETTINGS = ("hold", "free", "dice", "no-dice")
"""The changes that can be made to a whole side, or to all seats."""
_TABLE_CHANGES = ("follow", "remove", "admit")
CHANGES = (*_SETTINGS, "give", "take", *_TABLE_CHANGES)


def name_in(context: Context, seat: str) -> str:
    """Return a seat's name, as the context's view has it."""
    return seats.seat_name(context.game, context.view, seat)


def _seat_argument(name: str, extra: Iterable[str]) -> Argument:
    def known(context: Context) -> list[str]:
        return [*extra, *seats.all_seats(context.campaign), *context.campaign.seating.removed]

    return member(name, known, lambda: _("There is no seat {name}."))


def _asker(text: str, context: Context) -> str:
    if not context.campaign.seating.requests:
        raise Refusal(Kind.ILLEGAL, _("No request is waiting."))
    return named_in(
        context.game, context.view, text, context.campaign.seating.requests, _("No request from {name} is waiting.")
    )


_ASKER = Argument(
    "SEAT",
    _asker,
    lambda context, earlier: context.campaign.seating.requests,
    titles=lambda context: titles_in(context.game, context.view, context.campaign.seating.requests),
)


@frozen
class Whisper(CampaignCommand):
    word = "whisper"
    summary = N_("Put a line in the log, for one seat or one side. The GM reads it too.")
    example = "whisper gm I pocket the key"
    gm_only = False

    to: str = argument(_seat_argument("SEAT", [GM]))
    text: str = argument(TEXT)

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        values = seat_names(context, name=context.seat, to=self.to) | {"text": self.text}
        return campaign, Event("whispered", values, (seats.only(context.seat), *_audience_of(self.to)))


def _audience_of(seat: str) -> tuple[str, ...]:
    """Return the audience that is a seat, with its members if it is a side."""
    return seats.only(seat), seats.within(seat)


@frozen
class Ping(CampaignCommand):
    word = "ping"
    summary = N_("Mark a square on everybody's map.")
    example = "ping 12,7"
    gm_only = False
    skipped_by_undo = True

    at: Square = argument(Argument("X,Y", lambda text, context: square(text)))

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        return campaign, Event("pinged", seat_names(context, name=context.seat) | {"x": self.at.x, "y": self.at.y})


@frozen
class ArrangeSeat(CampaignCommand):
    word = "seat"
    summary = N_(
        'Arrange a seat, a side or "all": hold or free its commands, allow dice or no-dice, give or take a figure, '
        "let it follow its figure to another side, remove it from the table or admit it again."
    )
    example = "seat han give chewie"
    skipped_by_undo = True

    seat: str = argument(_seat_argument("SEAT", [ALL, TABLE]))
    change: str = argument(choice("CHANGE", CHANGES))
    figure: str | None = argument(_seat_argument("ID", ()), None)

    def resolved(self, context: Context) -> Self:
        if (self.change in ("give", "take")) != (self.figure is not None):
            raise ValueError(_('Name a figure after "give" or "take", and after nothing else.'))
        if self.seat == ALL and self.change not in _SETTINGS:
            raise ValueError(_('Name one seat here, not "all".'))
        if self.seat == TABLE and self.change not in _TABLE_CHANGES:
            raise Refusal(Kind.ILLEGAL, _("The table seat only watches."))
        return self

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        if self.change == "follow":
            return self._follow(campaign, context)
        changed = evolve(campaign, seating=self._changed(campaign, context))
        if self.seat == ALL:
            return changed, Event(f"all-{self.change}")
        values = seat_names(context, name=self.seat, **{"figure": self.figure} if self.figure else {})
        # A side's setting reaches its members. A figure that is taken back may be a secret by now.
        audience = _audience_of(self.seat) if self.change in _SETTINGS else (seats.only(self.seat),)
        known = self.change != "take" or self.figure in seats.role(context.game, campaign, self.seat).parts
        return changed, Event(f"seat-{self.change}", values, audience if known else ())

    def _follow(self, campaign: Campaign, context: Context) -> CampaignResult:
        game, seating, players = context.game, campaign.seating, seats.players_sides(campaign.scene)
        if self.seat == TABLE:
            if not seats.may_follow(game, campaign, TABLE):
                raise Refusal(Kind.ILLEGAL, _("The table shows what the present players know already."))
            seating = evolve(seating, table_sides=seating.table_sides | {campaign.current: players})
            return evolve(campaign, seating=seating), Event("table-follow", audience=())
        side, name = seats.side_of(game, context.view, self.seat), name_in(context, self.seat)
        if side is None:
            raise Refusal(
                Kind.ILLEGAL, _('{name} is not in this scene. "give" hands a seat a figure.').format(name=name)
            )
        if not seats.may_follow(game, campaign, self.seat):
            raise Refusal(Kind.ILLEGAL, _("The seat of {name} plays for that side already.").format(name=name))
        event = Event("seat-follow", seat_names(context, name=self.seat, side=side), (seats.only(self.seat),))
        return evolve(campaign, seating=seating_after_follow(campaign, self.seat)), event

    def _changed(self, campaign: Campaign, context: Context) -> Seating:
        seating, seat = campaign.seating, self.seat
        if self.change in ("hold", "free"):
            return evolve(seating, held={**({} if seat == ALL else seating.held), seat: self.change == "hold"})
        if self.change in ("dice", "no-dice"):
            return evolve(seating, dice={**({} if seat == ALL else seating.dice), seat: self.change == "dice"})
        others = tuple(each for each in seating.removed if each != seat)
        if self.change == "admit":
            return evolve(seating, removed=others)
        if self.change == "remove":
            return evolve(seating.with_request(seat, None), removed=(*others, seat))
        assert self.figure
        names = {"name": name_in(context, seat), "figure": name_in(context, self.figure)}
        if self.change == "take":
            if seating.given.get(self.figure) != seat:
                raise Refusal(Kind.ILLEGAL, _("{figure} was not given to {name}.").format(**names))
            return evolve(seating, given={id: to for id, to in seating.given.items() if id != self.figure})
        parts = seats.role(context.game, campaign, seat).parts
        if self.figure in parts:
            raise Refusal(Kind.ILLEGAL, _("{name} commands {figure} already.").format(**names))
        if not seats.may_be_given(context.game, campaign, self.figure, parts):
            message = _("{name} can be given only what is in this scene and shares its secrets. {figure} does not.")
            raise Refusal(Kind.ILLEGAL, message.format(**names))
        return evolve(seating, given={**seating.given, self.figure: seat})


class Seats(Statement):
    word = "seats"
    summary = N_("Who has joined, what is arranged for each, and the requests that wait.")


@frozen
class Accept(Statement):
    word = "accept"
    summary = N_("Agree to a held command or a takeback. With COMMAND, the GM carries that out in place of it.")
    example = "accept red1 move red1 cruise 4"
    stale_after = StaleAfter.ANY_COMMAND
    given_by = GivenBy.CONSENTER

    seat: str | None = argument(_ASKER, None)
    instead: str | None = argument(TEXT._replace(name="COMMAND"), None)

    def runs_instead(self) -> str | None:
        return self.instead


@frozen
class Refuse(Statement):
    word = "refuse"
    summary = N_("Turn down a held command or a takeback.")
    example = "refuse red1 the door is locked"
    given_by = GivenBy.CONSENTER

    seat: str | None = argument(_ASKER, None)
    reason: str | None = argument(TEXT._replace(name="REASON"), None)


class Takeback(Statement):
    word = "takeback"
    summary = N_("Undo your last command, asking for consent if it has rolled dice or shown you something.")
    stale_after = StaleAfter.ANY_COMMAND
    given_by = GivenBy.HOST


COMMANDS: tuple[type[Statement], ...] = (Whisper, Ping, Takeback, Accept, Refuse, Seats, ArrangeSeat)
