"""The commands of every game, and the checks that come before any command runs."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from attrs import evolve, frozen

from sw_console.engine.command import (
    CampaignCommand,
    CampaignResult,
    Command,
    Context,
    GivenBy,
    Query,
    Report,
    StaleAfter,
    Statement,
)
from sw_console.engine.dice import MOST_QUEUED, SIDES, Queued
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, Event
from sw_console.engine.game import Game, controls
from sw_console.engine.parsing import grammar
from sw_console.engine.parsing.amounts import whole_number
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.completion import complete, offers
from sw_console.engine.parsing.echo import echo
from sw_console.engine.parsing.grammar import TEXT, Argument, argument, member, number
from sw_console.engine.parsing.names import listed_names, named, titles_in
from sw_console.engine.parsing.splitting import split_list
from sw_console.engine.party.downtime import date_words
from sw_console.engine.seats.roles import playable
from sw_console.engine.state import Campaign
from sw_console.engine.step import plan_command, who_decides
from sw_console.i18n.keywords import command_word
from sw_console.i18n.translate import N_, _
from sw_console.table.commands.questions import Answer, question_data, question_lines
from sw_console.table.commands.quit import Quit
from sw_console.table.commands.reserved_words import RESERVED_WORDS, commands_by_word
from sw_console.table.event_values import seat_names


@cache
def general_commands() -> tuple[type[Statement], ...]:
    """Return the commands that every game has."""
    from sw_console.table.commands import bots, notes, party, scenes, seats, simulate  # not for the first screen
    from sw_console.table.notebook import commands as notebook

    return (
        *_BASIC,
        *bots.COMMANDS,
        *scenes.COMMANDS,
        *party.COMMANDS,
        *notes.COMMANDS,
        *notebook.COMMANDS,
        *seats.COMMANDS,
        simulate.Simulate,
        Quit,
    )


@cache
def commands_of(game: Game[Any]) -> Mapping[str, type[Statement]]:
    """Return every command that can be typed in this game, by its word."""
    return commands_by_word(game.commands, general_commands())


@cache
def _common_commands_of(game: Game[Any]) -> Mapping[str, type[Statement]]:
    return {each.word: each for each in game.common_commands() if each.word not in RESERVED_WORDS}


def read_line(line: str, context: Context) -> Statement:
    """Parse a line. Raises Refusal.

    A basic or a common command is read without loading the others, which would nearly double the time of a `run`.
    """
    word = line.partition(" ")[0]
    known = _BASIC_WORDS if word in _BASIC_WORDS else _common_commands_of(context.game)
    return grammar.parse(line, known if word in known else commands_of(context.game), context)


def completions(line: str, context: Context) -> list[str]:
    """Return the ways to go on with a line that is being typed."""
    return complete(line, commands_of(context.game), context)


def require_gm(context: Context) -> None:
    if context.seat != GM:
        raise Refusal(Kind.FORBIDDEN, _("Only the GM can do that."))


def require_control(context: Context, actor: str) -> None:
    """Raise Refusal unless the seat controls the actor."""
    if actor == GM:
        require_gm(context)
    elif not controls(context.game, context.view, context.seat, actor):
        name = context.game.name_of(context.view, actor)
        raise Refusal(Kind.FORBIDDEN, _("This seat does not control {name}.").format(name=name))


def status_report(context: Context) -> Report:
    """Return the round, the phase, who decides, and any open question."""
    game, pause = context.game, context.campaign.pause
    status = game.status(context.view)._replace(turn=who_decides(context.campaign))
    data = {**status._asdict(), **game.status_data(context.view)}
    hours, minutes = context.campaign.hours, context.campaign.seconds // 60
    data["hours"] = round(hours + minutes / 60, 4) if minutes else hours
    parts = [_(game.round_words).format(number=status.round), _(game.phases[status.phase].title)]
    if status.winning_side:
        parts.append(_("won by {side}").format(side=game.name_of(context.view, status.winning_side)))
    elif status.turn:
        name = _("the GM") if status.turn == GM else game.name_of(context.view, status.turn)
        parts.append(_("waiting for {name}").format(name=name))
    lines = [" · ".join(filter(None, (*parts, date_words(context.campaign))))]
    if pause:
        data["question"] = question_data(game, pause.question)
        lines += question_lines(game, pause.question)
    return Report(data, lines)


def _inner_command(line: str, context: Context) -> Statement:
    if grammar.find_command(line.split()[0], commands_of(context.game)) in (PlanOf, Force):
        raise ValueError(_("Give a command of the game here."))
    return read_line(line, context)


def _queued(text: str, context: Context) -> tuple[Queued, ...]:
    if text.lower() == "clear":
        return ()
    return tuple(
        Queued(whole_number(word[1:], 0, 9999), total=True) if word[0] == "=" else Queued(whole_number(word, 1, SIDES))
        for word in text.replace(",", " ").split() or [text]
    )


def read_sides(text: str, sides: Iterable[str], titles: Mapping[str, str] | None = None) -> tuple[str, ...]:
    """Return the sides in a list such as `rebels,empire`, or `none`, in the scenario's order."""
    known = {side: side for side in sides} | dict(titles or {})
    names = listed_names(split_list(text), known)
    chosen = {named(name, [*known, "none"], _("There is no side {name}."), known) for name in names}
    return tuple(side for side in known if side in chosen)


