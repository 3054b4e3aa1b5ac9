"""The queries that read the log too: the one search, and the GM's notes."""

from collections.abc import Sequence

from attrs import frozen

from sw_console.engine.command import Context, Report, Statement
from sw_console.engine.notebook.search import MOST_HITS, Hit, SearchIndex, excerpt
from sw_console.engine.notebook.state import PageKind
from sw_console.engine.parsing.grammar import TEXT, argument
from sw_console.i18n.text import folded
from sw_console.i18n.translate import N_, _
from sw_console.table.notebook.heard import Heard, HeardLog, LogQuery

_HANDOUT_EVENTS = ("handout", "handout-to")


def _last_changes(events: Sequence[Heard]) -> dict[tuple[str, str], Heard]:
    """Return the last event that wrote each page, gave each handout, or loaded an adventure."""
    found = {}
    for heard in events:
        event = heard.event
        if event.game is None and "page" in event.values:
            found["page", event.values["page"]] = heard
        elif event.game is None and event.type in _HANDOUT_EVENTS:
            found["handout", event.values["title"]] = heard
        elif event.type in ("opened", "adventure-loaded"):
            found["page", ""] = heard
    return found


def _dated(hits: Sequence[Hit], log: HeardLog, context: Context) -> list[Hit]:
    """Return the hits, each with the scene and the date of its last change. A scene's page is of that scene."""
    changes = _last_changes(log.events)
    latest = {heard.scene: heard for heard in log.events}
    dated = []
    for hit in hits:
        heard = (
            latest.get(hit.scene)
            if hit.kind == "sheet"
            else changes.get((hit.kind, hit.name), changes.get(("page", "")))
        )
        owner, _slash, key = hit.name.partition("/")
        page = context.campaign.notebook.pages_of(owner).get(key) if hit.kind == "page" else None
        scene = page.title if page and page.kind is PageKind.SCENE else hit.scene or (heard.scene if heard else "")
        dated.append(hit._replace(scene=scene, date=log.date_of(heard.entry) if heard else ""))
    return dated


def _log_hit(heard: Heard, text: str, log: HeardLog) -> Hit:
    return Hit("log", "", heard.text, text, heard.scene, log.date_of(heard.entry))


@frozen
class Find(LogQuery):
    word = "find"
    summary = N_("Search the notebook, the handouts, the sheets and the log for all of these words.")
    example = "find Vorga"

    text: str = argument(TEXT)

    def report_from(self, log: HeardLog, context: Context) -> Report:
        words, logged = folded(self.text).split(), list(reversed(log.events))
        for word in words:
            logged = [heard for heard in logged if word in heard.searchable]
        hits, count = SearchIndex(context).find(self.text)
        hits = _dated(hits, log, context)
        hits += [_log_hit(heard, excerpt(heard.text, words), log) for heard in logged[:MOST_HITS] if words]
        lines = [
            f"{hit.origin}: " + (hit.excerpt if hit.kind == "log" else f"{hit.title}: {hit.excerpt}") for hit in hits
        ]
        if (more := count + len(logged) - len(hits)) > 0:
            lines.append(_("And {count} more. Add a word to narrow the search.").format(count=more))
        return Report({"hits": [hit._asdict() for hit in hits], "more": more}, lines or [_("Nothing fits.")])


def notes_in(log: HeardLog) -> list[dict[str, str]]:
    """Return the text, the scene and the date of each line that `note` has put in a log."""
    return [
        {"text": heard.event.values["text"], "scene": heard.scene, "date": log.date_of(heard.entry)}
        for heard in log.events
        if heard.event.game is None and heard.event.type == "noted"
    ]


class Notes(LogQuery):
    word = "notes"
    summary = N_('List the lines that "note" has put in the log, each with its scene and date.')

    def report_from(self, log: HeardLog, context: Context) -> Report:
        notes = notes_in(log)
        lines = [f"{' · '.join(filter(None, (note['scene'], note['date'])))}: {note['text']}" for note in notes]
        return Report({"notes": notes}, lines or [_("There are no notes.")])


COMMANDS: tuple[type[Statement], ...] = (Find, Notes)
