"""Checking an adventure: its links, tables and steps, and each scene as it would be entered."""

from collections.abc import Callable, Collection, Iterator

from attrs import evolve

from sw_console.engine.command import Context
from sw_console.engine.errors import Fault, LoadError, Refusal
from sw_console.engine.event import GM
from sw_console.engine.journal import MemoryJournal
from sw_console.engine.notebook.links import link_command
from sw_console.engine.notebook.lookup import Found, TableFinder, linked_page, scene_pages
from sw_console.engine.notebook.markdown import file_type, names_in, parse
from sw_console.engine.notebook.merging import merged
from sw_console.engine.notebook.state import LoadedAdventure, Notebook, Page
from sw_console.engine.notebook.steps import StepKind, steps_of
from sw_console.engine.notebook.tables import RandomTable, spans_text, tables_in
from sw_console.engine.parsing.names import same_name
from sw_console.engine.party.arrival import players_in
from sw_console.engine.party.upkeep import update_records
from sw_console.engine.scenarios.reader import Reader
from sw_console.engine.state import Campaign
from sw_console.i18n.keywords import in_english
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import _
from sw_console.table.guest_reader import guest_reader
from sw_console.table.notebook.entering import party_for
from sw_console.table.notebook.steps import step_lines
from sw_console.table.table import Submission, Table, opening_entry

Problem = tuple[int, str]
"""A line of a page, from 0, and what is wrong there."""


def table_problems(table: RandomTable) -> Iterator[Problem]:
    """Yield the totals that no row has, and each row that cannot be rolled or shares a total with an earlier one."""
    totals, name, taken = table.dice.totals(), quoted(table.name), set[int]()
    for row in table.rows:
        own = {total for total in totals if row.low <= total <= row.high}
        if not own:
            yield row.line, _("{dice} cannot give this row of the table {name}.").format(dice=table.dice, name=name)
        elif twice := sorted(own & taken):
            yield row.line, _("The table {name} has two rows for {totals}.").format(name=name, totals=spans_text(twice))
        taken |= own
    if missing := [total for total in totals if total not in taken]:
        yield table.line, _("The table {name} has no row for {totals}.").format(name=name, totals=spans_text(missing))


def _is_endless(start: RandomTable, finder: TableFinder) -> bool:
    """Return whether every result of a table leads to other tables for ever."""
    needs: dict[RandomTable, list[set[RandomTable]]] = {}
    waiting = [start]
    while waiting:
        if (table := waiting.pop()) not in needs:
            links = ([piece.target for piece in row.result if piece.target] for row in table.rows)
            needs[table] = [set(filter(None, (finder.find(each, table) for each in row))) for row in links]
            waiting += (other for row in needs[table] for other in row)
    ending: set[RandomTable] = set()
    while more := {
        table for table, rows in needs.items() if table not in ending and any(row <= ending for row in rows)
    }:
        ending |= more
    return start not in ending


def _has_heading(page: Page, name: str) -> bool:
    return any(block.kind == "heading" and same_name(block.text, name) for block in parse(page.text))


def _leads_somewhere(target: str, page: Page, finder: TableFinder, context: Context) -> bool:
    notebook = context.campaign.notebook
    if file_type(target) or linked_page(notebook, target) or finder.find(target):
        return True
    return any(_has_heading(page, name) for name in names_in(target)) or link_command(context, target) is not None


def _page_problems(found: Found, context: Context) -> Iterator[Problem]:
    """Yield what is wrong with a page's links, its tables, and the steps that name other pages."""
    notebook, page = context.campaign.notebook, found.page
    finder, reported = TableFinder(notebook, GM, context.game, page), set()
    for link in (link for block in parse(page.text) for link in block.links):
        if not _leads_somewhere(link.target, page, finder, context):
            reported.add(link.line)
            nearest = suggestion(link.target, (each.title for each in notebook.pages_of(GM).values()))
            yield link.line, f"{_('The link to {name} leads nowhere.').format(name=quoted(link.target))} {nearest}"
    for table in tables_in(page.text, page.title):
        if table.names_dice:
            yield from table_problems(table)
        if table.names_dice and _is_endless(table, finder):
            yield table.line, _("The table {name} leads to other tables without end.").format(name=quoted(table.name))
    problems = _step_problems(found, context, (StepKind.HANDOUT, StepKind.NEXT, StepKind.TABLE))
    yield from (problem for problem in problems if problem[0] not in reported)


