"""Playing, discarding and looking at cards. What is offered or refused depends only on the hands in the seat's view."""

from typing import Any

from attrs import frozen

from sw_console.engine.command import Context, Objection, Plan, Query, Report
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.parsing.grammar import Argument, Unfinished, argument, truth
from sw_console.engine.parsing.names import listed_names, named
from sw_console.engine.parsing.splitting import split_list
from sw_console.games.monopoly.commands.base import PLAYER, EventPlan, MonopolyCommand, read_space, refuse, space_titles
from sw_console.games.monopoly.rules import cards
from sw_console.games.monopoly.rules.cards import AT_A_PLAYER, SPACES_NAMED, Aim
from sw_console.games.monopoly.rules.ownership import enemies
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from sw_console.games.monopoly.state.enums import PHASES, Stage
from sw_console.games.monopoly.state.match import Match
from sw_console.games.monopoly.text import sheet
from sw_console.games.monopoly.translation import _
from sw_console.i18n.translate import N_


def card_titles(context: Context) -> dict[str, str]:
    """Return the title of each Force card, by the word that plays it."""
    return {word: _(card.title) for word, card in context.view.box.force.items()}


def _read_card(text: str, context: Context) -> str:
    box = context.view.box
    if text in box.force:  # as a bot gives it, which needs no titles
        return text
    return named(box.word_for(text), box.force, _("There is no card {name}."), card_titles(context))


def _offer_cards(context: Context, earlier: list[str]) -> list[str]:
    """Offer the cards in the hand, or every card in the box if the hand is hidden."""
    view: Match = context.view
    hand = view.hands.get(earlier[0].lower() if earlier else view.decider)
    return list(view.box.force) if hand is None else [view.box.cards[card].word for card in hand]


def _split(text: str, context: Context) -> tuple[str, ...]:
    """Return each player or space that a card is aimed at, as it was typed."""
    players = {id: each.name for id, each in context.view.players.items()}
    return tuple(listed_names(split_list(text), players | space_titles(context)))


def _offer_aims(context: Context, earlier: list[str]) -> list[str]:
    view: Match = context.view
    id, word, *given = (each.lower() for each in earlier)
    if id not in view.players or word not in view.box.force:
        return []
    found = [aim.words for aim in cards.aims(view, id, view.box.force[word].effect)]
    return [each[len(given)] for each in found if len(each) > len(given) and each[: len(given)] == given]


def _from_hand(view: Match, id: str, word: str) -> tuple[Objection, ...]:
    name = view.players[id].name
    if id not in view.hands:
        return (Objection(_("Only {name}'s own seat knows what is in that hand.").format(name=name), timing=True),)
    if not cards.held(view, id, word):
        refuse(_("{name} does not hold {card}.").format(name=name, card=_(view.box.force[word].title)))
    return ()


CARD = Argument("CARD", _read_card, _offer_cards, titles=card_titles)


@frozen
class Play(MonopolyCommand):
    word = "play"
    summary = N_("Play a Force card, in or out of turn. Some name an enemy, a space, or the two bases of a swap.")
    example = "play luke swap 1 39"

    id: str = argument(PLAYER)
    card: str = argument(CARD)
    given: tuple[str, ...] = argument(Argument("TARGET", _split, _offer_aims, rest=True), ())
    aim: Aim = Aim()  # noqa: RUF009

    def resolved(self, context: Context) -> "Play":
        view: Match = context.view
        power, given = view.box.force[self.card].effect, list(self.given)
        wanted = 1 if power in AT_A_PLAYER else SPACES_NAMED.get(power, 0)
        if power in AT_A_PLAYER and not given and len(hostile := enemies(view, self.id)) == 1:
            given = hostile
        if len(given) != wanted:
            names = ["ID"] if power in AT_A_PLAYER else ["GIVE", "TAKE"] if wanted == 2 else ["SPACE"] * wanted
            message = _("Use: {usage}").format(usage=" ".join([self.word, self.id, self.card, *names]))
            raise (Unfinished if len(given) < wanted else Refusal)(Kind.SYNTAX, message)
        if power in AT_A_PLAYER:
            return Play(self.id, self.card, self.given, Aim(PLAYER.read(given[0], context)))
        return Play(self.id, self.card, self.given, Aim(spaces=tuple([read_space(each, context) for each in given])))

    def actor(self, view: Match) -> str:
        return self.id

    def plan(self, view: Match) -> Plan:
        if view.winner:
            self.out_of_phase(view)
        force = view.box.force[self.card]
        if wrong := cards.aim_fault(view, self.id, force.effect, self.aim):
            refuse(wrong)
        # The hand comes last, so that at a shared keyboard nobody can try another's cards without playing one.
        objections: tuple[Objection, ...] = ()
        if wrong := cards.timing_fault(view, self.id, force.effect):
            objections = (Objection(wrong, timing=True),)
        elif self.word in PHASES[view.stage].commands:
            objections = _from_hand(view, self.id, self.card)
        values = {"card": self.card, "title": force.title, "effect": force.effect, "number": force.amount}
        return EventPlan("will-play", values, objections=objections)

    def act(self, tx: MonopolyTransaction, plan: Any) -> None:
        if card := cards.held(tx.state, self.id, self.card):
            cards.play(tx, self.id, card, self.aim)
        else:  # it was forced
            tx.tell("fizzled")


@frozen
class Discard(MonopolyCommand):
    word = "discard"
    summary = N_("Choose the Force card that a Chance card makes you give up.")
    example = "discard get-out"

    card: str = argument(CARD)

    def plan(self, view: Match) -> Plan:
        return Plan(objections=_from_hand(view, self.step(view, Stage.DISCARD).who, self.card))

    def act(self, tx: MonopolyTransaction, plan: Any) -> None:
        id = tx.pop().who
        card = cards.held(tx.state, id, self.card)
        assert card
        cards.discard(tx, id, card)


@frozen
class Waive(MonopolyCommand):
    word = "waive"
    summary = N_('Pass on Say No for the rest of this round, whatever you hold. "no" has you asked again.')
    example = "waive luke"

    id: str = argument(PLAYER)
    waives: bool = argument(
        Argument("yes|no", lambda text, context: truth(text), lambda context, earlier: ("yes", "no")), True
    )

    def actor(self, view: Match) -> str:
        return self.id

    def plan(self, view: Match) -> Plan:
        if view.winner:
            self.out_of_phase(view)
        return Plan()

    def act(self, tx: MonopolyTransaction, plan: Any) -> None:
        tx.change_player(self.id, {"waives": tx.state.round if self.waives else 0})
        tx.tell("waived" if self.waives else "unwaived", who=tx.name(self.id))


@frozen
class Hand(Query):
    word = "hand"
    summary = N_("List the cards in your hand, and what each does.")

    id: str | None = argument(PLAYER, None)

    def report(self, context: Context) -> Report:
        view: Match = context.view
        id = self.id or (context.seat if context.seat in view.players else view.decider)
        if id not in view.hands:
            message = _("Only {name}'s own seat knows what is in that hand.")
            raise Refusal(Kind.UNKNOWN, message.format(name=view.players[id].name))
        return Report({"hand": sheet.hand_words(view, id)}, sheet.hand_lines(view, id) or [_("No cards.")])


COMMANDS = (Play, Discard, Waive, Hand)
