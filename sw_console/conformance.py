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
from typing import cast

from attrs import evolve

from sw_console.engine import roles as seats
from sw_console.engine.command import Command
from sw_console.engine.errors import Refusal
from sw_console.engine.event import GM, TABLE
from sw_console.engine.journal import Journal, MemoryJournal
from sw_console.engine.patch import plain
from sw_console.engine.state import Campaign
from sw_console.engine.step import who_decides
from sw_console.export.passive_frontend import PassiveFrontend
from sw_console.present.encoding import all_models, to_json
from sw_console.present.intents import Intent
from sw_console.present.map_presenter import MapPresenter
from sw_console.present.presenter import Presenter, UnknownAction
from sw_console.store.campaigns.snapshot import SNAPSHOT
from sw_console.store.journal.disk_journal import FileJournal, StoredJournal
from sw_console.store.scenarios.loading import FileReader, read_scenario
from sw_console.table.bots import bot_interjection, bot_submission
from sw_console.table.commands.basic import read_line
from sw_console.table.commands.reserved_words import RESERVED_WORDS
from sw_console.table.event_text import event_text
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


def _orders(table: Table, most: int) -> Iterator[Submission]:
    """The bots' orders, one by one. The caller submits each."""
    for _decision in range(most):
        if who_decides(table.campaign) is None:
            return
        interjection = bot_interjection(table, table.game.sides(table.campaign.scene.state))
        yield interjection._replace(follows=False) if interjection else bot_submission(table, follows=False)


def _played(scenario: Path, seed: int, most: int) -> Table:
    table = _table(read_scenario(scenario, seed))
    for order in _orders(table, most):
        table.submit(order)
    return table


def the_commands_fit_the_shell(scenario: Path, seed: int) -> None:
    game = _table(read_scenario(scenario, seed)).game
    own = [verb.word for verb in game.commands]
    _require({"next", "set"} <= set(own), 'the commands "next" and "set" are needed')
    taken = [word for word in own if own.count(word) > 1 or word in RESERVED_WORDS]
    _require(not taken, f"these words are taken twice: {taken}")
    _require(all(getattr(verb, "summary", "") for verb in game.commands), "a command has no summary")
    unknown = [word for phase in game.phases.values() for word in phase.commands if word not in own]
    _require(not unknown, f"a phase lists what is no command: {unknown}")


def bots_finish_with_legal_commands(scenario: Path, seed: int) -> None:
    table = _table(read_scenario(scenario, seed))
    for order in _orders(table, MOST_DECISIONS):
        _require(not order.line.startswith("force"), f"the bot overruled the rules: {order.line}")
        try:
            entry = table.submit(order).entry
        except Refusal as refusal:
            raise AssertionError(f"{order.line}: {refusal.message}") from None
        for event in entry.events if entry else ():
            _require(event_text(table.game, event) not in ("", event.type), f"no words for the event {event.type}")
    _require(table.game.status(table.campaign.scene.state).over, f"not over after {MOST_DECISIONS} decisions")


def a_refusal_changes_nothing(scenario: Path, seed: int) -> None:
    table, earlier, refused = _table(read_scenario(scenario, seed)), ["no-such-command"], 0
    for order in _orders(table, SAMPLED):
        attempts = [
            order._replace(seat=TABLE),
            Submission(GM, f"{order.line} ? ? ?"),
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
        table.submit(order)
        earlier = [*earlier[-2:], order.line]
    _require(refused > 0, "nothing was ever refused")


def plan_agrees_with_the_command(scenario: Path, seed: int) -> None:
    """The reply has every value of the plan, except those that it lists as `changed` by the dice."""
    table = _table(read_scenario(scenario, seed))
    for order in _orders(table, SAMPLED):
        before, planned = table.campaign, {}
        if isinstance(read_line(order.line, table.context(order.seat)), Command):
            planned = plain(table.submit(Submission(order.seat, f"plan {order.line}")).data)
            _require(table.campaign is before, f"plan {order.line} changed the game")
        done = table.submit(order).data
        differing = [key for key in planned if key not in done.get("changed", ()) and done.get(key) != planned[key]]
        _require(not differing, f"{order.line} differs from its plan in {differing}")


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
    campaign = read_scenario(scenario, seed)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with contextlib.closing(FileJournal(folder, (opening_entry(campaign), campaign))) as journal:
            table = _table(campaign, journal)
            for number, order in enumerate(_orders(table, SAMPLED)):
                table.submit(order)
                if number % 20 == 0:
                    with contextlib.closing(StoredJournal(folder)) as stored:
                        _require(stored.campaign == table.campaign, f"reloading differs after {order.line}")
        with contextlib.closing(StoredJournal(folder)) as stored:
            _require(stored.campaign == table.campaign, "reloading differs at the end")
        _require(read_scenario(folder / SNAPSHOT) == table.campaign, f"{SNAPSHOT} differs from the game")


def the_same_seed_gives_the_same_game(scenario: Path, seed: int) -> None:
    first, second, other = (_played(scenario, each, SAMPLED) for each in (seed, seed, seed + 1))
    _require(first.campaign == second.campaign and first.journal.head == second.journal.head, "one seed gave two games")
    _require(first.campaign.scene != other.campaign.scene, "two seeds gave one game")


def a_view_holds_no_secret(scenario: Path, seed: int) -> None:
    """Two games that differ only in a side's secrets, and in the seed, look the same to it."""
    table = _table(read_scenario(scenario, seed))
    for order in _orders(table, SAMPLED):
        game, campaign = table.game, table.campaign
        for side in game.players(campaign.scene.state):
            other = campaign.with_scene(state=game.with_other_secrets(campaign.scene.state, side))
            other = evolve(other, dice=evolve(other.dice, seed=seed + 1, counts={}))
            _require(seats.view(game, campaign, side) == seats.view(game, other, side), f"{side} sees a secret")
        _require(seats.view(game, campaign, TABLE).dice.seed is None, "the table sees the seed")
        table.submit(order)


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
    """In words, and by the game's presenter or its widgets with no screen running, as a recap draws it."""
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
    a_refusal_changes_nothing,
    plan_agrees_with_the_command,
    undoing_everything_gives_the_start,
    a_reloaded_game_equals_the_live_one,
    the_same_seed_gives_the_same_game,
    a_view_holds_no_secret,
    every_seat_can_be_shown_its_view,
)
