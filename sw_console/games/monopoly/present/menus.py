"""The menus of a match: hands, cards, and an auction that was held aloud."""

from collections.abc import Sequence

from sw_console.games.monopoly.rules import cards
from sw_console.games.monopoly.state.enums import PHASES, ForceEffect, Stage
from sw_console.games.monopoly.state.match import Match
from sw_console.games.monopoly.text.sheet import card_count, hand_rows, space_name
from sw_console.games.monopoly.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import do, opening_line, sending


def award_menu(match: Match) -> Form:
    bidders = [id for id in match.order if not match.players[id].jailed]
    items = [Item(match.players[id].name, "", opening_line(f"award {id} ")) for id in bidders]
    items.append(Item(_("Nobody bid"), "", sending("award none")))
    intro = _("Hold the auction aloud. Who won it? The price comes next.")
    return Form(space_name(match, match.steps[-1].space), items, intro)


def whose_hand_menu(match: Match, players: Sequence[str], *, then_play: bool) -> Form:
    items = [
        Item(match.players[id].name, card_count(match.players[id].cards), do("show_hand_of", id, then_play))
        for id in sorted(players, key=lambda id: id != match.decider)
    ]
    return Form(_("Whose hand?"), items, _("The others should look away."), foot=" ")


def is_discarding(match: Match, id: str) -> bool:
    return match.stage is Stage.DISCARD and match.decider == id


def why_not_playable(match: Match, id: str, word: str) -> str:
    """Return why a card cannot be played now, or nothing if it can."""
    power = match.box.force[word].effect
    if is_discarding(match, id):
        return ""
    if "play" not in PHASES[match.stage].commands:
        return _(PHASES[match.stage].way_out)
    if power in (ForceEffect.SAY_NO, ForceEffect.LEAVE_JAIL):
        return cards.aim_fault(match, id, power, cards.Aim()) or cards.timing_fault(match, id, power)
    no_aim = "" if cards.aims(match, id, power) else _("There is nothing to play it at now (M52).")
    return cards.timing_fault(match, id, power) or no_aim


def card_menu(match: Match, id: str) -> Form:
    items = [
        Item(title, effect, do("choose_card", id, word), dim=bool(why_not_playable(match, id, word)))
        for word, title, effect in (hand_rows(match, id) if id in match.hands else [])
    ]
    title = _("Discard a card") if is_discarding(match, id) else _("Play a card")
    return Form(title, sorted(items, key=lambda item: item.dim) or [Item("", _("No cards."))])


def _target_item(match: Match, line: str, id: str) -> Item:
    target = match.players[id]
    detail = f"{_('{cash} credits').format(cash=target.cash)}, {card_count(target.cards)}"
    return Item(target.name, detail, sending(f"{line} {id}"))


def confirmation_menu(match: Match, id: str, word: str) -> Form:
    """Return the ways to play a card that names no space. Even one way is confirmed, so no stray click spends it."""
    force, line = match.box.force[word], f"play {id} {word}"
    if is_discarding(match, id):
        items = [Item(_("Discard it"), "", sending(f"discard {word}"))]
    elif force.effect in cards.AT_A_PLAYER:
        items = [_target_item(match, line, aim.player) for aim in cards.aims(match, id, force.effect)]
    else:
        items = [Item(_("Play it"), "", sending(line))]
    return Form(_(force.title), items, foot=" ")
