"""What every game must pass. A game's own tests call each of `CHECKS` on each of its scenarios.

    @pytest.mark.parametrize("check", CHECKS)
    def test_conformance(check):
        check(Path("my-scenario.toml"), seed=1)

A check raises AssertionError, with the command that broke the promise.
"""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

import attrs
from attrs import evolve

from sw_console.engine.command import Command, Statement
from sw_console.engine.errors import Refusal
from sw_console.engine.event import GM, TABLE, Event
from sw_console.engine.event_keys import read_event_keys
from sw_console.engine.game import Game
from sw_console.engine.journal import Journal, MemoryJournal
from sw_console.engine.patch import plain
from sw_console.engine.seats import roles
from sw_console.engine.state import Campaign
from sw_console.engine.step import who_decides
from sw_console.export.html import page
from sw_console.export.markdown import markdown
from sw_console.export.passive_frontend import PassiveFrontend
from sw_console.export.recap import Recap
from sw_console.export.timeline import Timeline
from sw_console.present.encoding import all_models, to_json
from sw_console.present.intents import Intent
from sw_console.present.map.map_presenter import MapPresenter
from sw_console.present.presenter import Frontend, Presenter, UnknownAction
from sw_console.store.campaigns.snapshot import SNAPSHOT
from sw_console.store.journal.disk_journal import FileJournal, StoredJournal
from sw_console.store.scenarios.loading import FileReader, read_scenario
from sw_console.table.bots import bot_interjection, bot_submission
from sw_console.table.commands.basic import read_line
from sw_console.table.commands.reserved_words import RESERVED_WORDS
from sw_console.table.event_text import event_text, is_shell_event
from sw_console.table.table import Submission, Table, opening_entry

__all__ = ["CHECKS"]

MOST_DECISIONS = 20_000
"""A game that the bots have not finished by then is taken to be stuck."""
SAMPLED = 120
"""The slower checks follow a game for this many decisions."""


def _require(holds: bool, promise: str) -> None:
    if not holds:
        raise AssertionError(promise)


def _table(campaign: Campaign, journal: Journal | None = None) -> Table:
    return Table(journal or MemoryJournal(opening_entry(campaign), campaign), FileReader)


def _bot_submissions(table: Table, most: int) -> Iterator[Submission]:
    """Yield the bots' commands one by one, until the game ends. The caller submits each."""
    for _decision in range(most):
        if who_decides(table.campaign) is None:
            return
        interjection = bot_interjection(table, table.game.sides(table.campaign.scene.state))
        yield interjection._replace(follows=False) if interjection else bot_submission(table, follows=False)


def _played(scenario: Path, seed: int, most: int) -> Table:
    table = _table(read_scenario(scenario, seed))
    for submission in _bot_submissions(table, most):
        table.submit(submission)
    return table


def the_commands_fit_the_shell(scenario: Path, seed: int) -> None:
    """Require `next` and `set`, a free word and a summary for each command, and phases that list real commands."""
    game = _table(read_scenario(scenario, seed)).game
    own = [command_type.word for command_type in game.commands]
    _require({"next", "set"} <= set(own), 'the commands "next" and "set" are needed')
    taken = [word for word in own if own.count(word) > 1 or word in RESERVED_WORDS]
    _require(not taken, f"these words are taken twice: {taken}")
    _require(all(getattr(command_type, "summary", "") for command_type in game.commands), "a command has no summary")
    unknown = [word for phase in game.phases.values() for word in phase.commands if word not in own]
    _require(not unknown, f"a phase lists what is no command: {unknown}")


@contextlib.contextmanager
def _must_succeed(what: str) -> Iterator[None]:
    """Turn any error into a broken promise. `what` starts the message."""
    try:
        yield
    except AssertionError:
        raise
    except Exception as error:
        cause = error.message if isinstance(error, Refusal) else repr(error)
        raise AssertionError(f"{what}: {cause}") from error


def _check_event(game: Game[Any], event: Event, *, question: bool = False) -> None:
    """Require that an event or a question has words and, if the game declares its keys, only those keys."""
    own = question or not is_shell_event(event)
    if own and game.event_keys_folder:
        fault = read_event_keys(game.event_keys_folder).event_fault(event.type, event.values)
        _require(not fault, fault)
    with _must_succeed(f"the event {event.type} cannot be worded"):
        _require(event_text(game, event) not in ("", event.type), f"no words for the event {event.type}")
    if own and not question:
        with _must_succeed(f"the event {event.type} would not export"):
            game.story(event)
            game.luck(event)


@contextlib.contextmanager
def _saved_table(campaign: Campaign, folder: Path) -> Iterator[Table]:
    """Open a table that saves to an empty folder."""
    with _must_succeed("the state would not be saved"):
        journal = FileJournal(folder, (opening_entry(campaign), campaign))
    with contextlib.closing(journal):
        yield _table(campaign, journal)


