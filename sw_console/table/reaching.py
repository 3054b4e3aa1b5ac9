"""Reading a line that may name somebody who is not in the present scene. No command needs to know of this."""

from sw_console.engine.command import Command, Context, Query, Statement
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import TABLE
from sw_console.engine.party import lookup
from sw_console.engine.party.gathering import gather, not_in_scene, view_of, within_reach
from sw_console.engine.plugins import load_game
from sw_console.engine.state import Campaign
from sw_console.table.commands.basic import Force, PlanOf, read_line


def read_reaching(line: str, context: Context, campaign: Campaign) -> tuple[Statement, Context]:
    """Parse a line in the seat's own scene or, failing that, in a gathering. Return the context that it needs.

    `campaign` is the whole position. A seat whose scene is waiting gives every game command in a gathering, so that
    nothing happens on its map while the GM is away. Raises Refusal.
    """
    try:
        statement = read_line(line, context)
    except Refusal as refusal:
        if refusal.kind is not Kind.UNKNOWN or context.seat == TABLE:
            raise
        return _read_elsewhere(line, context, campaign, refusal)
    if not (isinstance(statement, Command) and context.campaign.party.on_hold):
        return statement, context
    gathered = _gathered(line, context, campaign, context.game.name, always=True)
    if gathered is None:
        raise not_in_scene(None)
    try:
        return _read_gathered(line, gathered), gathered
    except Refusal as refusal:
        raise not_in_scene(None) if refusal.kind is Kind.UNKNOWN else refusal from None


def absent_members(campaign: Campaign, context: Context) -> dict[str, str]:
    """Return the names, by handle, of the members whom a seat can reach outside its own scene."""
    reach = within_reach(campaign, context.game.name, context.seat).items()
    away = {handle: each for handle, each in reach if each.is_member and each.scene != context.campaign.current}
    return lookup.titles(campaign, away)


def _read_elsewhere(line: str, context: Context, campaign: Campaign, refusal: Refusal) -> tuple[Statement, Context]:
    """Parse a line in a gathering of each game in turn, the present one first. Raise `refusal` if none will do."""
    present = context.game.name
    for game in dict.fromkeys([present, *(record.game for record in campaign.party.records.values())]):
        always = game == present and isinstance(refusal, lookup.NeedsGathering)
        if (gathered := _gathered(line, context, campaign, game, always=always)) is None:
            continue
        try:
            statement = read_line(line, gathered)
        except Refusal as later:
            if game == present and (always or later.kind is not Kind.UNKNOWN):
                refusal = later
            continue
        if isinstance(statement, Command | Query | Force):
            return _checked(statement, gathered), gathered
    raise refusal


def _gathered(line: str, context: Context, campaign: Campaign, game: str, *, always: bool) -> Context | None:
    """Return the context of a gathering of the party and those whom the line names, if one of those is absent."""
    if load_game(game).record_keeper() is None or not (reach := within_reach(campaign, game, context.seat)):
        return None
    names = lookup.titles(campaign, reach)
    wanted = lookup.mentioned(line.partition(" ")[2], names)
    absent = [names[each] for each in wanted if reach[each].scene != context.campaign.current]
    if not (absent or always):
        return None
    guests = {handle: record for handle, record in reach.items() if record.is_member or handle in wanted}
    gathering = gather(campaign, game, guests, context.seat)._replace(absent=next(iter(absent), ""))
    return context._replace(game=load_game(game), campaign=view_of(campaign, gathering), gathering=gathering)


def _read_gathered(line: str, context: Context) -> Statement:
    return _checked(read_line(line, context), context)


def _checked(statement: Statement, context: Context) -> Statement:
    """Return the statement, or raise Refusal if it makes sense only within a scene."""
    word = (statement.command if isinstance(statement, Force | PlanOf) else statement).word
    in_a_phase = any(word in phase.commands for phase in context.game.phases.values())
    if in_a_phase or word in lookup.keeper_of(context.game.name).scene_commands:
        raise not_in_scene(context.gathering)
    return statement
