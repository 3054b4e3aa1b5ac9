"""The commands about the party: list it, and add, retire and bring its members."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import evolve, frozen

from sw_console.engine.command import CampaignCommand, CampaignResult, Context, Query, Report, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import GM, Event
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.grammar import Argument, argument
from sw_console.engine.parsing.names import listed_names, named
from sw_console.engine.parsing.splitting import split_list
from sw_console.engine.party import listing, lookup, moving, upkeep
from sw_console.engine.party.arrival import played_scenes, players_in
from sw_console.engine.party.gathering import companions
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Campaign, Record, Standing
from sw_console.i18n.translate import N_, _

_ACTIONS = (N_("add"), N_("retire"), N_("bring"))


def _candidates(campaign: Campaign, action: str) -> dict[str, Record]:
    """Return every game's records by handle. The present game's win a clash, and members win over their namesakes."""
    found: dict[str, Record] = {}
    for game in dict.fromkeys([campaign.scene.game, *(each.game for each in campaign.party.records.values())]):
        handles = lookup.by_handle(campaign, game)
        found = (handles if action == "add" else lookup.members_first(handles)) | found
    return found


def _completions(context: Context, earlier: list[str]) -> Iterable[str]:
    if context.seat != GM or not earlier:
        return ()
    campaign, action = context.campaign, earlier[0]
    records = _candidates(campaign, action).items()
    if action == "bring":
        return [
            handle for handle, each in records if each.scene != campaign.current and lookup.is_named(campaign, each)
        ]
    return [handle for handle, each in records if each.is_member == (action == "retire")]


@frozen
class ChangeParty(CampaignCommand):
    word = "party"
    summary = N_(
        '"party add" makes somebody of any scene a member, or takes a retired one back. "party retire" ends a'
        ' membership, and keeps the record. "party bring" puts somebody from elsewhere in this scene.'
    )
    example = "party retire tull"
    during_pause = False

    action: str = argument(Argument("ACTION", lambda text, context: one_of(text, _ACTIONS), lambda *typed: _ACTIONS))
    names: str = argument(Argument("ID", lambda text, context: text, _completions, rest=True))

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        records = _candidates(campaign, self.action)
        titles = lookup.titles(campaign, records)
        names = listed_names(split_list(self.names), titles)
        handles = [named(name, titles, _("There is nobody called {name}."), titles) for name in names]
        change = {"add": _add, "retire": _retire, "bring": _bring}[self.action]
        events = []
        for key in dict.fromkeys(records[handle].key for handle in handles):
            campaign, event = change(campaign, campaign.party.records[key])
            events.append(event)
        return campaign, *events


def _news(kind: str, campaign: Campaign, record: Record) -> Event:
    """Return an event about a member, for the GM and the players who are with them."""
    on_party_side = record.scene is None or lookup.is_on_party_side(campaign, record)
    audience = tuple(companions(campaign, record)) if on_party_side else ()
    return Event(kind, {"who": lookup.name_of(campaign, record)}, audience)


def _add(campaign: Campaign, record: Record) -> tuple[Campaign, Event]:
    if record.is_member and not record.rival:
        raise Refusal(Kind.ILLEGAL, _("{name} is in the party already.").format(name=lookup.name_of(campaign, record)))
    record = evolve(record, standing=Standing.MEMBER, chosen=True, rival="")
    return upkeep.with_changed(campaign, [record]), _news("party-joined", campaign, record)


def _retire(campaign: Campaign, record: Record) -> tuple[Campaign, Event]:
    if not record.is_member:
        raise Refusal(Kind.ILLEGAL, _("{name} is not in the party.").format(name=lookup.name_of(campaign, record)))
    retired = evolve(record, standing=Standing.RETIRED, chosen=True)
    return upkeep.with_changed(campaign, [retired]), _news("party-retired", campaign, record)


def _bring(campaign: Campaign, record: Record) -> tuple[Campaign, Event]:
    if record.standing is Standing.RETIRED:
        record = evolve(record, standing=Standing.MEMBER)
    campaign = moving.bring(upkeep.with_changed(campaign, [record]), record)
    return campaign, _news("party-brought", campaign, campaign.party.records[record.key])


class _Row(NamedTuple):
    data: dict[str, object]
    line: str


def _rows_of_records(campaign: Campaign, seat: str) -> Iterator[_Row]:
    for each in listing.members_known_to(campaign, seat):
        game = load_game(each.game)
        data = game.describe(each.state, each.id).data | {"id": each.id, "name": each.name, "scene": each.scene}
        line = " · ".join(filter(None, (each.label, *each.summary, each.whereabouts)))
        yield _Row(data | {"handle": each.handle}, line)


def _rows_of_other_games(campaign: Campaign) -> Iterator[_Row]:
    """Yield the players of the games that keep no records, each as they were last seen."""
    seen = set()
    for where, scene in played_scenes(campaign).items():
        game = load_game(scene.game)
        for id in () if game.record_keeper() else players_in(scene):
            if (scene.game, id) not in seen:
                seen.add((scene.game, id))
                report = game.describe(scene.state, id)
                data = {**report.data, "id": id, "name": game.name_of(scene.state, id), "scene": where}
                yield _Row(data, " · ".join((*report.lines[:1], _(scene.title))))


class Roster(Query):
    word = "roster"
    summary = N_("List the party: how each member is, and where.")

    def report(self, context: Context) -> Report:
        rows = [*_rows_of_records(context.campaign, context.seat), *_rows_of_other_games(context.campaign)]
        lines = [row.line for row in rows] or [_("The players have no figures.")]
        return Report({"roster": [row.data for row in rows]}, lines)


COMMANDS: tuple[type[Statement], ...] = (ChangeParty, Roster)