def _check_reloads(folder: Path, campaign: Campaign, when: str) -> None:
    with _must_succeed(f"the state would not reload {when}"), contextlib.closing(StoredJournal(folder)) as stored:
        _require(stored.campaign == campaign, f"reloading differs {when}")


def bots_finish_with_legal_commands(scenario: Path, seed: int) -> None:
    """Require that the bots finish the game, that every event has words, and that the last position reloads."""
    table = _table(read_scenario(scenario, seed))
    for submission in _bot_submissions(table, MOST_DECISIONS):
        _require(not submission.line.startswith("force"), f"the bot overruled the rules: {submission.line}")
        with _must_succeed(submission.line):
            entry = table.submit(submission).entry
        for event in entry.events if entry else ():
            _check_event(table.game, event)
        if table.campaign.pause:
            _check_event(table.game, table.campaign.pause.question.about, question=True)
    _require(table.game.status(table.campaign.scene.state).over, f"not over after {MOST_DECISIONS} decisions")
    with tempfile.TemporaryDirectory() as name, _saved_table(table.campaign, Path(name)):
        _check_reloads(Path(name), table.campaign, "once the game is over")


def the_legal_commands_are_listed(scenario: Path, seed: int) -> None:
    """Require that `legal_commands` has each command that a bot gives, and none that is refused with no arguments."""
    table = _table(read_scenario(scenario, seed))
    game = table.game
    bare = {each.word for each in game.commands if not attrs.has(each) or not attrs.fields(each)}
    bare &= {each.word for each in game.commands if each.resolved is Statement.resolved}
    for submission in _bot_submissions(table, SAMPLED // 4):
        seat, context = submission.seat, table.context(submission.seat)
        if not table.campaign.pause:
            legal, given = game.legal_commands(context.view, seat), read_line(submission.line, context)
            is_listed = given.word in legal or type(given) not in game.commands
            _require(is_listed, f"{submission.line} is not among the legal commands of {seat}")
            for word in sorted(bare.intersection(legal)):
                with _must_succeed(f"{word} is listed as legal for {seat}"):
                    _table(table.campaign).submit(Submission(seat, word))
        table.submit(submission)


def a_refusal_changes_nothing(scenario: Path, seed: int) -> None:
    """Require that a refused command leaves the position and the journal as they were."""
    table, earlier, refused = _table(read_scenario(scenario, seed)), ["no-such-command"], 0
    for submission in _bot_submissions(table, SAMPLED):
        attempts = [
            submission._replace(seat=TABLE),
            Submission(GM, f"{submission.line} ? ? ?"),
            *(Submission(GM, each) for each in earlier),
        ]
        for attempt in attempts:
            trial = _table(table.campaign)
            try:
                trial.submit(attempt)
            except Refusal:
                refused += 1
                _require(
                    trial.campaign is table.campaign and not trial.journal.head.number,
                    f"{attempt.line} changed the game",
                )
        table.submit(submission)
        earlier = [*earlier[-2:], submission.line]
    _require(refused > 0, "nothing was ever refused")


def plan_agrees_with_the_command(scenario: Path, seed: int) -> None:
    """Require that a reply has every value of its plan, except those that it lists as `changed` by the dice."""
    table = _table(read_scenario(scenario, seed))
    for submission in _bot_submissions(table, SAMPLED):
        before, planned = table.campaign, {}
        if isinstance(read_line(submission.line, table.context(submission.seat)), Command):
            planned = plain(table.submit(Submission(submission.seat, f"plan {submission.line}")).data)
            _require(table.campaign is before, f"plan {submission.line} changed the game")
        done = table.submit(submission).data
        differing = [key for key in planned if key not in done.get("changed", ()) and done.get(key) != planned[key]]
        _require(not differing, f"{submission.line} differs from its plan in {differing}")


def undoing_everything_gives_the_start(scenario: Path, seed: int) -> None:
    table = _played(scenario, seed, SAMPLED)
    start, end = table.journal.position(0), table.campaign
    while table.journal.head.undo is not None:
        table.submit(Submission(GM, "undo"))
    _require(table.campaign == start, "undoing everything did not give the start")
    while table.journal.head.redo is not None:
        table.submit(Submission(GM, "redo"))
    _require(table.campaign == end, "redoing everything did not give the end")


def a_reloaded_game_equals_the_live_one(scenario: Path, seed: int) -> None:
    """Require that each position can be saved, and reads back the same from the journal and from the snapshot."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with _saved_table(read_scenario(scenario, seed), folder) as table:
            for number, submission in enumerate(_bot_submissions(table, SAMPLED)):
                with _must_succeed(submission.line):
                    table.submit(submission)
                if number % 20 == 0:
                    _check_reloads(folder, table.campaign, f"after {submission.line}")
        _check_reloads(folder, table.campaign, "at the end")
        with _must_succeed(f"{SNAPSHOT} would not reload"):
            _require(read_scenario(folder / SNAPSHOT) == table.campaign, f"{SNAPSHOT} differs from the game")


def _adapt_widgets(frontend: Frontend) -> Presenter | None:
    from sw_console.tui.desks.widget_presenter import adapt_widgets  # only a game with widgets needs Textual

    return adapt_widgets(frontend)


def a_saved_game_exports(scenario: Path, seed: int) -> None:
    """Require a recap in Markdown and in HTML for the GM, the table and a player."""
    with tempfile.TemporaryDirectory() as name:
        with _saved_table(read_scenario(scenario, seed), Path(name)) as table:
            for submission in _bot_submissions(table, SAMPLED // 10):
                with _must_succeed(submission.line):
                    table.submit(submission)
        for seat in (GM, TABLE, *table.game.players(table.campaign.scene.state)[:1]):
            with (
                _must_succeed(f"the game would not export for {seat}"),
                contextlib.closing(Timeline(Path(name))) as timeline,
            ):
                recap = Recap(timeline, *timeline.seat(seat), timeline.session("all"), _adapt_widgets)
                _require(all("".join(write(recap)) for write in (markdown, page)), f"the recap for {seat} is empty")


def the_same_seed_gives_the_same_game(scenario: Path, seed: int) -> None:
    first, second, other = (_played(scenario, each, SAMPLED) for each in (seed, seed, seed + 1))
    _require(first.campaign == second.campaign and first.journal.head == second.journal.head, "one seed gave two games")
    _require(first.campaign.scene != other.campaign.scene, "two seeds gave one game")


def _views_differ(game: Game[Any], state: Any) -> bool:
    """Return whether the table or any player sees something other than the whole state, which the GM sees."""
    viewers = [[], *([player] for player in game.players(state))]
    return any(game.view(state, each) != state for each in viewers)


def a_view_holds_no_secret(scenario: Path, seed: int) -> None:
    """Require that two games that differ only in a player's secrets, and in the seed, look the same to that player."""
    table = _table(read_scenario(scenario, seed))
    for submission in _bot_submissions(table, SAMPLED):
        game, campaign = table.game, table.campaign
        if type(game).with_other_secrets is Game.with_other_secrets:
            complaint = "the views differ by seat, so the game must define with_other_secrets"
            _require(not _views_differ(game, campaign.scene.state), complaint)
        for side in game.players(campaign.scene.state):
            other = campaign.with_scene(state=game.with_other_secrets(campaign.scene.state, side))
            other = evolve(other, dice=evolve(other.dice, seed=seed + 1, counts={}))
            _require(roles.view(game, campaign, side) == roles.view(game, other, side), f"{side} sees a secret")
        _require(roles.view(game, campaign, TABLE).dice.seed is None, "the table sees the seed")
        table.submit(submission)


def _check_models(presenter: Presenter, seat: str) -> None:
    for size in ((46, 16), (72, 28)):
        models = all_models(presenter, *size)
        try:
            to_json(models)
        except TypeError as error:
            raise AssertionError(f"the models for {seat} are not plain data: {error}") from None
        if "page" in models and not isinstance(presenter, MapPresenter):
            _require(any(presenter.main_page(*size).lines), f"the main pane is empty for {seat}")
    keys = presenter.keys()
    for key in keys:
        try:
            presenter.method_for(cast(Intent, key.action))
        except UnknownAction as error:
            raise AssertionError(f"the key {key.keys} names no action: {error}") from None


def every_seat_can_be_shown_its_view(scenario: Path, seed: int) -> None:
    """Require each seat's view in words, and from the game's presenter or widgets with no screen running."""
    table = _played(scenario, seed, SAMPLED // 10)
    game = table.game
    for seat in (GM, TABLE, *game.players(table.campaign.scene.state)):
        frontend = PassiveFrontend(table.context(seat))
        view = frontend.context.view
        _require(all(isinstance(line, str) for line in game.overview(view)), f"no overview for {seat}")
        presenters = [own(frontend)] if (own := game.presenter()) else []
        if desk := game.desk():
            from sw_console.tui.desks.widget_presenter import WidgetPresenter  # only such a game needs Textual

            presenters.append(WidgetPresenter(frontend, desk))
        for presenter in presenters:
            presenter.update(view)
            _check_models(presenter, seat)


CHECKS = (
    the_commands_fit_the_shell,
    bots_finish_with_legal_commands,
    the_legal_commands_are_listed,
    a_refusal_changes_nothing,
    plan_agrees_with_the_command,
    undoing_everything_gives_the_start,
    a_reloaded_game_equals_the_live_one,
    a_saved_game_exports,
    the_same_seed_gives_the_same_game,
    a_view_holds_no_secret,
    every_seat_can_be_shown_its_view,
)
