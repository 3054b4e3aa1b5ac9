"""The notebook's forms, for every seat: its contents, a page to read, and writing, showing and searching."""

from collections.abc import Iterator, Sequence

from sw_console.engine.command import Context
from sw_console.engine.event import GM, TABLE
from sw_console.engine.notebook.escaping import escape_title, writing_lines
from sw_console.engine.notebook.links import link_command
from sw_console.engine.notebook.lookup import Found, TableFinder, linked_page, owners_for, scene_of, scene_page
from sw_console.engine.notebook.markdown import Block, Piece, file_type, plain_text
from sw_console.engine.notebook.merging import digest_of, free_title
from sw_console.engine.notebook.search import Hit, SearchIndex
from sw_console.engine.notebook.state import LONGEST_PAGE, LONGEST_TITLE, PARTY, PageKind
from sw_console.engine.notebook.steps import is_read_aloud, passages
from sw_console.engine.parsing.names import name_key
from sw_console.engine.party.listing import player_seats
from sw_console.engine.seats.roles import is_in_party, seat_name
from sw_console.i18n.text import clean, folded, quoted
from sw_console.i18n.translate import N_, _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import NOTHING, action, do, sending
from sw_console.present.notebook.frontend import NotebookFrontend

_LISTED = 12
"""Pages of each group in the contents."""
_PAGE_OF_TITLES = 100
_MOST_LINES = 16
"""The commands that a joined seat may send as one. A page needs more only if it is mostly line breaks."""
_KIND_TITLES = {
    PageKind.SCENE: N_("Scenes"),
    PageKind.PERSON: N_("People"),
    PageKind.PLACE: N_("Places"),
    PageKind.HANDOUT: N_("Handouts to give"),
    PageKind.NOTE: N_("Pages"),
}


def hit_item(hit: Hit) -> Item:
    """Return a search's hit as an item that opens it."""
    actions = {
        "page": do("read_page", hit.name),
        "handout": do("read_handout", hit.name),
        "sheet": sending(f"status {hit.name}"),
        "log": do("read_text", hit.origin, hit.title),
    }
    label = _("Log") if hit.kind == "log" else hit.title
    return Item(label, f"{hit.excerpt}\n{hit.origin}".strip(), actions[hit.kind])


def links_of(blocks: Sequence[Block]) -> list[Piece]:
    """Return each different link in some blocks, but for those to pictures and other files."""
    return list({link.target: link for block in blocks for link in block.links if not file_type(link.target)}.values())