def _step_problems(found: Found, context: Context, kinds: Collection[StepKind]) -> Iterator[Problem]:
    """Yield why each step of these kinds would be refused. One for the party is not tried while there is none."""
    for step in steps_of(context.campaign.notebook, found):
        words = step.subject.split() if step.kind is StepKind.DO else ()
        is_for_party = step.kind is StepKind.ROLL or any(in_english(word).lower() == "party" for word in words)
        if step.kind in kinds and (not is_for_party or players_in(context.campaign.scene)):
            try:
                step_lines(step, found, context)
            except Refusal as refusal:
                yield step.line, refusal.message


class _Rehearsal:
    """Enters an adventure's scenes in their order, in a campaign that is kept only in memory."""

    def __init__(self, loaded: LoadedAdventure, reader: Callable[[], Reader], campaign: Campaign | None) -> None:
        self._loaded, self._reader = loaded, reader
        self.notebook = evolve(merged(campaign.notebook if campaign else Notebook(), loaded).notebook, scenes={})
        self.table = self._table_for(evolve(campaign, pause=None)) if campaign else None

    def _table_for(self, campaign: Campaign) -> Table:
        campaign = evolve(campaign, notebook=self.notebook)
        return Table(MemoryJournal(opening_entry(campaign), campaign), self._reader)

    def enter(self, found: Found) -> None:
        """Go on to a scene. Raises LoadError or Refusal."""
        after = self.table.campaign if self.table else None
        party, file = party_for(found.page, after) if after else None, self._loaded.places[found.key].scenario
        opening = self._reader().page_campaign(found.page, self._loaded.adventure, after, party, file)
        if self.table:
            self.table.submit(Submission(GM, f"enter {found.address}"))
        else:
            self.table = self._table_for(update_records(opening)[0])

    def context(self) -> Context:
        """Return the GM's context in the latest scene that could be entered. Like a step, it can read no file."""
        if self.table is None:
            self.table = self._table_for(self._reader().page_campaign(Page("-"), None, None, None))
        return self.table.context(GM)._replace(reader=guest_reader(self._reader))


def _located(loaded: LoadedAdventure, key: str, problem: Problem) -> tuple[str, Fault]:
    place, (line, message) = loaded.places[key], problem
    return place.file, Fault(_("line {number}").format(number=place.lines[min(line, len(place.lines) - 1)]), message)


def adventure_faults(
    loaded: LoadedAdventure, reader: Callable[[], Reader], campaign: Campaign | None = None
) -> Iterator[tuple[str, Fault]]:
    """Yield each fault of an adventure after its file, as it would be played alone or in a campaign."""
    yield from (*loaded.faults, *loaded.remarks)
    rehearsal, own_scenes = _Rehearsal(loaded, reader, campaign), dict[str, Context]()
    for found in scene_pages(rehearsal.notebook, loaded.key):
        if found.key not in loaded.places:  # it was played, and its file has gone
            continue
        try:
            rehearsal.enter(found)
            own_scenes[found.key] = rehearsal.context()
        except LoadError as error:
            yield from ((error.source, fault) for fault in error.faults)
        except Refusal as refusal:
            yield _located(loaded, found.key, (0, refusal.message))
    last = rehearsal.context()
    for key, page in loaded.pages.items():
        found = Found(GM, key, page)
        problems = set(_page_problems(found, last))
        if key in own_scenes:  # its links may name figures of later scenes, so only its steps are tried there
            problems |= set(_step_problems(found, own_scenes[key], (StepKind.ROLL, StepKind.RESERVE, StepKind.DO)))
        yield from (_located(loaded, key, problem) for problem in sorted(problems))
