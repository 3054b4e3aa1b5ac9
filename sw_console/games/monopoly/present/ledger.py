"""The side pane: the players, what must be decided, and the hand."""

from collections.abc import Callable, Sequence

from sw_console.games.monopoly.present.board import BASES, STYLES, token
from sw_console.games.monopoly.present.guide import lost_cards, situation
from sw_console.games.monopoly.present.screen import MatchScreen
from sw_console.games.monopoly.rules.auction import can_bid
from sw_console.games.monopoly.state.enums import PHASES, Stage
from sw_console.games.monopoly.state.match import Match
from sw_console.games.monopoly.text.sheet import hand_rows
from sw_console.games.monopoly.translation import _
from sw_console.present.intents import do, sending
from sw_console.present.pages import Page
from sw_console.present.text import Line, Span, fitted, paragraphs, width_of, wrapped


def _columns(texts: Sequence[str]) -> list[str]:
    """Pad each text to the width of its heading."""
    widths = [max(least, len(each)) for least, each in zip((4, 3, 2), _headings(), strict=True)]
    return [" " + text.rjust(width) for text, width in zip(texts, widths, strict=True)]


def _headings() -> list[str]:
    return _("cash|bases|cards").split("|")


def _player(screen: MatchScreen, id: str, width: int) -> Line:
    match = screen.match
    player, click = match.players[id], do("point_at_space", match.players[id].at)
    held = f"{BASES[player.side]}{match.owners.count(id)}"
    cash, bases, cards = _columns([str(player.cash), held, str(player.cards)])
    figures = [Span(cash, "bold"), Span(bases, f"{STYLES[player.side]} plain"), Span(cards, "dim")]
    room = width - width_of(figures) - 3
    name = [Span(player.name, STYLES[player.side] + (" underline" if id == match.winner else ""))]
    note = [Span(" " + _("jail"), "warn")] if player.jailed else []
    if screen.is_bot(id) and width_of([*name, *note]) + 1 + len(_("bot")) <= room:
        note.append(Span(" " + _("bot"), "faint"))
    named = [*fitted(name, max(1, min(width_of(name), room - width_of(note)))), *note]
    mark = Span("▶" if id == (match.winner or match.decider) else " ", "key")
    return [span._replace(click=click) for span in (mark, token(match, id), Span(" "), *fitted(named, room), *figures)]


def _bidding(screen: MatchScreen, width: int) -> list[Line]:
    match, step = screen.match, screen.match.steps[-1]
    lines: list[Line] = []
    for id in match.order:
        if id == step.other:
            state = Span(_("leads with {bid}").format(bid=step.amount), "good")
        elif id == step.who:
            state = Span(_("to bid"), "key")
        else:
            state = Span(_("still in"), "") if id in step.bidders else Span(_("out"), "faint")
        name = fitted([Span(match.players[id].name, "" if id in step.bidders else "faint")], min(14, width // 3))
        lines.append([token(match, id), Span(" "), *name, Span(" "), state])
    if screen.may_decide and can_bid(match, step):
        less, more = (do("change_bid", by) for by in (-1, 1))
        offer = Span(" " + _("Bid {bid}").format(bid=screen.offer) + " ", "key chosen", sending(f"bid {screen.offer}"))
        lines.append([Span(" - ", "key", less), offer, Span(" + ", "key", more)])
    return lines


def _hand(screen: MatchScreen, id: str, width: int, height: int) -> list[Line]:
    """List a hand, with each card's effect if there is room."""
    rows = [(do("choose_card", id, word), title, effect) for word, title, effect in hand_rows(screen.match, id)]
    if not rows:
        return [[Span(_("No cards."), "dim")]]

    def each_card(spans: Callable[[str, str], Line]) -> list[Line]:
        cards = ([span._replace(click=click) for span in spans(title, effect)] for click, title, effect in rows)
        return [line for card in cards for line in wrapped(card, width, 2)]

    for lines in (
        each_card(lambda title, effect: [Span(title, "secret bold"), Span(f"\n{effect}", "dim")]),
        each_card(lambda title, effect: [Span(title, "secret bold"), Span(f" {effect}", "dim")]),
        each_card(lambda title, effect: [Span(title, "secret bold")]),
    ):
        if len(lines) <= height:
            return lines
    listed = [span for click, title, _effect in rows for span in (Span(title, "secret bold", click), Span(", "))]
    return list(wrapped(listed[:-1], width))


def _hands(screen: MatchScreen, width: int, height: int) -> tuple[str, list[Line]]:
    match = screen.match
    if len(match.hands) == 1:
        (id,) = match.hands
        return _("{name}'s hand").format(name=match.players[id].name), _hand(screen, id, width, height)
    if not match.hands:
        show = [Span("h ", "key", do("show_hand")), Span(_("Show a hand"), "", do("show_hand"))]
        return _("Hands"), [[Span(_("Hidden."), "dim")], show]
    lines: list[Line] = []
    for id in match.order:
        titles = ", ".join(title for _word, title, _effect in hand_rows(match, id)) or _("No cards.")
        lines += wrapped([token(match, id), Span(f" {titles}", "secret")], width, 2)
    return _("Hands"), lines


def _decision_title(match: Match) -> Line:
    title = [Span(_(PHASES[match.stage].title), "title")]
    if match.winner:
        return title
    player = match.players[match.decider]
    dice = [Span(f" [{face}]", "key") for face in match.dice] if match.doubles or not match.to_roll else []
    return [Span(player.name, STYLES[player.side]), Span(" · "), *title, *dice]


def ledger_pages(screen: MatchScreen, width: int, height: int) -> list[Page]:
    match, width = screen.match, max(12, width)
    headings = [Span(text, "dim") for text in _columns(_headings())]
    players = Page([Span(_("Players"), "title")], [_player(screen, id, width) for id in match.order], (), headings)
    now: list[Line] = [*paragraphs(situation(screen), width)]
    if match.stage is Stage.AUCTION:
        now += _bidding(screen, width)
    now += paragraphs(lost_cards(screen), width, "warn")
    now += [()] * ((7 if height > 22 else 2) - len(now))
    pages = [players, Page(_decision_title(match), now)]
    room = height - 2 - len(match.order) - len(now)
    if room > 0 and (match.hands or screen.frontend.keyboard):
        title, hand = _hands(screen, width, room)
        pages.append(Page([Span(title, "title")], hand))
    return pages
