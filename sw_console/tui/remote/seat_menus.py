"""The menus about seats. Each item sends a command that could be typed."""

from collections.abc import Callable
from functools import partial

from sw_console.engine.command import Context
from sw_console.engine.event import GM, TABLE
from sw_console.engine.parsing.echo import echo
from sw_console.engine.seats import roles as seats
from sw_console.engine.seats.seat_settings import ALL, Request
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.seats import players_seats, seat_title, whisper_listeners
from sw_console.table.commands.basic import commands_of
from sw_console.table.commands.seats import name_in
from sw_console.table.seats.approvals import seat_notes
from sw_console.tui.console.console import Console
from sw_console.tui.widgets.menu import Menu


def own_context(console: Console) -> Context:
    """Return the context of the screen's own seat, whichever view is shown."""
    own = console.viewpoint.own
    return console.context._replace(campaign=own.campaign, seat=own.seat.name)


def _open(console: Console, make: Callable[[], Menu]) -> None:
    console.open_menu(make())


def whisper_menu(console: Console) -> Menu:
    context, joined = own_context(console), console.viewpoint.own.joined
    items = [
        Item(
            seat_title(context, seat),
            _("joined") if seat in joined else "",
            partial(console.open_line, f"whisper {seat} "),
        )
        for seat in whisper_listeners(context, joined)
    ]
    return Menu(_("Whisper"), lambda: items)


def seats_menu(console: Console) -> Menu:
    def items() -> list[Item]:
        context, joined = own_context(console), console.viewpoint.own.joined
        seating = context.campaign.seating
        arranged = (*seating.requests, *joined, *seating.removed, *seating.given.values(), *seating.held, *seating.dice)
        known = (*seats.all_seats(context.campaign), TABLE)
        parted = [seat for seat in known if seats.may_follow(context.game, context.campaign, seat)]
        rows = [
            Item(
                name_in(context, seat),
                ", ".join(seat_notes(context, seat, joined)),
                partial(_open, console, partial(seat_menu, console, seat)),
            )
            for seat in dict.fromkeys((*arranged, *parted, *players_seats(context)))
            if seat not in (GM, ALL)
        ]
        held, dice = seating.held.get(ALL, False), seating.dice.get(ALL, False)
        rows += [
            Item(key.label, _("Seat a player in a browser, by a QR code."), key.action)
            for key in console.live_keys()
            if key.keys == "I"
        ]
        return [*rows, Item(_("Every player")), *_switches(console, ALL, held=held, dice=dice)]

    return Menu(_("Seats"), items, stays=True)


def _switches(console: Console, seat: str, *, held: bool, dice: bool) -> list[Item]:
    return [
        Item(
            _("Commands"),
            _("wait for the GM") if held else _("take effect at once"),
            partial(console.send, f"seat {seat} {'free' if held else 'hold'}"),
        ),
        Item(
            _("Real dice"),
            _("allowed") if dice else _("not allowed"),
            partial(console.send, f"seat {seat} {'no-dice' if dice else 'dice'}"),
        ),
    ]


def _begin_typing(console: Console, line: str) -> None:
    console.menus.clear()
    console.open_line(line)


def _request_items(console: Console, seat: str, request: Request) -> list[Item]:
    """Return the GM's answers to a seat's request."""
    lines = [echo(line, commands_of(console.game)) for line in request.lines]
    accept = _("Agree") if request.takeback else _("Accept")
    items = [Item(accept, "; ".join(lines), partial(console.send, f"accept {seat}"))]
    if not request.takeback:
        items.append(Item(_("Change it"), "", partial(_begin_typing, console, f"accept {seat} {''.join(lines[-1:])}")))
    refuse = partial(_begin_typing, console, f"refuse {seat} ")
    return [*items, Item(_("Refuse"), _("With a reason, if you like."), refuse)]


def seat_menu(console: Console, seat: str) -> Menu:
    async def look() -> None:
        console.menus.clear()
        await console.viewpoint.show(seat)

    def items() -> list[Item]:
        context, send = own_context(console), console.send
        seating, role = context.campaign.seating, seats.role(context.game, context.campaign, seat)
        if seat in seating.removed:
            return [Item(_("Admit it again"), "", partial(send, f"seat {seat} admit"))]
        found = []
        if (request := seating.requests.get(seat)) and GM in request.waiting:
            found += _request_items(console, seat, request)
        if seats.may_follow(context.game, context.campaign, seat):
            label = _("Show the present players' view") if seat == TABLE else _("Let it change sides")
            found.append(Item(label, _("It learns that side's secrets."), partial(send, f"seat {seat} follow")))
        if seat != TABLE:
            held, dice = (each.get(seat, role.has(each)) for each in (seating.held, seating.dice))
            found += [
                *_switches(console, seat, held=held, dice=dice),
                Item(_("Give it a figure"), "", partial(_open, console, partial(_gift_menu, console, seat))),
                *(
                    Item(
                        _("Take back {name}").format(name=name_in(context, id)),
                        "",
                        partial(send, f"seat {seat} take {id}"),
                    )
                    for id, holder in seating.given.items()
                    if holder == seat
                ),
                Item(_("Whisper"), "", partial(_begin_typing, console, f"whisper {seat} ")),
            ]
        if context.game.has_gm:
            found.append(Item(_("See what it sees"), "", look))
        remove = partial(send, f"seat {seat} remove")
        return [*found, Item(_("Remove it"), _("Its screens close, and it cannot join."), remove)]

    return Menu(name_in(own_context(console), seat), items, stays=True, foot=_("enter changes it."))


def _gift_menu(console: Console, seat: str) -> Menu:
    async def give(id: str) -> None:
        console.menus.pop()
        await console.send(f"seat {seat} give {id}")

    context = own_context(console)
    game, campaign, state = context.game, context.campaign, context.view
    role = seats.role(game, campaign, seat)
    items = [
        Item(name_in(context, id), id, partial(give, id))
        for id in (*game.sides(state), *game.members(state))
        if seats.may_be_given(game, campaign, id, role.parts) and not role.commands(game, state, id)
    ]
    return Menu(_("Give it a figure"), lambda: items, stays=True)
