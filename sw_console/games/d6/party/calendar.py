"""D6's calendar, as the campaign's clock calls it. Rules are imported late: the first screen shows the date."""

from collections.abc import Sequence

from attrs import evolve

from sw_console.engine.event import Event
from sw_console.engine.party.calendar import Calendar
from sw_console.engine.referee import Referee
from sw_console.engine.state import SECONDS_AN_HOUR
from sw_console.games.d6.rules.galaxy import clock
from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.text.dates import date_text


class BattleCalendar(Calendar[Battle]):
    def with_clock(self, state: Battle, now: int) -> Battle:
        campaign = state.campaign
        if campaign.galaxy.now == now:
            return state
        return evolve(state, campaign=evolve(campaign, galaxy=evolve(campaign.galaxy, now=now)))

    def date(self, view: Battle, now: int) -> str:
        is_worth_showing = now >= SECONDS_AN_HOUR or clock.has_upkeep(view) or view.campaign.galaxy.place
        if is_worth_showing or view.campaign.galaxy.first_day is not None:
            return date_text(clock.stored_date(view, now))
        return ""

    def for_rival(self, view: Battle) -> Battle:
        galaxy = view.campaign.galaxy
        public = evolve(galaxy, purse=0, ledger={}, debts={}, jobs={}, jobs_offered=0, markets={})
        return view if public == galaxy else evolve(view, campaign=evolve(view.campaign, galaxy=public))

    def next_stop(self, state: Battle) -> int | None:
        return clock.next_stop(state)

    def pass_minutes(self, state: Battle, minutes: int, referee: Referee) -> Battle:
        from sw_console.games.d6.rules.rounds import after_command

        return after_command.between_scenes(state, minutes, referee)

    def catch_up(self, state: Battle, referee: Referee) -> Battle:
        galaxy = state.campaign.galaxy
        if not (galaxy.reminders or galaxy.work or galaxy.passage or galaxy.debts or galaxy.jobs):
            return state
        from sw_console.games.d6.rules.galaxy import dues

        tx = D6Transaction(state, referee)
        dues.catch_up(tx)
        return tx.state

    def digest(self, state: Battle, events: Sequence[Event], referee: Referee) -> None:
        from sw_console.games.d6.rules.galaxy import dues

        dues.tell_digest(D6Transaction(state, referee), events)


CALENDAR = BattleCalendar()
