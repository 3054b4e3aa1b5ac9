"""The commands that roll plain dice and tables, and that keep a roll under a name."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from sw_console.engine.command import CampaignCommand, CampaignResult, Context, Shortcut, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, Event
from sw_console.engine.notebook.escaping import split_titled, unescape
from sw_console.engine.notebook.lookup import Found, TableFinder, generator_pages, scene_page
from sw_console.engine.notebook.state import LONGEST_TITLE
from sw_console.engine.notebook.tables import PlainDice, RandomTable, TableRoller, tables_in
from sw_console.engine.parsing.grammar import Argument, argument, find_command, truth
from sw_console.engine.parsing.names import as_stored, name_key, named
from sw_console.engine.referee import Referee
from sw_console.engine.seats.roles import only
from sw_console.engine.state import Campaign
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import N_, _
from sw_console.table.commands.basic import commands_of, read_line
from sw_console.table.event_values import seat_names
from sw_console.table.notebook.pages import PAGE

MOST_SAVED_ROLLS = 100
"""For each seat."""
YES_OR_NO = Argument("yes|no", lambda text, context: truth(text), lambda context, earlier: ("yes", "no"))
ON_PAGE = PAGE._replace(rest=False, offer=lambda context, earlier: ())


def _nearby_tables(context: Context) -> list[RandomTable]:
    """Return the tables of the present scene's page and the game's own. Listing every page's would be too slow."""
    here = scene_page(context.campaign)
    pages = [*([here.page] if here else []), *generator_pages(context.game)[:1]]
    return [table for page in pages for table in tables_in(page.text, page.title)]


def _table_names(context: Context, earlier: list[str]) -> Iterable[str]:
    return () if earlier else ["2d6", "d20", "d100", *(name_key(table.name) for table in _nearby_tables(context))]


@frozen
class RollRandom(CampaignCommand):
    word = "random"
    summary = N_(
        "Roll plain dice, with no wild die, or on a table of the notebook or of the game. It is in secret unless"
        " open=yes."
    )
    example = "random 2d6"
    gm_only = False
    during_pause = False

    name: str = argument(
        Argument("DICE|TABLE", lambda text, context: unescape(text).strip("[]"), _table_names, rest=True)
    )
    open: bool = argument(YES_OR_NO, False, named=True)
    page: Found | None = argument(ON_PAGE, None, named=True)

    def _finder(self, context: Context) -> TableFinder:
        first = self.page or scene_page(context.campaign)
        return TableFinder(context.campaign.notebook, context.seat, context.game, first.page if first else None)

    def subject(self, context: Context) -> PlainDice | RandomTable:
        """Return the dice or the table that it names. Raises Refusal."""
        finder = self._finder(context)
        try:
            found = PlainDice.parse(self.name) or finder.find(self.name)
        except ValueError as error:
            raise Refusal(Kind.SYNTAX, str(error)) from None
        if found is None:
            names = [table.name for table in (*(each for _page, each in finder.listed()), *_nearby_tables(context))]
            complaint = _("There is no table {name}.").format(name=quoted(self.name))
            raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(self.name, names)}")
        return found

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        # Secret rolls have streams of their own, so that they change no roll that a player sees.
        stream = f"random {context.seat} {'open' if self.open else 'secret'}"
        is_gm, queue = context.seat == GM, campaign.dice.queue
        referee = Referee(campaign.dice if is_gm else evolve(campaign.dice, queue=()))
        audience = None if self.open else () if is_gm else (only(context.seat),)
        values, subject = seat_names(context, name=context.seat), self.subject(context)
        if isinstance(subject, PlainDice):
            total, faces = subject.roll(referee, stream)
            shown = {"faces": " ".join(map(str, faces)) or f"={total}"}
            events = [Event("dice-rolled", values | {"dice": str(subject), "total": total} | shown, audience)]
        else:
            finder = self._finder(context)
            roller = TableRoller(referee, stream, finder.find)
            text = roller.roll(finder.find(self.name) or subject)
            values |= {"table": subject.name, "text": text, "working": "; ".join(roller.working)}
            events = [Event("table-rolled", values, () if is_gm else audience)]
            if is_gm and self.open:  # the table's name is the GM's own
                events.append(Event("table-result", {"text": text}, second_hand=True))
        return evolve(campaign, dice=referee.dice if is_gm else evolve(referee.dice, queue=queue)), *events


