"""The commands that read, write and show the notebook's pages."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve, frozen

from sw_console.engine.command import CampaignCommand, CampaignResult, Context, Query, Report, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, TABLE, Event
from sw_console.engine.notebook.escaping import split_titled, unescape
from sw_console.engine.notebook.lookup import Found, named_page, owners_for, split_address
from sw_console.engine.notebook.markdown import plain_text
from sw_console.engine.notebook.merging import with_page_renamed
from sw_console.engine.notebook.state import LONGEST_PAGE, LONGEST_TITLE, MOST_PAGES, MOST_PLAYER_PAGES, PARTY, Page
from sw_console.engine.notebook.steps import carried_ticks, passages, public_text, public_title
from sw_console.engine.parsing.grammar import Argument, argument, member, number
from sw_console.engine.parsing.names import as_stored, name_key
from sw_console.engine.seats.roles import all_seats, is_in_party, only, players_sides, role_in, within
from sw_console.engine.state import Campaign
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_, _
from sw_console.table.event_values import seat_names

_CONTINUES = re.compile(r"(?:[^\\:]|\\.)*: *\\c")
"""A title, and a text that starts with `\\c`."""


class _Writing(NamedTuple):
    name: str
    text: str
    continues: bool


def _writing(text: str, context: Context) -> _Writing:
    if (parts := split_titled(text)) is None:
        raise ValueError(_("Give a title, a colon and the text."))
    name, written = parts
    continues = _CONTINUES.match(text) is not None
    return _Writing(name, written.removeprefix("\\c") if continues else written, continues)


def _page_names(context: Context, earlier: list[str]) -> Iterable[str]:
    notebook = context.campaign.notebook
    return () if earlier else sorted(key for owner in (context.seat, PARTY) for key in notebook.pages_of(owner))


def _page(text: str, context: Context) -> Found:
    return named_page(context.campaign.notebook, unescape(text), context.seat)


def _whole_page(text: str, context: Context) -> Found:
    return named_page(context.campaign.notebook, unescape(text), context.seat, in_full=True)


PAGE = Argument("TITLE", _page, _page_names, rest=True)
SEAT = member("SEAT", lambda context: [TABLE, *all_seats(context.campaign)], lambda: _("There is no seat {name}."))
_WRITING = Argument("TITLE: TEXT", _writing, rest=True)


def _checked_title(title: str) -> str:
    title = " ".join(title.split())
    if not (0 < len(title) <= LONGEST_TITLE and name_key(title)):
        raise Refusal(Kind.SYNTAX, _("A title has from 1 to {most} characters.").format(most=LONGEST_TITLE))
    return title


def _require_room(campaign: Campaign, owner: str, title: str, context: Context) -> None:
    """Raise Refusal unless the seat may give this owner another page, of this title."""
    pages, most = campaign.notebook.pages_of(owner), MOST_PAGES if owner == GM else MOST_PLAYER_PAGES
    if owner == PARTY and not is_in_party(campaign.scene, role_in(campaign, context.seat)):
        raise Refusal(Kind.FORBIDDEN, _("Only the party can write its pages."))
    if name_key(title) in pages:
        raise Refusal(Kind.ILLEGAL, _("There is a page {name} already.").format(name=quoted(title)))
    if len(pages) >= most:
        raise Refusal(Kind.ILLEGAL, _("There is room for {most} pages. Delete one first.").format(most=most))


def _page_event(type: str, campaign: Campaign, context: Context, found: Found, **more: str) -> Event:
    """Return an event about a page, for those who can read the page."""
    readers = {GM: (), PARTY: players_sides(campaign.scene)}.get(found.owner, (only(found.owner),))
    audience = readers if context.seat in (GM, found.owner) else (only(context.seat), *readers)
    values = seat_names(context, name=context.seat) | {"title": found.page.title, "page": found.address}
    return Event(type, values | more, audience)


class Pages(Query):
    word = "pages"
    summary = N_("List the notebook's pages that this seat can read.")

    def report(self, context: Context) -> Report:
        found = sorted((Found(*each) for each in context.campaign.notebook.all_pages()), key=lambda each: each[:2])
        rows = [{"page": each.address, "title": each.page.title, "kind": each.page.kind.value} for each in found]
        lines = [f"{each.address}: {each.page.title}" for each in found]
        return Report({"pages": rows}, lines or [_("The notebook has no pages.")])


@frozen
class ReadPage(Query):
    word = "page"
    summary = N_('Read a page of the notebook. Its passages are numbered, for "show".')

    found: Found = argument(PAGE)

    def report(self, context: Context) -> Report:
        page = self.found.page
        lines = [f"[{index}] {plain_text(block)}" for index, block in enumerate(passages(page), 1)]
        return Report({"page": self.found.address, "title": page.title, "text": page.text}, [page.title, *lines])


@frozen
class Write(CampaignCommand):
    word = "write"
    summary = N_(
        "Write a page of the notebook in Markdown, or replace its text. \\n starts a new line. A new page is private,"
        ' unless its title starts with "party/".'
    )
    example = "write Vorga: She wants the crate, and pays 2,000."
    gm_only = False

    writing: _Writing = argument(_WRITING)

    def _page(self, campaign: Campaign, context: Context) -> Found:
        """Return the page of this title, the seat's own before the party's, or else a new one."""
        notebook = context.campaign.notebook
        seats = all_seats(campaign) if context.seat == GM else []
        owner, title = split_address(self.writing.name, [*owners_for(notebook, context.seat), *seats])
        key = name_key(title := _checked_title(title))
        for each in [owner] if owner else [context.seat] if context.seat == GM else [context.seat, PARTY]:
            if page := notebook.pages_of(each).get(key):
                return Found(each, key, page)
        _require_room(campaign, owner or context.seat, title, context)
        return Found(owner or context.seat, key, Page(title))

    def _text(self, old: str) -> str:
        return self.writing.text

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        found, notebook = self._page(campaign, context), campaign.notebook
        page = evolve(found.page, text=self._text(found.page.text))
        if len(page.text) > LONGEST_PAGE:
            raise Refusal(Kind.ILLEGAL, _("A page can have {most} characters at most.").format(most=LONGEST_PAGE))
        if found.owner == GM:
            notebook = evolve(notebook, ticks=carried_ticks(notebook, found.key, page))
        events = [] if self.writing.continues else [_page_event("page-written", campaign, context, found)]
        return evolve(campaign, notebook=notebook.with_page(found.owner, found.key, page)), *events


@frozen
class Append(Write):
    word = "append"
    summary = N_("Add a paragraph to the end of a page. A text that starts with \\c goes on with no break.")
    example = "append Vorga: She knows about the Empire."

    def _text(self, old: str) -> str:
        return old + ("\n\n" if old and not self.writing.continues else "") + self.writing.text


@frozen
class Retitle(CampaignCommand):
    word = "retitle"
    summary = N_("Give a page another title. Links to the old one still work.")
    example = "retitle Vorga: Vorga the Hutt"
    gm_only = False

    writing: _Writing = argument(_WRITING._replace(name="TITLE: TITLE"))

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        found = named_page(context.campaign.notebook, self.writing.name, context.seat)
        title = _checked_title(self.writing.text)
        if name_key(title) != found.key and name_key(title) in campaign.notebook.pages_of(found.owner):
            raise Refusal(Kind.ILLEGAL, _("There is a page {name} already.").format(name=quoted(title)))
        notebook = with_page_renamed(campaign.notebook, found.owner, found.key, title)
        return evolve(campaign, notebook=notebook), _page_event("page-retitled", campaign, context, found, new=title)


@frozen
class Unwrite(CampaignCommand):
    word = "unwrite"
    summary = N_("Delete a page of the notebook. What was shown from it stays with the players.")
    gm_only = False

    found: Found = argument(PAGE._replace(read=_whole_page))

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        notebook = campaign.notebook.with_page(self.found.owner, self.found.key, None)
        return evolve(campaign, notebook=notebook), _page_event("page-deleted", campaign, context, self.found)


@frozen
class Share(CampaignCommand):
    word = "share"
    summary = N_("Make a page the party's, which every player reads and writes. Of the GM's, they get a plain copy.")
    gm_only = False

    found: Found = argument(PAGE._replace(read=_whole_page))

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        owner, key, page = self.found
        notebook = campaign.notebook if owner == GM else campaign.notebook.with_page(owner, key, None)
        page = Page(public_title(page), public_text(page)) if owner == GM else Page(page.title, page.text)
        _require_room(campaign, PARTY, page.title, context)
        shared = Found(PARTY, name_key(page.title), page)
        return evolve(campaign, notebook=notebook.with_page(*shared)), _page_event(
            "page-shared", campaign, context, shared
        )


@frozen
class Show(CampaignCommand):
    word = "show"
    summary = N_(
        "Show a page to the table or to one seat, as a handout that they keep. With a passage's number, read only that"
        " into the log, without the page's title."
    )
    example = "show Vorga passage=1 to=han"

    found: Found = argument(PAGE._replace(read=_whole_page))
    passage: int | None = argument(number("N", 1, LONGEST_PAGE), None, named=True)
    to: str = argument(SEAT, TABLE, named=True)

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        page = self.found.page
        audience = None if self.to == TABLE else (only(self.to), within(self.to))
        to = seat_names(context, to=self.to) if audience else {}
        if self.passage:
            blocks = passages(page)
            if self.passage > len(blocks):
                raise Refusal(Kind.UNKNOWN, _("That page has {count} passages.").format(count=len(blocks)))
            values = {"text": plain_text(blocks[self.passage - 1])} | to
            return campaign, Event("read-to" if audience else "read-aloud", values, audience)
        if not (text := public_text(page)):
            raise Refusal(Kind.ILLEGAL, _("That page has nothing to show."))
        held = campaign.notebook.given.get(self.to, {}) if audience else campaign.handouts
        title = as_stored(public_title(page), held)
        if audience is None:
            return evolve(campaign, handouts=held | {title: text}), Event("handout", {"title": title, "text": text})
        notebook = evolve(campaign.notebook, given={**campaign.notebook.given, self.to: held | {title: text}})
        return evolve(campaign, notebook=notebook), Event("handout-to", {"title": title, "text": text} | to, audience)


COMMANDS: tuple[type[Statement], ...] = (Pages, ReadPage, Write, Append, Retitle, Unwrite, Share, Show)
