"""The presenter of a match: it puts the models together, and carries out the actions that they offer."""

from collections.abc import Sequence

from sw_console.engine.event import Event
from sw_console.engine.preview import Preview
from sw_console.games.monopoly import bot
from sw_console.games.monopoly.present import guide, keys, menus
from sw_console.games.monopoly.present.board import describe_board
from sw_console.games.monopoly.present.ledger import ledger_pages
from sw_console.games.monopoly.present.screen import AimedCard, MatchScreen
from sw_console.games.monopoly.rules import cards
from sw_console.games.monopoly.rules.auction import least_bid
from sw_console.games.monopoly.rules.ownership import hyperdrive_reach
from sw_console.games.monopoly.state.enums import PHASES, Stage
from sw_console.games.monopoly.state.match import Match
from sw_console.games.monopoly.text.sheet import describe_space
from sw_console.games.monopoly.translation import _
from sw_console.present.forms import Item
from sw_console.present.intents import action
from sw_console.present.keys import Key
from sw_console.present.pages import Page, Pane
from sw_console.present.presenter import Frontend

_BID_STEP = 10


class MatchPresenter(MatchScreen):
    rule_pages = ("rules-monopoly",)

    def __init__(self, frontend: Frontend) -> None:
        super().__init__(frontend)
        self.panes = [Pane("ledger", _("Players"), self._ledger_pages, self._ledger_sources)]
        self._moment: object = None

    def update(self, view: Match) -> None:
        self.match, self.board = view, describe_board(view)
        moment = view.turn, view.steps, view.owners, view.players, self.may_decide
        if moment != self._moment or (self.card and self.card.holder not in view.hands):
            self._moment = moment
            self.start_afresh()

    @action
    def start_afresh(self) -> None:
        """Put any card away, and point at the space that the present decision is about."""
        match, step = self.match, self.match.steps[-1] if self.match.steps else None
        self.card, self.choices = None, ()
        self.cursor = step.space if step and step.space else match.players[match.decider].at
        if step and step.stage is Stage.AUCTION:
            self.offer = least_bid(match, step)
            self.change_bid(0)
        elif step and step.stage in (Stage.JUMP, Stage.SEIZE) and self.may_decide:
            others = [space for space in match.box.groups if match.owners[space] != step.who]
            self.choices = hyperdrive_reach(match, step.space)[0] if step.stage is Stage.JUMP else others
            suggested = bot.decide(match).partition(" ")[2]
            self.cursor = int(suggested) if suggested else self.choices[0]

    async def acted(self) -> None:
        """At a shared keyboard, put a hand away as soon as its owner has acted."""
        if self.frontend.keyboard and self.match.hands:
            await self.frontend.show_as(None)

    # Models

    def describe_space(self, number: int) -> Sequence[str]:
        return describe_space(self.match, number).lines

    def _ledger_pages(self, width: int, height: int) -> list[Page]:
        return ledger_pages(self, width, height)

    def _ledger_sources(self) -> tuple[object, ...]:
        return self.match, self.offer, self.card, self.may_decide, self.frontend.context.campaign.scene.bots

    def show_preview(self, preview: Preview | None) -> None:
        space = preview.plan.data().get("space") if preview and preview.plan else None
        self.cursor = self.cursor if space is None else space

    @property
    def busy(self) -> bool:
        return self.card is not None

    def keys(self) -> Sequence[Key]:
        return keys.match_keys(self)

    def looking_keys(self) -> Sequence[Key]:
        return keys.looking_keys()

    def hint(self) -> str:
        return guide.hint(self)

    def headline(self) -> str:
        match = self.match
        return "" if match.winner else f"{match.players[match.decider].name} · {_(PHASES[match.stage].title)}"

    def tone(self, event: Event) -> str:
        return guide.TONES.get(event.type, "")

    def guide(self) -> Sequence[Item]:
        return guide.board_guide(self.match, board_is_text=not self.frontend.in_browser)

    # Spaces and auctions

    async def take_space(self) -> None:
        if not (card := self.card):
            await self.send(f"{self.match.stage} {self.cursor}")
        elif self.cursor not in self.choices:
            self.frontend.notify_user(
                self.keys_or_taps(
                    _("Choose one of the lit spaces. tab goes to the next."), _("Tap one of the lit spaces.")
                )
            )
        elif len(chosen := (*card.chosen, self.cursor)) < len(card.aims[0].spaces):
            self._aim(card._replace(chosen=chosen))
        else:
            await self.send(f"play {card.holder} {card.word} {' '.join(map(str, chosen))}")

    @action
    def change_bid(self, steps: int) -> None:
        """Move the bid in mind to a round figure, within what may be bid."""
        if self.match.stage is not Stage.AUCTION:
            return
        step = self.match.steps[-1]
        rounded = (-(-self.offer // _BID_STEP) if steps <= 0 else self.offer // _BID_STEP) + steps
        self.offer = max(least_bid(self.match, step), min(self.match.players[step.who].cash, rounded * _BID_STEP))

    @action
    def open_award(self) -> None:
        if self.match.steps:
            self.open_form(menus.award_menu(self.match))

    # Cards

    @action
    async def show_hand(self) -> None:
        """Ask whose hand to show, or hide the one that is shown."""
        if self.match.hands:
            await self.frontend.show_as(None)
        elif self.match.stage is Stage.SAY_NO and self.may_decide:
            await self.frontend.show_as(self.match.decider)
        else:
            self.open_form(menus.whose_hand_menu(self.match, self.frontend.keyboard, then_play=False))

    @action
    async def show_hand_of(self, id: str, then_play: bool) -> None:
        await self.frontend.show_as(id)
        if then_play:
            self._open_card_menu(id)

    @action
    def open_cards(self) -> None:
        if hands := self.match.hands:
            self._open_card_menu(self.match.decider if self.match.decider in hands else next(iter(hands)))
        else:
            self.open_form(menus.whose_hand_menu(self.match, self.frontend.keyboard, then_play=True))

    def _open_card_menu(self, id: str) -> None:
        self.frontend.open_form(lambda: menus.card_menu(self.match, id))

    @action
    def choose_card(self, id: str, word: str) -> None:
        match, power = self.match, self.match.box.force[word].effect
        if obstacle := menus.why_not_playable(match, id, word):
            self.frontend.notify_user(obstacle)
        elif power in cards.SPACES_NAMED and not menus.is_discarding(match, id):
            self._aim(AimedCard(id, word, cards.aims(match, id, power)))
        else:
            self.open_form(menus.confirmation_menu(match, id, word))

    def _aim(self, card: AimedCard) -> None:
        count = len(card.chosen)
        self.card = card
        self.choices = sorted({aim.spaces[count] for aim in card.aims if aim.spaces[:count] == card.chosen})
        self.step(1)

    @action
    async def say_no(self) -> None:
        """Play Say No. With the hand hidden, try each such card until one turns out to be held."""
        id = self.match.decider
        for word in self.say_no_cards():
            await self.send(f"play {id} {word}")
            if self.match.decider != id or self.match.stage is not Stage.SAY_NO:
                return