def _bot_sides(text: str, context: Context) -> tuple[str, ...]:
    sides = playable(context.game, context.view)
    return read_sides(text, sides, titles_in(context.game, context.view, sides))


def _option_values(context: Context, earlier: list[str]) -> Iterable[str]:
    return context.game.option_choices(context.view, earlier[0]) if earlier[0] in context.game.options else ()


_COMMAND = Argument(
    "COMMAND",
    _inner_command,
    lambda context, earlier: offers(earlier, commands_of(context.game), context),
    rest=True,
)
_TOPIC = Argument(
    "COMMAND",
    lambda text, context: grammar.command_named(text, commands_of(context.game)).word,
    lambda context, earlier: sorted(map(command_word, commands_of(context.game).values())),
)
_MEMBER = member("ID", lambda context: context.game.members(context.view), lambda: _("There is nobody called {name}."))
_SIDES = Argument(
    "SIDES", _bot_sides, lambda context, earlier: [*playable(context.game, context.view), "none"], rest=True
)
_OPTION = Argument(
    "KEY",
    lambda text, context: named(text, context.game.options, _("There is no option {name}.")),
    lambda context, earlier: context.game.options,
)


@frozen
class StatusOf(Query):
    word = "status"
    summary = N_("The round, the phase and whose turn it is; or all about one figure.")

    member: str | None = argument(_MEMBER, None)

    def report(self, context: Context) -> Report:
        return context.game.describe(context.view, self.member) if self.member else status_report(context)


@frozen
class PlanOf(Query):
    word = "plan"
    summary = N_("Check a command and work it out, whoever's turn it is. Nothing changes.")

    command: Statement = argument(_COMMAND)

    def report(self, context: Context) -> Report:
        if isinstance(self.command, Query):
            return self.command.report(context)
        # For another seat than the GM's, this could be a way to probe files.
        if isinstance(self.command, CampaignCommand) and context.seat == GM:
            self.command.enact(context.campaign, context)  # for its refusals alone
        if not isinstance(self.command, Command):
            return Report({}, [_(self.command.summary)])
        plan, objections = plan_command(context.game, self.command, context.view)
        if broken := [objection.message for objection in objections if not objection.timing]:
            raise Refusal(Kind.ILLEGAL, " ".join(broken))
        return Report(plan.data(), plan.explain() or [_(self.command.summary)])


@frozen
class Help(Query):
    word = "help"
    summary = N_("List the commands, or explain one.")

    topic: str | None = argument(_TOPIC, None)

    def report(self, context: Context) -> Report:
        known = commands_of(context.game)
        chosen = [known[self.topic]] if self.topic else list(known.values())
        rows = [
            {"command": each.word, "usage": grammar.usage(each, english=True), "summary": _(each.summary)}
            for each in chosen
        ]
        lines = [f"{grammar.usage(command_type)}: {_(command_type.summary)}" for command_type in chosen]
        if self.topic and chosen[0].example:
            lines.append(_("For example: {example}").format(example=echo(chosen[0].example, known)))
        return Report({"commands": rows}, lines)


