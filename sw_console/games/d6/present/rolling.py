"""The forms of a skill roll: what it is against, in the book's words, and then its circumstances and its odds.

They keep no state. Each choice carries the whole roll so far, as the arguments of the presenter's `adjust_roll`.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sw_console.games.d6.commands.roll_syntax import PARTY, rollable_names
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.dice.abilities import own_code
from sw_console.games.d6.rules.dice.pace import MOST_DOUBLINGS
from sw_console.games.d6.rules.map.geometry import distance
from sw_console.games.d6.rules.skills.tables import Measure, Modifier, SkillTable, tables_for
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import LEVELS, Level, translate_term
from sw_console.games.d6.text.skill_tables import modifier_words, task_words
from sw_console.games.d6.translation import _
from sw_console.i18n.text import percent
from sw_console.present.forms import Form, Item
from sw_console.present.intents import Intent, do, opening_line, sending

_MOST_OPPONENTS = 30


def _word(name: str) -> str:
    return "-".join(name.split())


def _titled(text: str) -> str:
    return text[:1].upper() + text[1:]


class RollDraft(NamedTuple):
    """A roll that is being put together. Its fields are all that an intent may carry."""

    id: str
    skill: str
    use: str = ""
    """The name of its table."""
    against: str = ""
    """The words of the command that give its difficulty, its task or its opponent."""
    given: str = ""
    """The names of its circumstances, between commas."""
    pace: int = 0
    """The doublings of its time, or -1 to rush."""
    secret: bool = False

    def table(self, battle: Battle) -> SkillTable | None:
        """Return the table that it names, under the campaign's house rules."""
        return next((each for each in tables_for(self.skill, battle.house_rules) if each.name == self.use), None)

    @property
    def circumstances(self) -> list[str]:
        return self.given.split(",") if self.given else []

    @property
    def line(self) -> str:
        options = {"use": _word(self.use), "given": _word(self.given), "prepare": max(0, self.pace)}
        words = ["secret" if self.secret else "roll", self.id, self.skill, self.against]
        words += (f"{key}={value}" for key, value in options.items() if value)
        return " ".join(filter(None, [*words, "rush=yes" if self.pace < 0 else ""]))

    @property
    def intent(self) -> Intent:
        return do("adjust_roll", *self)


def show(screen: BattleScreen, form: Callable[[BattleScreen, RollDraft], Form], draft: RollDraft) -> None:
    """Open one of a roll's forms, unless the roller has gone."""
    if draft.id in screen.battle.figures:
        screen.open_form(form(screen, draft))


def skill_menu(battle: Battle, figure: Figure) -> Form:
    """Return all that a figure can roll."""
    items = [
        Item(_(name), str(own_code(battle, figure, name).dice), do("compose_roll", figure.id, name))
        for name in rollable_names(battle, [figure])
    ]
    return Form(_("{name} rolls").format(name=figure.name), items)


def _choice(screen: BattleScreen, label: str, detail: str, draft: RollDraft) -> Item:
    """Return an item that leads to this roll, with its odds."""
    plan = screen.preview(draft.line).plan
    odds = plan.data().get("odds") if plan else None
    return Item(label, "  ".join(filter(None, (detail, "" if odds is None else percent(odds)))), draft.intent)


def _table_items(screen: BattleScreen, draft: RollDraft, table: SkillTable, *, in_full: bool) -> Iterator[Item]:
    tables, draft = screen.battle.tables, draft._replace(use=table.name)
    yield Item(_titled(_(table.name)))
    for task in table.tasks if in_full else ():
        yield _choice(
            screen, _(task.name), task_words(tables, task), draft._replace(against=f"task={_word(task.name)}")
        )
    if table.level or table.measure is Measure.TOTAL:
        yield _choice(screen, _(table.name), translate_term(table.level or ""), draft)
    if table.opposed_by:
        skills = _(" or ").join(map(_, table.opposed_by))
        yield Item(_("Against somebody") + "…", skills, do("choose_opponent", *draft[:3]))
    if not (table.level or (table.tasks and in_full)):
        yield Item(_("Against a difficulty") + "…", "", do("compose_roll", *draft[:3]))


def _level_items(screen: BattleScreen, draft: RollDraft) -> Iterator[Item]:
    for level in LEVELS[: LEVELS.index(Level.HEROIC) + 1]:
        number = f"{screen.battle.tables.number(level):>2}"
        yield _choice(screen, translate_term(level), number, draft._replace(against=str(level)))
    yield Item(_("A number") + "…", "", do("ask_difficulty", *draft[:3]))


def _title(screen: BattleScreen, draft: RollDraft) -> str:
    return f"{screen.battle.figures[draft.id].name}: {_(draft.skill)}"