class PageForms:
    """It keeps nothing: each action is given the address of its page."""

    def __init__(self, frontend: NotebookFrontend) -> None:
        self._frontend = frontend

    @property
    def _context(self) -> Context:
        return self._frontend.context

    @property
    def _is_gm(self) -> bool:
        return self._context.seat == GM

    @property
    def _writes(self) -> bool:
        return self._frontend.is_host or self._context.seat != TABLE

    def _found(self, address: str) -> Found | None:
        owner, _slash, key = address.partition("/")
        page = self._context.campaign.notebook.pages_of(owner).get(key)
        return Found(owner, key, page) if page else None

    def _show(self, form: Form) -> None:
        self._frontend.open_form(lambda: form)

    def _seat_name(self, seat: str) -> str:
        return seat_name(self._context.game, self._context.view, seat)

    # The contents

    def _groups(self) -> dict[str, list[Item]]:
        """Return an item for each handout and page, under the headings of the contents."""
        view, groups = self._context.campaign, dict[str, list[Item]]()
        if view.handouts:
            heading = _("Handouts that were given") if self._is_gm else _("Handouts")
            groups[heading] = [Item(title, "", do("read_handout", title)) for title in view.handouts]
        kinds = list(_KIND_TITLES)

        def order(found: Found) -> tuple[object, ...]:
            source, kind = found.page.source, found.page.kind
            place = (source.adventure, source.order) if source and kind is PageKind.SCENE else ("", 0)
            return (
                found.owner != self._context.seat,
                found.owner != PARTY,
                found.owner,
                kinds.index(kind),
                place,
                found.key,
            )

        for found in sorted((Found(*each) for each in view.notebook.all_pages()), key=order):
            if found.owner in (GM, PARTY):
                heading = _(_KIND_TITLES[found.page.kind]) if found.owner == GM else _("The party's pages")
            else:
                heading = (
                    _("Pages of {name}").format(name=self._seat_name(found.owner)) if self._is_gm else _("Your pages")
                )
            played = _("played") if found.page.kind is PageKind.SCENE and scene_of(view, found.key) else ""
            groups.setdefault(heading, []).append(Item(found.page.title, played, do("read_page", found.address)))
        return groups

    def _tasks(self) -> Iterator[Item]:
        context = self._context
        if self._is_gm:
            here = scene_page(context.campaign)
            title = _(context.campaign.scene.title)
            opening = do("read_page", here.address) if here else do("write_new_page", GM, title)
            yield Item(_("This scene's page"), here.page.title if here else _("Write it."), opening)
            yield Item(_("Write a page"), _("It is yours until you show it."), do("name_new_page", GM))
        elif context.seat != TABLE:
            yield Item(_("Write a page"), _("Only you and the GM can read it."), do("name_new_page", context.seat))
        if self._writes and is_in_party(context.campaign.scene, self._frontend.role):
            yield Item(
                _("Write for the party"), _("Every player can read it and change it."), do("name_new_page", PARTY)
            )
        if self._is_gm:
            yield Item(_("Notes"), _("Those in the log, from every scene."), sending("notes"))
            yield Item(_("Add an adventure"), _("A folder of Markdown."), do("choose_adventure"))
            if context.campaign.notebook.adventures:
                yield Item(_("Load the files again"), _("What has been played stays."), sending("include"))

    def contents(self) -> list[Item]:
        """Return what a seat can do with the notebook, and the first pages of each group."""
        items = list(self._tasks())
        for heading, listed in self._groups().items():
            items += [Item(heading), *listed[:_LISTED]]
            if len(listed) > _LISTED:
                items.append(Item(_("All {count}…").format(count=len(listed)), "", do("list_pages", heading, 0)))
        return items or [Item("", _("The notebook has no pages."))]

    @action
    def open_notebook(self) -> None:
        search = Item(_("Search"), _("Pages, handouts, sheets and the log."), do("ask_search"))
        self._frontend.open_form(lambda: Form(_("Notebook"), [search, *self.contents()], stays=True))

    @action
    def list_pages(self, heading: str, start: int) -> None:
        listed, stop = self._groups().get(heading, []), start + _PAGE_OF_TITLES
        more = [Item(_("More…"), "", do("list_pages", heading, stop))] if len(listed) > stop else []
        self._show(Form(heading, [*listed[start:stop], *more], stays=True))

    @action
    def ask_search(self) -> None:
        self._show(Form(_("Search"), intro=_("Pages, handouts, sheets and the log."), on_text=do("search_notebook")))

    @action
    def search_notebook(self, text: str) -> None:
        if text := clean(text).strip()[:LONGEST_TITLE]:
            whole = Item(_("With the log, and with dates"), "", sending(f"find {text}"))
            self._show(Form(text, [whole, *map(hit_item, SearchIndex(self._context).find(text)[0])], stays=True))

    # Reading

    def _page_items(self, found: Found) -> Iterator[Item]:
        if self._writes:
            yield Item(_("Edit"), "", do("edit_page", found.address))
            label = _("Show it, or more…") if self._is_gm else _("More…")
            yield from (Item(label, "", do("offer_page_actions", found.address)), Item(""))
        blocks = passages(found.page)
        for number, block in enumerate(blocks, 1):
            if block.kind == "heading":
                yield Item(block.text)
            else:
                has_actions = self._is_gm or block.links
                intent = do("offer_passage_actions", found.address, number) if has_actions else NOTHING
                yield Item("»" if is_read_aloud(block) else "·", plain_text(block).removeprefix("• "), intent)
        if links := links_of(blocks):
            yield Item(_("Links"))
            yield from (Item(link.text, "", do("follow_link", link.target)) for link in links)

    @action
    def read_page(self, address: str) -> None:
        def describe() -> Form:
            if (found := self._found(address)) is None:
                return Form(_("Notebook"), [Item("", _("That page is no longer there."))])
            foot = _("enter on a passage shows it to the players.") if self._is_gm else ""
            return Form(found.page.title, list(self._page_items(found)), foot=foot, stays=True)

        self._frontend.open_form(describe)

    @action
    def read_text(self, title: str, text: str) -> None:
        self._show(Form(title, [Item("", line) for line in text.split("\n")], searchable=False))

    @action
    def read_handout(self, title: str) -> None:
        view = self._context.campaign
        held = (each[title] for each in (view.handouts, *view.notebook.given.values()) if title in each)
        self.read_text(title, next(held, _("That page is no longer there.")))

    @action
    async def follow_link(self, target: str) -> None:
        """Open what a link names, among all that this seat knows of."""
        context = self._context
        notebook = context.campaign.notebook
        handout = next((each for each in context.campaign.handouts if name_key(each) == name_key(target)), None)
        if found := linked_page(notebook, target, owners_for(notebook, context.seat)):
            self.read_page(found.address)
        elif handout:
            self.read_handout(handout)
        elif table := TableFinder(notebook, context.seat, context.game).find(target):
            self._show(Form(table.name, [Item(_("Roll the table"), str(table.dice), sending(f"random {target}"))]))
        elif (line := link_command(context, target)) and line.startswith("scene "):
            self._show(Form(target, [Item(_("Go to the scene"), "", sending(line))], confirms=True))
        elif line:
            await self._frontend.send(line)
        elif self._writes:
            write = Item(
                _("Write it."), "", do("write_new_page", PARTY if context.seat == TABLE else context.seat, target)
            )
            self._show(Form(target, [write], _("There is no page {name}.").format(name=quoted(target))))

    # Showing

    def _audiences(self, command: str) -> Iterator[Item]:
        yield Item(_("Show it to the table"), "", sending(command))
        for seat, name in player_seats(self._context.campaign, self._context.seat).items():
            yield Item(_("Show it to {name}").format(name=name), "", sending(f"{command} to={seat}"))

    @action
    def offer_passage_actions(self, address: str, number: int) -> None:
        found = self._found(address)
        for block in passages(found.page)[number - 1 : number] if found else ():
            links = [
                Item(link.text, _("Follow the link."), do("follow_link", link.target)) for link in links_of([block])
            ]
            showing = self._audiences(f"show {address} passage={number}") if self._is_gm else ()
            self._show(Form(_("Passage"), [*links, *showing], plain_text(block)[:300]))

    @action
    def offer_page_actions(self, address: str) -> None:
        if (found := self._found(address)) is None:
            return
        items = list(self._audiences(f"show {address}")) if self._is_gm else []
        if found.owner == GM and found.page.kind is not PageKind.HANDOUT:
            items.append(Item(_("Go to the scene"), _("With the party."), sending(f"enter {address}")))
        if found.owner != PARTY:
            items.append(Item(_("Share it with the party"), "", sending(f"share {address}")))
        items.append(Item(_("Change its title"), "", do("ask_page_title", address)))
        items.append(Item(_("Delete it"), _("Undo brings it back."), sending(f"unwrite {address}")))
        self._show(Form(found.page.title, items))

    # Writing

    @action
    def name_new_page(self, owner: str) -> None:
        self._show(Form(_("A new page"), intro=_("Its title:"), on_text=do("write_new_page", owner)))

    @action
    def write_new_page(self, owner: str, title: str) -> None:
        """Open the page of this title for editing. It is made when it is saved."""
        if title := " ".join(clean(title).split())[:LONGEST_TITLE]:
            found = self._found(f"{owner}/{name_key(title)}")
            text = found.page.text if found else ""
            self._edit(owner, found.page.title if found else title, digest_of(text), text)

    @action
    def edit_page(self, address: str) -> None:
        if found := self._found(address):
            self._edit(found.owner, found.page.title, digest_of(found.page.text), found.page.text)

    def _edit(self, owner: str, title: str, digest: str, text: str) -> None:
        intro = _("Markdown. [[Name]] is a link.")
        self._show(
            Form(
                title,
                intro=intro,
                on_text=do("save_page", owner, title, digest),
                text=text,
                multiline=True,
                longest=LONGEST_PAGE,
            )
        )

    @action
    async def save_page(self, owner: str, title: str, digest: str, text: str) -> None:
        """Save a page that had this digest when its editing began. If it cannot be, the text is offered again."""
        text, found = clean(text.expandtabs(4), lines=True).rstrip(), self._found(f"{owner}/{name_key(title)}")
        now, saved_as = found.page.text if found else "", title
        if digest_of(text) == digest or text == now:
            return
        if digest_of(now) != digest:
            saved_as = free_title(title, self._context.campaign.notebook.pages_of(owner))
        lines = writing_lines(f"{owner}/{saved_as}", text[:LONGEST_PAGE])
        if len(text) > LONGEST_PAGE or len(lines) > _MOST_LINES:
            self._frontend.notify_user(_("A page can have {most} characters at most.").format(most=LONGEST_PAGE))
        elif await self._frontend.send(*lines):
            if saved_as != title:
                message = _("Somebody changed that page meanwhile, so yours is saved as {title}.")
                self._frontend.notify_user(message.format(title=quoted(saved_as)))
            return
        self._edit(owner, title, digest, text)

    @action
    def ask_page_title(self, address: str) -> None:
        if found := self._found(address):
            intent = do("send_with_text", f"retitle {escape_title(address)}:")
            self._show(Form(_("Change its title"), on_text=intent, text=found.page.title))

    @action
    async def send_with_text(self, start: str, text: str) -> None:
        """Send a command of the notebook's that ends in what was typed."""
        if text.strip():
            await self._frontend.send(f"{start} {clean(text)}")

    @action
    def choose_adventure(self) -> None:
        names = sorted(self._context.reader().adventure_names(), key=folded) if self._is_gm else []
        items = [Item(name, "", sending(f"include {name}")) for name in names]
        self._show(Form(_("Add an adventure"), [*items, Item(_("A folder…"), "", do("ask_adventure_folder"))]))

    @action
    def ask_adventure_folder(self) -> None:
        intent = do("send_with_text", "include")
        self._show(Form(_("Add an adventure"), intro=_("The path of its folder:"), on_text=intent, longest=1000))
