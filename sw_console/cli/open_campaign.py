"""Opening or beginning a campaign: from a name and flags to a Dispatcher over its journal."""

import argparse
import os
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from sw_console.engine.bot import BotLevel
from sw_console.engine.errors import LoadError, Refusal
from sw_console.engine.event import GM
from sw_console.engine.journal import MemoryJournal, NotSaved
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.plugins import load_game
from sw_console.engine.seats.roles import find_campaign_seat, playable
from sw_console.engine.state import Campaign
from sw_console.export.older_entries import catch_up
from sw_console.i18n.text import clean, quoted, suggestion
from sw_console.i18n.translate import _
from sw_console.store.adventures.paths import is_adventure
from sw_console.store.campaigns import saves_folder
from sw_console.store.crash_report import report_crash
from sw_console.store.journal.disk_journal import FileJournal
from sw_console.store.scenarios.loading import FileReader, read_options, read_scenario
from sw_console.table.commands.basic import read_sides
from sw_console.table.dispatcher import Dispatcher
from sw_console.table.notebook.phrases import PHRASES as NOTEBOOK_PHRASES
from sw_console.table.table import Submission, Table, opening_entry
from sw_console.tui.launcher.choices import Start


class Opened(NamedTuple):
    """A campaign that is ready to play. It has no folder if it is kept only in memory."""

    dispatcher: Dispatcher
    seat: str
    folder: Path | None
    notices: list[str]


def start_from(flags: argparse.Namespace) -> Start:
    """Return what the flags ask to open. `--save friday` is the folder `./friday`, found by that name from anywhere."""
    save = Path(os.path.expanduser(flags.save)) if flags.save else None  # noqa: PTH111 (pathlib raises)
    source, named = saves_folder.find(flags.source), save is not None and saves_folder.is_bare_name(flags.save)
    if save and named and not saves_folder.is_campaign(save):
        elsewhere = saves_folder.saves_folder() / save
        # A script reads the folder that it named, and must not play in a campaign of the GM's that has the same name.
        if saves_folder.is_campaign(elsewhere) and (flags.module != "run" or source == elsewhere):
            save = elsewhere
        else:
            saves_folder.require_unreserved(flags.save)
    return Start(source, save, flags.seed, flags.bots, dict(flags.option), named=named, levels=dict(flags.level))


def seat_in(campaign: Campaign, name: str) -> str:
    """Return the id of the seat that `--seat` names. Raises LoadError."""
    try:
        return find_campaign_seat(campaign, name)
    except Refusal as refusal:
        raise LoadError("--seat", refusal.message) from None


def _changes(campaign: Campaign, start: Start) -> tuple[tuple[str, ...], dict[str, str]]:
    """Return the bots, and the options that differ, as the flags would have them."""
    scene, reader = campaign.scene, FileReader()
    game = load_game(scene.game)
    options = read_options(game, start.options, reader, "")
    for key, value in options.items():
        if value not in (choices := game.option_choices(scene.state, key)):
            reader.fault(key, suggestion(value, choices))
    if reader.faults:
        raise LoadError("--option", *reader.faults)
    try:
        bots = scene.bots if start.bots is None else read_sides(start.bots, playable(game, scene.state))
    except Refusal as refusal:
        raise LoadError("--bots", refusal.message) from None
    return bots, {key: value for key, value in options.items() if value != game.chosen_options(scene.state)[key]}


def _levels(campaign: Campaign, start: Start) -> dict[str, BotLevel]:
    """Return the bots' levels that the flags change. Raises LoadError."""
    scene, levels = campaign.scene, dict[str, BotLevel]()
    for name, level in start.levels.items():
        try:
            sides = read_sides(name, playable(load_game(scene.game), scene.state))
            levels |= dict.fromkeys(sides, one_of(level, BotLevel))
        except (Refusal, ValueError) as error:
            raise LoadError("--level", error.message if isinstance(error, Refusal) else str(error)) from None
    return {side: level for side, level in levels.items() if level is not scene.levels.get(side, BotLevel.NORMAL)}


def with_flags_applied(campaign: Campaign, start: Start) -> Campaign:
    """Return a new campaign with the bots and options that the flags ask for."""
    bots, options = _changes(campaign, start)
    state = campaign.scene.state
    for key, value in options.items():
        state = load_game(campaign.scene.game).with_option(state, key, value)
    return campaign.with_scene(bots=bots, state=state, levels=campaign.scene.levels | _levels(campaign, start))


