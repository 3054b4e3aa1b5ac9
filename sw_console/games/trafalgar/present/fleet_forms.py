"""The forms for a fleet's divisions: their standing orders, and for the host, who commands each."""

from sw_console.engine.seats.captains import BOT
from sw_console.games.trafalgar.present.screen import SeaScreen
from sw_console.games.trafalgar.state.divisions import Division, commanded, division_of, divisions
from sw_console.games.trafalgar.text.fleet import (
    ORDER_EFFECTS,
    ORDER_TITLES,
    division_notes,
    division_title,
    seat_names,
)
from sw_console.games.trafalgar.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import do, sending


def _order_items(id: str, *, explained: bool) -> list[Item]:
    return [
        Item(_(title), _(ORDER_EFFECTS[order]) if explained else "", sending(f"standing {id} {order or 'none'}"))
        for order, title in ORDER_TITLES.items()
    ]


def _own_divisions(screen: SeaScreen) -> list[Division]:
    """Return the divisions that have ships of this seat's, that of the chosen ship first."""
    battle, side = screen.battle, screen.side or ""
    own = {ship.id for ship in commanded(battle, battle.seats, side)}
    found = [each for each in divisions(battle, side) if any(ship.id in own for ship in each.ships)]
    return sorted(found, key=lambda each: screen.ship not in each.ships)


def standing_orders_form(screen: SeaScreen) -> Form:
    """Offer each standing order to all of a seat's ships, and then to each of its divisions."""
    battle, own = screen.battle, _own_divisions(screen)
    items = [Item(_("All your ships")), *_order_items(screen.side or "", explained=True)] if len(own) > 1 else []
    for division in own:
        heading = f"{division_title(battle, division)}: {division_notes(battle, battle.seats, division)}"
        items += [Item(heading), *_order_items(division.ships[0].id, explained=len(own) == 1)]
    if (ship := screen.ship) and screen.commands(ship):
        name, present = battle.names[ship.id], division_of(battle, ship)
        moves = [
            Item(_("Join {division}").format(division=division_title(battle, each)), "", sending(line))
            for each in divisions(battle, ship.side)
            if each.id != present.id and (line := f"attach {ship.id} {each.ships[0].id}")
        ]
        if len(present.ships) > 1:
            moves.append(Item(_("Form a division of its own"), "", sending(f"attach {ship.id} {ship.id}")))
        items += [Item(name), *moves] if moves else []
    if screen.frontend.is_host:
        items += [Item(""), Item(_("Give a division to a player or the bot"), "", do("open_commanders"))]
    return Form(_("Standing orders"), items, _("Ships carry them out as each phase ends, unless you order otherwise."))


def commanders_form(screen: SeaScreen) -> Form:
    """Offer the host each division, to give to a captain or the bot. Those of a side out of view are not known."""
    battle, seats, items = screen.battle, screen.battle.seats, []
    bots = screen.frontend.context.campaign.scene.bots
    for side in (each for each in battle.sides if each not in bots):
        joined = [seat for seat in seats.joined if seat in battle.ships and battle.ships[seat].side == side]
        items += [
            Item(seat_names(battle, [side])),
            Item(_("The rest to the bot"), _("Every ship that nobody has."), sending(f"division {side} {BOT}")),
            Item(_("Take all back"), "", sending(f"division {side} none")),
        ]
        is_known = any(ship.side == side and ship.posts for ship in battle.fleet)
        for division in divisions(battle, side) if is_known else ():
            first = division.ships[0].id
            items.append(Item(f"{division_title(battle, division)}: {division_notes(battle, seats, division)}"))
            for seat in dict.fromkeys((first, *joined)):
                label = _("To the captain of {name}").format(name=battle.names[seat])
                items.append(Item(label, "", sending(f"division {first} {seat}")))
            items.append(Item(_("To the bot"), "", sending(f"division {first} {BOT}")))
        for seat in () if is_known else joined:
            label = _("Its division to the captain of {name}").format(name=battle.names[seat])
            items.append(Item(label, "", sending(f"division {seat} {seat}")))
    return Form(_("Who commands"), items, _("A captain joins in the seat of a ship."), stays=True)
