"""A player, a space and a hand in words, for `status`, `show` and the panes."""

from collections import Counter
from typing import Any

from sw_console.engine.command import Report
from sw_console.games.monopoly.rules.ownership import bases, is_whole, rent, score, spaces_left
from sw_console.games.monopoly.state.enums import EMPIRE, GAME, REBELS, SpaceKind
from sw_console.games.monopoly.state.match import Match
from sw_console.games.monopoly.text.events import SIDE_NAMES, effect_words, numbered
from sw_console.games.monopoly.translation import _, ngettext
from sw_console.i18n.keywords import localise_keyword
from sw_console.i18n.translate import N_

_ABOUT = {
    SpaceKind.GO: N_("Collect {salary} for landing here or passing, but not by Hyperdrive."),
    SpaceKind.JAIL: N_("A prisoner collects no rent and cannot bid. The way out is a double, a card, or {fine}."),
    SpaceKind.PARKING: N_("Nothing happens here."),
    SpaceKind.GO_TO_JAIL: N_("Straight to jail, with no salary. The turn ends."),
    SpaceKind.HYPERDRIVE: N_("Jump to an empty planet space in the first zone ahead that has one."),
    SpaceKind.BOUNTY_HUNTER: N_("Take any planet space for nothing, even another player's."),
    SpaceKind.TAX: N_("Pay the bank {tax}."),
    SpaceKind.REBEL_CARD: N_("A Rebel keeps a Force card. The Empire obeys a Chance card."),
    SpaceKind.EMPIRE_CARD: N_("The Empire keeps a Force card. A Rebel obeys a Chance card."),
}


def space_name(match: Match, space: int) -> str:
    return numbered(match.box.labels[space], space)


def hand_words(match: Match, id: str) -> list[str]:
    return sorted(match.box.cards[card].word for card in match.hands[id])


def hand_rows(match: Match, id: str) -> list[tuple[str, str, str]]:
    """Return the word, the title with its count, and the effect of each kind of card in a hand."""
    counts = Counter(hand_words(match, id))
    return [
        (
            word,
            _(force.title) + (f" ×{counts[word]}" if counts[word] > 1 else ""),
            effect_words(force.effect, force.amount),
        )
        for word, force in match.box.force.items()
        if word in counts
    ]


def hand_lines(match: Match, id: str) -> list[str]:
    return [f"{title} ({localise_keyword(word, GAME)}): {effect}" for word, title, effect in hand_rows(match, id)]


def card_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)


def base_count(count: int) -> str:
    return ngettext("{count} base", "{count} bases", count).format(count=count)


def describe(match: Match, id: str) -> Report:
    """Describe a player. The lines never list the hand, since they may be shown at a shared keyboard."""
    player, held = match.players[id], sorted(bases(match, id))
    data: dict[str, Any] = {"name": player.name, "side": player.side, "cash": player.cash, "at": player.at}
    data |= {"bases": held, "jailed": player.jailed, "cards": player.cards}
    if id in match.hands:
        data["hand"] = hand_words(match, id)
    where = _("in jail") if player.jailed else _("on {place}").format(place=space_name(match, player.at))
    cash = _("{cash} credits").format(cash=player.cash)
    lines = [f"{player.name} ({_(SIDE_NAMES[player.side])}): {cash}, {card_count(player.cards)}, {where}"]
    if held:
        lines.append(f"  {base_count(len(held))}: {', '.join(space_name(match, space) for space in held)}")
    return Report(data, lines)


def describe_space(match: Match, number: int) -> Report:
    space, owner, numbers = match.box.spaces[number], match.owners[number], match.box.numbers
    data: dict[str, Any] = {"space": number, "kind": space.kind.value}
    lines = [space_name(match, number)]
    if not space.planet:
        about = _(_ABOUT[space.kind]).format(salary=numbers.salary, fine=numbers.fine, tax=numbers.tax)
        return Report(data, [*lines, about])
    whole = is_whole(match, number)
    due, from_ally = (rent(match, number, ally) if owner else 0 for ally in (False, True))
    data |= {"planet": space.planet, "price": space.price, "printed_rent": space.rent, "owner": owner or None}
    data |= {"whole": whole, "rent": due, "ally_rent": from_ally}
    lines.append(_("Price {price}, rent {rent}").format(price=space.price, rent=space.rent))
    if not owner:
        return Report(data, [*lines, _("Empty")])
    lines.append(_("Held by {name}").format(name=match.players[owner].name))
    if not due:
        return Report(data, [*lines, _("No rent: in jail")])
    has_ally = sum(each.side == match.players[owner].side for each in match.players.values()) > 1
    lines.append(
        (_("Rent now {rent}, ally {ally}") if has_ally else _("Rent now {rent}")).format(rent=due, ally=from_ally)
    )
    if whole:
        lines.append(_("Whole planet: ×2"))
    return Report(data, lines)


def balance(match: Match) -> str:
    totals = score(match)
    line = _("Bases: Rebels {rebels}, Empire {empire}, empty {left}.")
    return line.format(rebels=totals[REBELS], empire=totals[EMPIRE], left=spaces_left(match))


def overview(match: Match) -> list[str]:
    lines = [balance(match)]
    for id in match.order:
        lines += describe(match, id).lines
        if match.hands.get(id):
            lines.append("  " + _("Hand: {cards}").format(cards=", ".join(row[1] for row in hand_rows(match, id))))
    return lines
