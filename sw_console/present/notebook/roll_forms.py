"""The form of plain dice, saved rolls and tables, for every seat."""

from collections.abc import Iterator

from sw_console.engine.event import GM
from sw_console.engine.notebook.escaping import escape_title
from sw_console.engine.notebook.lookup import TableFinder, generator_pages, scene_page
from sw_console.engine.notebook.tables import tables_in
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import action, do, sending
from sw_console.present.notebook.frontend import NotebookFrontend

_COMMON_DICE = ("1d6", "2d6", "d20", "d100")


class RollForms:
    def __init__(self, frontend: NotebookFrontend) -> None:
        self._frontend = frontend

    def _show(self, form: Form) -> None:
        self._frontend.open_form(lambda: form)

    def _saved(self) -> dict[str, str]:
        context = self._frontend.context
        return context.campaign.notebook.rolls.get(context.seat, {})

    def _tables(self, flag: str) -> Iterator[Item]:
        """Yield this scene's tables, then the seat's others, and then the game's."""
        context = self._frontend.context
        here = scene_page(context.campaign)
        own = TableFinder(context.campaign.notebook, context.seat, context.game).listed()
        if own:
            yield Item(_("Your tables"))
        for address, table in sorted(own, key=lambda each: not here or each[0] != here.address):
            yield Item(table.name, str(table.dice), sending(f"random {escape_title(table.name)} page={address}{flag}"))
        for page in generator_pages(context.game)[:1]:
            yield Item(_("Generators"))
            for table in tables_in(page.text, page.title):
                if table.names_dice:
                    yield Item(table.name, str(table.dice), sending(f"random {table.name}{flag}"))

    @action
    def open_tables(self, in_the_open: bool = False) -> None:
        is_own_view = not self._frontend.is_host or self._frontend.context.seat == GM
        flag = " open=yes" if in_the_open or not is_own_view else ""  # on another's view, a secret one would not show
        items = [
            Item(name, self._frontend.echo(line), sending(f"saved {name}")) for name, line in self._saved().items()
        ]
        items = [Item(_("Saved rolls")), *items] if items else []
        items += [Item(_("Plain dice")), *(Item(dice, "", sending(f"random {dice}{flag}")) for dice in _COMMON_DICE)]
        items.append(Item(_("Other dice…"), "", do("ask_dice", flag.strip())))
        if is_own_view:
            other_way = _("Roll in secret instead") if flag else _("Roll in the open instead")
            items += [
                Item(other_way, "", do("open_tables", not flag)),
                Item(_("Save a roll…"), "", do("ask_roll_name")),
            ]
            items += [Item(_("Forget a saved roll…"), "", do("choose_roll_to_forget"))] if self._saved() else []
        title = _("Roll in the open") if flag else _("Roll in secret")
        self._show(Form(title, [*items, *self._tables(flag)]))

    @action
    def ask_dice(self, flag: str) -> None:
        intro = _("Dice such as 3d8+2 or 2d6x100, or the name of any table or list.")
        self._show(Form(_("Plain dice"), intro=intro, on_text=do("send_with_text", f"random {flag}".strip())))

    @action
    def ask_roll_name(self) -> None:
        self._show(Form(_("Save a roll…"), intro=_("Its name:"), on_text=do("ask_roll_to_save")))

    @action
    def ask_roll_to_save(self, name: str) -> None:
        if name := clean(name).strip():
            intro = _("Plain dice, a table, or a roll of the game, such as 4D+2 or a skill.")
            self._show(Form(name, intro=intro, on_text=do("send_with_text", f"remember {escape_title(name)}:")))

    @action
    def choose_roll_to_forget(self) -> None:
        items = [Item(name, line, sending(f"remember {escape_title(name)}:")) for name, line in self._saved().items()]
        self._show(Form(_("Forget a saved roll…"), items))