def difficulty_form(screen: BattleScreen, draft: RollDraft) -> Form:
    """Return what a skill can be rolled against: the tasks of each of its tables, an opponent, or a plain level."""
    if table := draft.table(screen.battle):
        tasks = [*_table_items(screen, draft, table, in_full=True)] if table.tasks else []
        items = [*tasks, Item(_("Any difficulty")), *_level_items(screen, draft)]
        return Form(_title(screen, draft), items, intro=_(table.text) if table.text else "")
    items, shown = [], []
    for table in tables_for(draft.skill, screen.battle.house_rules):
        items += _table_items(screen, draft, table, in_full=table.tasks not in shown)
        shown.append(table.tasks)
    items += [Item(_("Any difficulty")), Item(_("Just roll"), "", draft.intent), *_level_items(screen, draft)]
    if screen.is_gm:
        items.append(Item(_("Against somebody") + "…", "", do("choose_opponent", *draft[:3])))
    items.append(Item(_("Type the rest") + "…", "", opening_line(f"{draft.line} ")))
    return Form(_title(screen, draft), items)


def number_form(screen: BattleScreen, draft: RollDraft) -> Form:
    """Return the prompt for a difficulty number."""
    return Form(_title(screen, draft), intro=_("The difficulty number:"), on_text=do("adjust_roll", *draft[:3]))


def opponent_form(screen: BattleScreen, draft: RollDraft) -> Form:
    """Return who can oppose a roll: the party, a squad, or one figure. The nearest of the other sides come first."""
    battle, roller = screen.battle, screen.battle.figures[draft.id]
    others = [each for each in battle.everyone if each.id != roller.id and not each.is_down and each.blur is None]
    here = battle.carrier(roller).at
    others.sort(key=lambda each: (each.is_craft, each.side == roller.side, distance(here, battle.carrier(each).at)))
    names = {each.id: each.name for each in others[:_MOST_OPPONENTS]} | {name: name for name in battle.squads}
    names[PARTY] = _("The whole party")
    known = [each.id for each in others if not each.skills_hidden]
    drafts = {id: draft._replace(against=f"vs {id}") for id in names}
    items = [
        _choice(screen, names[id], "", each) if id in known else Item(names[id], "", each.intent)
        for id, each in drafts.items()
        if screen.preview(each.line).plan
    ]
    typed = Item(_("Type the rest") + "…", "", opening_line(f"roll {draft.id} {draft.skill} vs "))
    return Form(_("Against whom?"), [*items, typed])


def _toggled(draft: RollDraft, table: SkillTable, modifier: Modifier) -> RollDraft:
    """Return the draft with a circumstance once more, or without it if it is at its most. It replaces its group."""
    rivals = [each.name for each in table.modifiers if each.group and each.group == modifier.group]
    times = (draft.circumstances.count(modifier.name) + 1) % (modifier.most_times + 1)
    kept = [name for name in draft.circumstances if name != modifier.name and name not in rivals]
    return draft._replace(given=",".join([*kept, *[modifier.name] * times]))


def _switch(label: str, detail: str, times: int, draft: RollDraft) -> Item:
    return Item(f"[{times if times > 1 else 'x' if times else ' '}] {label}", detail, draft.intent)


def _pace_items(screen: BattleScreen, draft: RollDraft) -> Iterator[Item]:
    step = screen.battle.tables.dice("pace", "doubling")
    paces = {
        count: (_("Prepare, for {count} times as long").format(count=2**count), (step * count).signed())
        for count in range(1, MOST_DOUBLINGS + 1)
    }
    for pace, (label, detail) in (paces | {-1: (_("Rush, in half the time"), _("half the skill"))}).items():
        chosen = draft.pace == pace
        if chosen or not screen.preview(draft._replace(pace=pace).line).problem:
            yield _switch(label, detail, chosen, draft._replace(pace=0 if chosen else pace))


def roll_form(screen: BattleScreen, draft: RollDraft) -> Form:
    """Return the roll with its working and odds, and whatever can still be added to it."""
    preview = screen.preview(draft.line)
    is_proposal = not screen.is_gm and preview.command and preview.command.needs_approval(screen.battle)
    label = _("Ask the GM for this roll") if is_proposal else _("Roll it")
    items = [Item(label, preview.problem, sending(draft.line), dim=bool(preview.problem))]
    if screen.is_gm:
        items.append(_switch(_("In secret"), "", draft.secret, draft._replace(secret=not draft.secret)))
    if (table := draft.table(screen.battle)) and table.modifiers:
        items.append(Item(_("Circumstances")))
        items += (
            _switch(
                _(each.name), modifier_words(each), draft.circumstances.count(each.name), _toggled(draft, table, each)
            )
            for each in table.modifiers
        )
    if paces := list(_pace_items(screen, draft)):
        items += [Item(_("Time")), *paces]
    items += [Item(""), Item(_("Type the rest") + "…", "", opening_line(f"{draft.line} "))]
    lines = [*(preview.plan.explain() if preview.plan else ()), *([_(table.text)] if table and table.text else ())]
    return Form(_title(screen, draft), items, intro="\n".join(lines))