def first_accepted(lines: Sequence[str], context: Context) -> str:
    """Return the first line that can be read. Raise the first one's Refusal if none can."""
    for line in lines:
        with suppress(Refusal):
            read_line(line, context)
            return line
    read_line(lines[0], context)
    return lines[0]


def _roll_line(text: str, context: Context) -> str:
    """Return the command for a roll that may lack its command's word. Raises Refusal if it is no roll."""
    forms = [form for kind in ("roll", "secret roll") for form in context.game.step_commands.get(kind, ())]
    words = {RollRandom.word, "roll", *(form.split()[0] for form in forms)}
    if (typed := find_command(text.split()[0], commands_of(context.game))) and typed.word in words:
        return first_accepted([text], context)
    with suppress(Refusal, ValueError):
        if not (forms and text.split("+")[0].strip().upper().endswith("D")):  # 4D+2 is the game's own kind of roll
            RollRandom(text).subject(context)
            return f"{RollRandom.word} {text}"
    if not forms:
        RollRandom(text).subject(context)
    return first_accepted(
        [f"{form.split()[0]} {own}{text}" for form in forms[:1] for own in ("", f"{context.seat} ")], context
    )


def _named_roll(text: str, context: Context) -> tuple[str, str]:
    parts = split_titled(text)
    if parts is None or not 0 < len(parts[0]) <= LONGEST_TITLE:
        raise ValueError(_("Give a name, a colon and the roll."))
    name, roll = (" ".join(each.split()) for each in parts)
    return name, _roll_line(roll, context) if roll else ""


def _saved_rolls(context: Context) -> dict[str, str]:
    return context.campaign.notebook.rolls.get(context.seat, {})


def _saved_name(text: str, context: Context) -> str:
    return named(unescape(text), _saved_rolls(context), _("There is no saved roll {name}."))


@frozen
class Remember(CampaignCommand):
    word = "remember"
    summary = N_('Save a roll under a name, for "saved". A name with no roll forgets it.')
    example = "remember loot: 2d6x100"
    gm_only = False

    roll: tuple[str, str] = argument(Argument("NAME: ROLL", _named_roll, rest=True))

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        (name, line), own = self.roll, dict(_saved_rolls(context))
        audience = () if context.seat == GM else (only(context.seat),)
        if line:
            own[name := as_stored(name, own)] = line
        else:
            del own[name := _saved_name(name, context)]
        if len(own) > MOST_SAVED_ROLLS:
            raise Refusal(Kind.ILLEGAL, _("A seat can save {most} rolls at most.").format(most=MOST_SAVED_ROLLS))
        notebook = evolve(campaign.notebook, rolls={**campaign.notebook.rolls, context.seat: own})
        values = {"title": name, "roll": line} if line else {"title": name}
        return evolve(campaign, notebook=notebook), Event("roll-saved" if line else "roll-forgotten", values, audience)


@frozen
class Saved(Shortcut):
    word = "saved"
    summary = N_('Make a roll that "remember" has saved.')

    name: str = argument(
        Argument(
            "NAME",
            _saved_name,
            lambda context, earlier: () if earlier else map(name_key, _saved_rolls(context)),
            rest=True,
        )
    )

    def lines(self, context: Context) -> Sequence[str]:
        return [_saved_rolls(context)[_saved_name(self.name, context)]]


COMMANDS: tuple[type[Statement], ...] = (RollRandom, Remember, Saved)
