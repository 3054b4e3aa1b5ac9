"""What can be done from a character's page. The rules and the compendium are imported when it is first opened."""

from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.enums import LEVELS, Level, translate_term
from sw_console.games.d6.translation import _
from sw_console.i18n.text import percent
from sw_console.present.forms import Form, Item
from sw_console.present.intents import NOTHING, action, do, opening_line, sending

_LONGEST_NOTE = 1000


class SheetActions:
    """The actions of a figure's page, and of the small forms that open from it."""

    def __init__(self, screen: BattleScreen) -> None:
        self._screen = screen

    def _figure(self, id: str) -> Figure | None:
        figure = self._screen.battle.figures.get(id)
        return figure if figure and figure.blur is None else None

    @action
    def open_page(self, id: str) -> None:
        from sw_console.games.d6.present.characters.sheet_page import sheet_page

        self._screen.frontend.open_form(lambda: sheet_page(self._screen, id))

    @action
    def open_text(self, title: str, text: str) -> None:
        """Show the whole of a text that is too long for its row."""
        self._screen.open_form(Form(title, [Item(_("Go back"), "", NOTHING)], text, searchable=False))

    def _roll_item(self, label: str, line: str) -> Item:
        found = self._screen.preview(line)
        data = found.plan.data() if found.plan else {}
        odds = f"{data['difficulty']:>2}  {percent(data['odds']):>6}" if "odds" in data else data.get("pool", "")
        return Item(label, found.problem or odds, sending(line), dim=bool(found.problem))

    @action
    def open_skill(self, id: str, skill: str) -> None:
        """Offer to roll a skill, against each level of difficulty with its odds, or to improve it."""
        from sw_console.games.d6.commands.roll_syntax import skill_words
        from sw_console.games.d6.text.character import skill_label

        if (figure := self._figure(id)) is None:
            return
        word = "-".join(skill_words(skill).split())
        line, improving = f"roll {id} {word}", self._screen.preview(f"improve {id} {word}")
        levels = LEVELS[: LEVELS.index(Level.HEROIC) + 1]
        items = [
            self._roll_item(_("Roll"), line),
            *(self._roll_item(f"  {translate_term(level)}", f"{line} {level}") for level in levels),
            Item(_("A task or a contest") + "…", _("in the book's words"), do("compose_roll", id, skill)),
            Item(_("Something else") + "…", _("a number, a modifier or an opponent"), opening_line(f"{line} ")),
            Item(
                _("Improve"), improving.problem or improving.lines[0], sending(improving.line), bool(improving.problem)
            ),
        ]
        working = "".join(self._screen.preview(line).lines[:1])
        self._screen.open_form(Form(f"{figure.name} · {skill_label(skill)}", items, working, searchable=False))

    @action
    def open_all_skills(self, id: str) -> None:
        from sw_console.games.d6.commands.roll_syntax import skill_names
        from sw_console.games.d6.rules.dice.abilities import own_code
        from sw_console.games.d6.text.character import skill_label

        if figure := self._figure(id):
            battle = self._screen.battle
            items = [
                Item(skill_label(name), own_code(battle, figure, name).dice.in_full(), do("open_skill", id, name))
                for name in skill_names(battle, [figure])
            ]
            self._screen.open_form(Form(_("{name} rolls").format(name=figure.name), items))

    @action
    def open_sheet_item(self, id: str, key: str) -> None:
        """Offer to use an item, with what that would roll or why it cannot be done."""
        found = self._screen.preview(f"use {id} {key}")
        items = [
            Item(_("Use it"), found.problem or "".join(found.lines[-1:]), sending(found.line), bool(found.problem)),
            Item(_("Buy, sell and give") + "…", "", do("open_inventory", id)),
        ]
        self._screen.open_form(Form(translate_term(key.replace("-", " ")), items, searchable=False))

    @action
    def open_note(self, id: str, number: int, gm: bool) -> None:
        """Ask for the new text of a note, or with the number 0 for a new note."""
        if (figure := self._figure(id)) is None:
            return
        notes = (figure.gm_notes if gm else figure.player_notes) or ()
        old = notes[number - 1] if 0 < number <= len(notes) else ""
        readers = _("No player is ever sent this.") if gm else _("Only this character's player and the GM read it.")
        intro = f"{readers} {_('An empty line erases it.')}" if old else readers
        saving = do("write_note", id, number if old else 0, gm)
        self._screen.open_form(
            Form(
                _("A note on {name}").format(name=figure.name),
                (),
                intro,
                on_text=saving,
                text=old,
                longest=max(_LONGEST_NOTE, len(old)),
            )
        )

    @action
    async def write_note(self, id: str, number: int, gm: bool, text: str) -> None:
        """Add a note, in place of the one with this number if it is not 0."""
        lines = [f"unjot {id} {number}{' gm=yes' if gm else ''}"] if number else []
        lines += [f"{'gmnote' if gm else 'jot'} {id} {text}"] if text.strip() else []
        if lines:
            await self._screen.send(*lines)

    @action
    def save_stat_block(self, id: str) -> None:
        frontend = self._screen.frontend
        importer = frontend.context.game.importer()
        if importer and self._figure(id) and (data := importer.member_data(self._screen.battle, id)):
            text = importer.stat_block(data, frontend.context.reader())
            self.open_text(_("Files"), frontend.save_file(f"{id}.txt", text))

    @action
    def save_character(self, id: str, format: str) -> None:
        """Save a figure's printed sheet if the format is `html`, and otherwise its file."""
        frontend, battle = self._screen.frontend, self._screen.battle
        game, is_page = frontend.context.game, format == "html"
        if self._figure(id) and (content := (game.character_page if is_page else game.character_file)(battle, id)):
            self.open_text(_("Files"), frontend.save_file(f"{id}.{'html' if is_page else 'toml'}", content))
