"""The calendar: naming the date, and reminders."""

import re

from attrs import frozen

from sw_console.engine.command import Context, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.amounts import plain_signs
from sw_console.engine.parsing.durations import whole_hours
from sw_console.engine.parsing.grammar import TEXT, Argument, argument, number
from sw_console.engine.parsing.splitting import unquoted
from sw_console.engine.state import SECONDS_AN_HOUR
from sw_console.games.d6.commands.base import YES_OR_NO, D6Command
from sw_console.games.d6.commands.galaxy.galaxy_arguments import NAME
from sw_console.games.d6.rules.galaxy.clock import SECONDS_A_DAY, change_galaxy, stored_date
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.galaxy import Reminder
from sw_console.games.d6.translation import _
from sw_console.i18n.text import quoted
from sw_console.i18n.translate import N_

MOST_REMINDERS = 500
_LONGEST_ERA, _LONGEST_REMINDER = 12, 300
_DATE = re.compile(r"(-?[0-9]{1,6})[-:/.]([0-9]{1,3})[-:/.]([0-9]{1,3})")
_LENGTH_IN_WORDS = re.compile(r"(?i)[0-9]+ (hours?|days?|weeks?|horas?|d[ií]as?|semanas?)\b")


def _read_day(text: str, context: Context) -> int:
    """Return the days from the first of year 0 to a date."""
    table = context.view.galaxy_tables["calendar"]
    if (found := _DATE.fullmatch(plain_signs(text))) is None:
        raise ValueError(_("{text} is not a date. Write YEAR:MONTH:DAY, such as 3:2:12.").format(text=quoted(text)))
    year, month, day = map(int, found.groups())
    into_year = (month - 1) * table["month_days"] + day - 1
    if not (month >= 1 and 1 <= day <= table["month_days"] and into_year < table["year_days"]):
        message = _("There is no such day: a month has {month} days, and a year {year}.")
        raise ValueError(message.format(month=table["month_days"], year=table["year_days"]))
    return int(year * table["year_days"] + into_year)


def _read_moment(text: str, context: Context) -> int:
    """Return the moment after a length of time, or the start of a date, or of the campaign's day of that number."""
    galaxy = context.view.campaign.galaxy
    if text.isascii() and text.isdecimal() and len(text) < 6:
        return (int(text) - 1) * SECONDS_A_DAY
    if not _DATE.fullmatch(plain_signs(text)):
        return context.campaign.now + whole_hours(text.removeprefix("+")) * SECONDS_AN_HOUR
    if galaxy.first_day is None:
        raise Refusal(
            Kind.ILLEGAL, _('The calendar has no date yet. Name it with "date", or give a length such as 3d.')
        )
    return int((_read_day(text, context) - galaxy.first_day) * SECONDS_A_DAY)


@frozen
class NameDate(D6Command):
    word = "date"
    summary = N_("Name today's date, as YEAR:MONTH:DAY and any era. No time passes.")
    example = "date 3:2:12 ABY"

    day: int = argument(Argument("DATE", _read_day))
    era: str = argument(NAME._replace(name="ERA", rest=True), "")

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        now = tx.state.campaign.galaxy.now
        change_galaxy(tx, first_day=self.day - now // SECONDS_A_DAY, era=self.era[:_LONGEST_ERA])
        tx.tell("dated", date=stored_date(tx.state, now))


@frozen
class Remind(D6Command):
    word = "remind"
    summary = N_(
        "Put a reminder on the calendar: after a length of time, on a date, or on a day's number. Time stops at it."
    )
    example = "remind 3d The bounty hunter lands secret=yes"

    at: int = argument(Argument("WHEN", _read_moment, pattern=_LENGTH_IN_WORDS))
    text: str = argument(TEXT)
    secret: bool = argument(YES_OR_NO, False, named=True)

    def plan(self, view: Battle) -> Plan:
        galaxy = view.campaign.galaxy
        if self.at <= galaxy.now:
            raise Refusal(Kind.ILLEGAL, _("That moment has passed."))
        if len(galaxy.reminders) >= MOST_REMINDERS:
            raise Refusal(Kind.ILLEGAL, _("There can be {most} of these at most.").format(most=MOST_REMINDERS))
        if len(self.text) > _LONGEST_REMINDER:
            raise Refusal(
                Kind.SYNTAX, _("A reminder can have {most} characters at most.").format(most=_LONGEST_REMINDER)
            )
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        new = Reminder(self.at, unquoted(self.text), self.secret)
        change_galaxy(tx, reminders=tuple(sorted((*tx.state.campaign.galaxy.reminders, new), key=lambda each: each.at)))
        tx.referee.tell("reminder-set", () if self.secret else None, text=new.text, date=stored_date(tx.state, self.at))


@frozen
class Unremind(D6Command):
    word = "unremind"
    summary = N_('Take a reminder off the calendar, by its number in "calendar".')
    example = "unremind 1"

    which: int = argument(number("N", 1, MOST_REMINDERS))

    def plan(self, view: Battle) -> Plan:
        if self.which > len(view.campaign.galaxy.reminders):
            raise Refusal(Kind.UNKNOWN, _("There is no reminder {number}.").format(number=self.which))
        return Plan()

    def act(self, tx: D6Transaction, plan: Plan) -> None:
        reminders = list(tx.state.campaign.galaxy.reminders)
        gone = reminders.pop(self.which - 1)
        change_galaxy(tx, reminders=tuple(reminders))
        tx.referee.tell("reminder-dropped", () if gone.secret else None, text=gone.text)


@frozen
class ShowCalendar(Query):
    word = "calendar"
    summary = N_("The date, where the party is, and what is coming: reminders, work, debts and jobs.")

    def report(self, context: Context) -> Report:
        from sw_console.games.d6.text.galaxy import calendar_report

        return calendar_report(context.view, context.campaign.now)


COMMANDS = (ShowCalendar, NameDate, Remind, Unremind)
