"""The side pane: the players, what must be decided, and the hand."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from sw_console.core.words import _
from sw_console.games.monopoly.panes.guide import situation
from sw_console.games.monopoly.panes.marks import BASES, STYLES, token
from sw_console.games.monopoly.rules.auction import can_bid
from sw_console.games.monopoly.sheet import hand_rows
from sw_console.games.monopoly.state import Match
from sw_console.games.monopoly.terms import PHASES, Stage
from sw_console.ui.canvas import Canvas
from sw_console.ui.text import Line, Span, fitted, framed, paragraphs, width_of, wrapped

if TYPE_CHECKING:
    from sw_console.games.monopoly.panes.desk import BoardDesk


def _columns(texts: Sequence[str]) -> list[str]:
    """Each under its heading."""
    widths = [max(least, len(each)) for least, each in zip((4, 3, 2), _headings(), strict=True)]
    return [" " + text.rjust(width) for text, width in zip(texts, widths, strict=True)]


def _headings() -> list[str]:
    return _("cash|bases|cards").split("|")


def _player(desk: "BoardDesk", id: str, width: int) -> Line:
    match = desk.match
    player, click = match.players[id], partial(desk.point_at, match.players[id].at)
    held = f"{BASES[player.side]}{match.owners.count(id)}"
    cash, bases, cards = _columns([str(player.cash), held, str(player.cards)])
    figures = [Span(cash, "bold"), Span(bases, f"{STYLES[player.side]} plain"), Span(cards, "dim")]
    room = width - width_of(figures) - 3
    name = [Span(player.name, STYLES[player.side] + (" underline" if id == match.winner else ""))]
    note = [Span(" " + _("jail"), "warn")] if player.jailed else []
    if desk.is_bot(id) and width_of([*name, *note]) + 1 + len(_("bot")) <= room:
        note.append(Span(" " + _("bot"), "faint"))
    named = [*fitted(name, max(1, min(width_of(name), room - width_of(note)))), *note]
    mark = Span("▶" if id == (match.winner or match.decider) else " ", "key")
    return [span._replace(click=click) for span in (mark, token(match, id), Span(" "), *fitted(named, room), *figures)]


def _bidding(desk: "BoardDesk", width: int) -> list[Line]:
    match, step = desk.match, desk.match.steps[-1]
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
    if desk.may_decide and can_bid(match, step):
        less, more = (partial(desk.change_bid, by) for by in (-1, 1))
        offer = Span(" " + _("Bid {bid}").format(bid=desk.offer) + " ", "key chosen", desk.bid)
        lines.append([Span(" - ", "key", less), offer, Span(" + ", "key", more)])
    return lines


def _hand(desk: "BoardDesk", id: str, width: int, height: int) -> list[Line]:
    """With each card's effect, if there is room."""
    rows = [(partial(desk.choose_card, id, word), title, effect) for word, title, effect in hand_rows(desk.match, id)]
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


def _hands(desk: "BoardDesk", width: int, height: int) -> tuple[str, list[Line]]:
    match = desk.match
    if len(match.hands) == 1:
        (id,) = match.hands
        return _("{name}'s hand").format(name=match.players[id].name), _hand(desk, id, width, height)
    if not match.hands:
        show = [Span("h ", "key", desk.show_hand), Span(_("Show a hand"), "", desk.show_hand)]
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


class Ledger(Canvas):
    def __init__(self, desk: "BoardDesk") -> None:
        super().__init__("ledger")
        self._desk = desk

    def depends_on(self) -> tuple[object, ...]:
        desk = self._desk
        return desk.match, desk.offer, desk.aiming, desk.shell.context.campaign.scene.bots

    def draw(self, width: int, height: int) -> Sequence[Line]:
        desk, match, inner = self._desk, self._desk.match, max(12, width - 4)
        headings = [Span(text, "dim") for text in _columns(_headings())]
        title = [*fitted([Span(_("Players"), "title"), Span(" ")], inner - width_of(headings), "─", "frame"), *headings]
        now: list[Line] = [*paragraphs(situation(desk), inner)]
        now += _bidding(desk, inner) if match.stage is Stage.AUCTION else ()
        now += [()] * ((7 if height > 24 else 2) - len(now))
        sections = [(title, [_player(desk, id, inner) for id in match.order]), (_decision_title(match), now)]
        room = height - 4 - len(match.order) - len(now)
        if room > 0 and (match.hands or desk.shell.keyboard):
            heading, hand = _hands(desk, inner, room)
            sections.append(([Span(heading, "title")], hand))
        lines: list[Line] = []
        for heading_line, body in sections:
            last = body is sections[-1][1]
            top, *rest = framed(heading_line, body, width, max(2, height - len(lines)) if last else len(body) + 2)
            joined = [Span("├", "frame"), *top[1:-1], Span("┤", "frame")]
            lines += [joined if lines else top, *(rest if last else rest[:-1])]
        return lines