@frozen
class Force(Statement):
    word = "force"
    summary = N_("The GM overrules a refusal. The log says which rule was waived.")

    command: Statement = argument(_COMMAND)


@frozen
class Auto(Statement):
    word = "auto"
    summary = N_("Let the bot take the next decision, or up to N of them.")
    stale_after = StaleAfter.NEW_TURN
    given_by = GivenBy.DECIDER

    decisions: int = argument(number("N", 1, 10**9), 1)


class Undo(Statement):
    word = "undo"
    summary = N_("Take back the last command, with whatever the bots did in answer.")
    stale_after = StaleAfter.ANY_COMMAND


class Redo(Statement):
    word = "redo"
    summary = N_("Bring back the command that was last undone.")
    stale_after = StaleAfter.ANY_COMMAND


@frozen
class Say(CampaignCommand):
    word = "say"
    summary = N_("Put a line in the log, for everybody.")
    gm_only = False

    text: str = argument(TEXT)

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        return campaign, Event("said", seat_names(context, name=context.seat) | {"text": self.text})


@frozen
class Note(CampaignCommand):
    word = "note"
    summary = N_("Put a line in the log, for the GM alone.")

    text: str = argument(TEXT)

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        return campaign, Event("noted", {"text": self.text}, audience=())


@frozen
class QueueDice(CampaignCommand):
    word = "dice"
    summary = N_('Queue real dice for the next rolls: faces, or = and a whole total. "clear" empties the queue.')
    example = "dice 3 5 =17"

    dice: tuple[Queued, ...] = argument(Argument("DICE", _queued, lambda context, earlier: ["clear"], rest=True))

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        pause = campaign.pause
        queue = (pause.dice if pause else campaign.dice.queue) + self.dice if self.dice else ()
        if len(queue) > MOST_QUEUED:
            raise Refusal(Kind.ILLEGAL, _("The queue holds {most} dice at most.").format(most=MOST_QUEUED))
        event = Event("queued", {"dice": " ".join(map(str, queue))}, ()) if queue else Event("unqueued", {}, ())
        if pause:
            return evolve(campaign, pause=evolve(pause, dice=queue)), event
        return evolve(campaign, dice=evolve(campaign.dice, queue=queue)), event


@frozen
class SetBots(CampaignCommand):
    word = "bots"
    summary = N_('Choose which sides the bot plays, or "none".')
    during_pause = False

    sides: tuple[str, ...] = argument(_SIDES)

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        names = seat_names(context, sides=self.sides)
        audience = () if context.game.has_gm else None  # it could name a side that is hidden
        event = Event("bots", names, audience) if self.sides else Event("no-bots", {}, audience)
        return campaign.with_scene(bots=self.sides), event


@frozen
class SetOption(CampaignCommand):
    word = "option"
    summary = N_("Change one of the game's options.")
    during_pause = False

    key: str = argument(_OPTION)
    value: str = argument(Argument("VALUE", lambda text, context: text, _option_values))

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        try:
            value = one_of(self.value, context.game.option_choices(context.view, self.key))
        except ValueError as error:
            raise Refusal(Kind.SYNTAX, f"{self.key}: {error}") from None
        state = context.game.with_option(campaign.scene.state, self.key, value)
        return campaign.with_scene(state=state), Event("option", {"key": self.key, "value": value})


_BASIC: tuple[type[Statement], ...] = (
    StatusOf,
    PlanOf,
    QueueDice,
    Answer,
    Auto,
    Undo,
    Redo,
    Say,
    Note,
    Force,
    SetBots,
    SetOption,
    Help,
)
_BASIC_WORDS = {command_type.word: command_type for command_type in _BASIC if command_type.word in RESERVED_WORDS}