def _submit_flags(table: Table, start: Start, seat: str, folder: Path) -> None:
    """Give the commands that change a saved campaign's options and bots to what the flags ask."""
    bots, options = _changes(table.campaign, start)
    lines = [f"option {key} {value}" for key, value in options.items()]
    lines += [f"level {side} {level}" for side, level in _levels(table.campaign, start).items()]
    if set(bots) != set(table.campaign.scene.bots):
        lines.append(f"bots {','.join(bots) or 'none'}")
    for line in lines:
        try:
            table.submit(Submission(seat, line))
        except Refusal as refusal:
            raise LoadError(folder, f"{line}: {refusal.message}") from None


def _resume(folder: Path, start: Start, seat: str, scenario: Campaign | None = None) -> Opened:
    """Open a saved campaign. If a `scenario` was named too, the campaign must have a scene of it."""
    journal = FileJournal(folder)
    try:
        try:
            catch_up(journal)
        except NotSaved as error:
            raise LoadError(folder, str(error)) from None
        campaign, notices = journal.campaign, journal.warnings
        began = campaign.scenes.get(scenario.current) if scenario else None
        if scenario and (began is None or began.game != scenario.scene.game):
            raise LoadError(folder, _("Another campaign is saved here. Choose another folder, or open this one."))
        if start.seed not in (None, campaign.dice.seed):
            raise LoadError(folder, _("This campaign has begun with another seed, and keeps it."))
        if scenario:
            notices.append(_("Going on with the campaign that is saved in {folder}.").format(folder=folder))
        seat, table = seat_in(campaign, seat), Table(journal, FileReader)
        _submit_flags(table, start, seat, folder)
    except BaseException:
        journal.close()
        raise
    return Opened(Dispatcher(table, report_crash), seat, folder, notices)


def _list_by_name(folder: Path) -> list[str]:
    """Make a campaign known in the saves folder. Return a notice if its own name will not find it."""
    try:
        name = saves_folder.link(folder)
    except OSError as error:
        message = _("This campaign is saved in {folder}, but could not be listed among your saves: {cause}.")
        return [clean(message.format(folder=folder.absolute(), cause=error.strerror))]
    message = _("From other folders, this campaign is called {name}.")
    return [] if name == folder.name else [clean(message.format(name=quoted(name)))]


def _adventure_notices(source: Path) -> list[str]:
    """Return a notice if a campaign begins from an adventure that has faults which do not stop play."""
    if not is_adventure(source):
        return []
    from sw_console.table.notebook.checking import adventure_faults  # a scenario does not need it

    count = len(list(adventure_faults(FileReader().adventure(str(source), {}), FileReader)))
    return [_(NOTEBOOK_PHRASES["adventure-faults"]).format(count=count)] if count else []


def _keep_pictures(table: Table, folder: Path) -> None:
    """Have the campaign's folder keep the pictures of the present scene, and of each scene that is added or entered."""
    known = set(table.campaign.scenes)

    def keep(entry: object = None) -> None:
        campaign = table.campaign
        added = campaign.scenes.keys() - known
        known.update(added)
        for scene in (campaign.scene, *(campaign.scenes[id] for id in added)):
            if names := load_game(scene.game).pictures(scene.state):
                from sw_console.store.pictures import keep_in_campaign  # most campaigns start without it

                keep_in_campaign(folder, names)

    keep()
    table.listeners.append(keep)


def open_campaign(start: Start, *, always_save: bool, seat: str = GM) -> Opened:
    """Open or begin a campaign. Raises LoadError or OSError. The caller closes the journal."""
    opened = _open(start, always_save=always_save, seat=seat)
    if opened.folder:
        _keep_pictures(opened.dispatcher.table, opened.folder)
    if start.named and start.save:
        opened.notices.extend(_list_by_name(start.save))
    return opened


def _open(start: Start, *, always_save: bool, seat: str) -> Opened:
    if saves_folder.is_campaign(start.source):
        if start.save and start.save.resolve() != start.source.resolve():
            raise LoadError("--save", _('A campaign stays in its own folder. To copy it, use "sw-console copy".'))
        return _resume(start.source, start, seat)
    campaign = read_scenario(start.source, start.seed, start.entrants)
    if start.save and saves_folder.is_campaign(start.save):
        return _resume(start.save, start, seat, campaign)
    if start.save:
        saves_folder.require_fit_for_campaign(start.save)
    seat = seat_in(campaign, seat)
    campaign = with_flags_applied(campaign, start)
    if start.title:
        campaign = evolve(campaign.with_scene(title=start.title), title=start.title)
    folder = start.save or (saves_folder.new_folder(start.source, start.title) if always_save else None)
    first = opening_entry(campaign)
    journal = FileJournal(folder, (first, campaign)) if folder else MemoryJournal(first, campaign)
    return Opened(Dispatcher(Table(journal, FileReader), report_crash), seat, folder, _adventure_notices(start.source))
