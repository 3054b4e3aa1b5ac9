"""`simulate`: bots play a scenario, or a campaign's present position, many times."""

import argparse
import contextlib
import gc
import json
import os
import secrets
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from attrs import evolve

from sw_console.cli import GC_THRESHOLDS
from sw_console.cli.open_campaign import with_flags_applied
from sw_console.engine.errors import LoadError, Refusal
from sw_console.engine.plugins import load_game
from sw_console.i18n.language import current_language, use_language
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.store.campaigns import saves_folder
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.store.scenarios.loading import read_before_begin
from sw_console.table.commands.basic import commands_of
from sw_console.table.commands.simulate import GAMES, MOST_GAMES
from sw_console.table.simulation import ROUNDS, Simulation, Tally, bar_text, chances_text, chart
from sw_console.tui.launcher.choices import Start

MOST_JOBS = 256
_BATCHES = 200
_PROGRESS_SECONDS = 0.4
_simulation: Simulation
"""What this process plays."""


def _simulation_of(start: Start, rounds: int) -> Simulation:
    source = start.source
    if saves_folder.is_campaign(source):
        with contextlib.closing(StoredJournal(source)) as journal:
            campaign, deal, seed = journal.campaign, False, None
    else:
        campaign, deal = read_before_begin(source, start.entrants)
        seed = campaign.dice.seed
    if load_game(campaign.scene.game).status(campaign.scene.state).over:
        raise LoadError(source, _("This game is over already."))
    campaign = with_flags_applied(
        evolve(campaign, pause=None), Start(source, options=start.options, levels=start.levels)
    )
    seed = next(each for each in (start.seed, seed, secrets.randbits(32)) if each is not None)
    return Simulation(campaign, seed, deal, rounds)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _prepare(simulation: Simulation) -> None:
    """Make this process ready to play a simulation."""
    global _simulation
    _simulation = simulation
    commands_of(load_game(simulation.campaign.scene.game))


def _start_worker(simulation: Simulation, language: str) -> None:
    """Set up a worker, which inherits nothing unless the platform forks."""
    import multiprocessing

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
    gc.set_threshold(*GC_THRESHOLDS)
    use_language(language)
    _prepare(simulation)


def _play_batch(numbers: range) -> Tally | str:
    try:
        return _simulation.play(numbers)
    except Refusal as refusal:
        return refusal.message


def _tallies(simulation: Simulation, games: int, jobs: int) -> Iterator[Tally | str]:
    size = min(50, max(1, games // _BATCHES))
    batches = (range(first, min(games, first + size)) for first in range(0, games, size))
    _prepare(simulation)
    if min(jobs, games) == 1:
        yield from map(_play_batch, batches)
        return
    import multiprocessing

    with multiprocessing.Pool(min(jobs, games), _start_worker, (simulation, current_language())) as pool:
        yield from pool.imap_unordered(_play_batch, batches)


@contextlib.contextmanager
def _progress(simulation: Simulation, games: int, *, as_json: bool) -> Iterator[Callable[[Tally], None]]:
    if as_json:
        yield lambda tally: print(json.dumps(simulation.data(tally)), flush=True)
    elif sys.stderr and sys.stderr.isatty():
        from sw_console.tui.progress_bar import progress_bar

        with progress_bar(games) as set_done:
            yield lambda tally: set_done(tally["games", ""], clean(chances_text(simulation.data(tally))))
    else:
        yield lambda tally: None


def _print_chart(title: str, data: dict[str, Any]) -> None:
    rows = chart(data)
    column = min(28, max((len(row.label) for row in rows if row.share is not None), default=0))
    width = max(10, min(50, shutil.get_terminal_size().columns - column - 19))
    print(clean(_(title)))
    for row in rows:
        if row.share is None:
            print(f"\n{row.label}")
        else:
            print(clean(f"  {row.label[:column]:{column}} {bar_text(row, width)}"))
    print(
        "\n" + _("± is the margin of error, at 95% confidence. To repeat this: --seed {seed}").format(seed=data["seed"])
    )


def main(flags: argparse.Namespace) -> int:
    for name, most in (("games", MOST_GAMES), ("jobs", MOST_JOBS), ("rounds", MOST_GAMES)):
        if (given := getattr(flags, name)) is not None and not 1 <= given <= most:
            raise LoadError(f"--{name}", _("Give a whole number from 1 to {most}.").format(most=most))
    start = Start(
        saves_folder.find(flags.source), seed=flags.seed, options=dict(flags.option), levels=dict(flags.level)
    )
    games, rounds = flags.games or GAMES, flags.rounds or ROUNDS
    return simulate(start, games, flags.jobs, rounds, as_json=flags.json, progress=flags.progress)


def simulate(
    start: Start,
    games: int = GAMES,
    jobs: int | None = None,
    rounds: int = ROUNDS,
    *,
    as_json: bool = False,
    progress: bool = False,
) -> int:
    """Play the games, print the result, and return the exit status. Raises LoadError."""
    simulation = _simulation_of(start, rounds)
    total, shown, status = Tally(), 0.0, 0
    try:
        with _progress(simulation, games, as_json=progress) as show:
            for tally in _tallies(simulation, games, jobs or _cores()):
                if isinstance(tally, str):
                    raise LoadError(
                        start.source, _("The bots cannot play this to its end. {cause}").format(cause=tally)
                    )
                total.update(tally)
                if time.monotonic() - shown > _PROGRESS_SECONDS:
                    show(total)
                    shown = time.monotonic()
    except KeyboardInterrupt:
        status = 130  # the games so far are still worth showing
    if as_json or progress:
        print(json.dumps(simulation.data(total)))
    else:
        _print_chart(simulation.campaign.scene.title, simulation.data(total))
    return status
