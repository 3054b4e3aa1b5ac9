"""The board's panes and keys, and the state between keys: the cursor, the bid in mind, and the card being aimed."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from sw_console.core.event import Event
from sw_console.core.seat import controls, is_among
from sw_console.core.words import N_, _
from sw_console.games.monopoly import bot
from sw_console.games.monopoly.panes import guide
from sw_console.games.monopoly.panes.ledger import Ledger
from sw_console.games.monopoly.panes.ring import Ring, Shown, stepped
from sw_console.games.monopoly.rules import cards
from sw_console.games.monopoly.rules.auction import can_bid, least_bid
from sw_console.games.monopoly.rules.estate import reach
from sw_console.games.monopoly.sheet import card_count, hand_rows, space_name
from sw_console.games.monopoly.state import Match
from sw_console.games.monopoly.terms import PHASES, Power, Stage
from sw_console.ui.desk import Desk, Key, Preview, Shell
from sw_console.ui.menu import Item, Menu

_ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_BID_STEP = 10
_NO_CHOICES: Sequence[int] = ()


class Aiming(NamedTuple):
    """A card that waits for its spaces to be chosen on the board."""

    holder: str
    word: str
    aims: Sequence[cards.Aim]
    chosen: tuple[int, ...] = ()


class BoardDesk(Desk):
    main_title = N_("Board")
    match: Match

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.cursor = self.offer = 0
        self.choices = _NO_CHOICES
        self.aiming: Aiming | None = None
        self._moment: object = None
        self.main = self.ring = Ring(lambda: Shown(self.match, self.cursor, self.choices), self._clicked)
        self.side = [(_("Players"), Ledger(self))]

    # The position

    def update(self, view: Match) -> None:
        self.match = view
        moment = view.turn, view.steps, view.owners, view.players, self.may_decide
        if moment != self._moment or (self.aiming and self.aiming.holder not in view.hands):
            self._moment = moment
            self._start_afresh()

    def _start_afresh(self) -> None:
        match, step = self.match, self.match.steps[-1] if self.match.steps else None
        self.aiming, self.choices = None, _NO_CHOICES
        self.cursor = step.space if step and step.space else match.players[match.decider].at
        if step and step.stage is Stage.AUCTION:
            self.offer = least_bid(match, step)
            self.change_bid(0)
        elif step and step.stage in (Stage.JUMP, Stage.SEIZE) and self.may_decide:
            others = [space for space in match.box.groups if match.owners[space] != step.who]
            self.choices = reach(match, step.space)[0] if step.stage is Stage.JUMP else others
            suggested = bot.decide(match).partition(" ")[2]
            self.cursor = int(suggested) if suggested else self.choices[0]

    def _speaks_for(self, id: str) -> bool:
        context = self.shell.context
        return id in self.shell.keyboard or controls(context.game, self.match, context.seat, id)

    @property
    def may_decide(self) -> bool:
        return not self.match.winner and self._speaks_for(self.match.decider)

    def is_bot(self, id: str) -> bool:
        context = self.shell.context
        return is_among(context.game, self.match, id, context.campaign.scene.bots)

    async def acted(self) -> None:
        """At a shared keyboard, a hand is put away as soon as its owner has acted."""
        if self.shell.keyboard and self.match.hands:
            await self.shell.show_as(None)

    # The cursor

    def point_at(self, space: int) -> None:
        self.cursor = space

    def _arrow(self, east: int, south: int) -> None:
        spaces = len(self.match.box.spaces)
        if not self.ring.is_ring:
            self._step(east + south)
            return
        self.cursor = stepped(self.cursor, spaces, east, south)

    def _step(self, by: int) -> None:
        """To the next space that can be chosen, or else to the next of all."""
        spaces = len(self.match.box.spaces)
        self.cursor = min(self.choices or range(spaces), key=lambda each: ((each - self.cursor) * by - 1) % spaces)

    def _clicked(self, space: int) -> object:
        if space == self.cursor and space in self.choices:
            return self._take_space()
        self.point_at(space)
        return None

    def show_preview(self, preview: Preview | None) -> None:
        space = preview.plan.data().get("space") if preview and preview.plan else None
        self.cursor = self.cursor if space is None else space

    async def _take_space(self) -> None:
        if not (aiming := self.aiming):
            await self.shell.send(f"{self.match.stage} {self.cursor}")
        elif self.cursor not in self.choices:
            self.shell.notify_user(_("Choose one of the lit spaces. tab goes to the next."))
        elif len(chosen := (*aiming.chosen, self.cursor)) < len(aiming.aims[0].spaces):
            self._aim(aiming._replace(chosen=chosen))
        else:
            await self.shell.send(f"play {aiming.holder} {aiming.word} {' '.join(map(str, chosen))}")

    # Auctions

    def change_bid(self, steps: int) -> None:
        """To a round figure, within what may be bid."""
        step = self.match.steps[-1]
        rounded = (-(-self.offer // _BID_STEP) if steps <= 0 else self.offer // _BID_STEP) + steps
        self.offer = max(least_bid(self.match, step), min(self.match.players[step.who].cash, rounded * _BID_STEP))

    async def bid(self) -> None:
        await self.shell.send(f"bid {self.offer}")

    def _award(self) -> None:
        winners = [
            Item(self.match.players[id].name, "", partial(self.shell.open_line, f"award {id} "))
            for id in self.match.order
            if not self.match.players[id].jailed
        ]
        items = [*winners, Item(_("Nobody bid"), "", partial(self.shell.send, "award none"))]
        intro = _("Hold the auction aloud. Who won it? The price comes next.")
        self.shell.open_menu(Menu(space_name(self.match, self.match.steps[-1].space), lambda: items, intro=intro))

    # Cards

    def _ask_whose(self, then_play: bool) -> None:
        async def show(id: str) -> None:
            await self.shell.show_as(id)
            if then_play:
                self._card_menu(id)

        players, first = self.match.players, self.match.decider
        items = [
            Item(players[id].name, card_count(players[id].cards), partial(show, id))
            for id in sorted(self.shell.keyboard, key=lambda id: id != first)
        ]
        self.shell.open_menu(Menu(_("Whose hand?"), lambda: items, intro=_("The others should look away."), foot=" "))

    async def show_hand(self) -> None:
        if self.match.hands:
            await self.shell.show_as(None)
        else:
            self._ask_whose(then_play=False)

    def _open_cards(self) -> None:
        hands = self.match.hands
        if hands:
            self._card_menu(self.match.decider if self.match.decider in hands else next(iter(hands)))
        else:
            self._ask_whose(then_play=True)

    def _discarding(self, id: str) -> bool:
        return self.match.stage is Stage.DISCARD and self.match.decider == id

    def _obstacle(self, id: str, word: str) -> str:
        """Why the card cannot be played now."""
        match, power = self.match, self.match.box.force[word].effect
        if self._discarding(id):
            return ""
        if "play" not in PHASES[match.stage].commands:
            return _(PHASES[match.stage].way_out)
        if power in (Power.SAY_NO, Power.LEAVE_JAIL):
            return cards.bad_aim(match, id, power, cards.Aim()) or cards.bad_moment(match, id, power)
        no_aim = "" if cards.aims(match, id, power) else _("There is nothing to play it at now (M52).")
        return cards.bad_moment(match, id, power) or no_aim

    def _card_menu(self, id: str) -> None:
        def items() -> list[Item]:
            rows = hand_rows(self.match, id) if id in self.match.hands else []
            found = [
                Item(title, effect, partial(self.choose_card, id, word), dim=bool(self._obstacle(id, word)))
                for word, title, effect in rows
            ]
            return sorted(found, key=lambda item: item.dim) or [Item("", _("No cards."))]

        self.shell.open_menu(Menu(_("Discard a card") if self._discarding(id) else _("Play a card"), items))

    def choose_card(self, id: str, word: str) -> None:
        """A card that is played at nothing on the board is confirmed in a menu, so no stray click spends it."""
        match, force = self.match, self.match.box.force[word]
        if obstacle := self._obstacle(id, word):
            self.shell.notify_user(obstacle)
        elif force.effect in cards.SPACES_NAMED and not self._discarding(id):
            self._aim(Aiming(id, word, cards.aims(match, id, force.effect)))
        else:
            items = self._ways_to_play(id, word)
            self.shell.open_menu(Menu(_(force.title), lambda: items, foot=" "))

    def _ways_to_play(self, id: str, word: str) -> list[Item]:
        match, power = self.match, self.match.box.force[word].effect
        if self._discarding(id):
            return [Item(_("Discard it"), "", partial(self.shell.send, f"discard {word}"))]
        if power not in cards.AT_A_PLAYER:
            return [Item(_("Play it"), "", partial(self.shell.send, f"play {id} {word}"))]
        return [
            Item(
                target.name,
                f"{_('{cash} credits').format(cash=target.cash)}, {card_count(target.cards)}",
                partial(self.shell.send, f"play {id} {word} {aim.player}"),
            )
            for aim in cards.aims(match, id, power)
            if (target := match.players[aim.player])
        ]

    def _aim(self, aiming: Aiming) -> None:
        count = len(aiming.chosen)
        self.aiming = aiming
        self.choices = sorted({aim.spaces[count] for aim in aiming.aims if aim.spaces[:count] == aiming.chosen})
        self._step(1)

    async def _say_no(self) -> None:
        """With the hand hidden, by whichever of the box's cards it turns out to hold."""
        id = self.match.decider
        for word in self._noes():
            await self.shell.send(f"play {id} {word}")
            if self.match.decider != id or self.match.stage is not Stage.SAY_NO:
                return

    def _noes(self) -> list[str]:
        match = self.match
        words = [word for word, force in match.box.force.items() if force.effect is Power.SAY_NO]
        return [w for w in words if cards.held(match, match.decider, w)][:1] if match.decider in match.hands else words

    # Keys

    @property
    def busy(self) -> bool:
        return self.aiming is not None

    def _line(self, keys: str, label: str, line: str) -> Key:
        return Key(keys, label, partial(self.shell.send, line))

    def _deciding_keys(self) -> list[Key]:
        match, line = self.match, self._line
        cash, step = match.players[match.decider].cash, match.steps[-1] if match.steps else None
        aloud = [Key("w", _("Auction aloud"), self._award)] * bool(self.shell.keyboard)
        if step is None:
            fine = match.box.numbers.fine
            pay = [line("f", _("Pay {amount}").format(amount=fine), "pay")]
            return [line("space r enter", _("Roll"), "roll"), *pay * (match.stage is Stage.JAIL and cash >= fine)]
        match step.stage:
            case Stage.BUY:
                price = match.box.spaces[step.space].price
                buy = line("enter", _("Buy for {price}").format(price=price), "buy")._replace(shown=cash >= price)
                return [buy, line("a n", _("Auction"), "auction"), *aloud]
            case Stage.AUCTION if not can_bid(match, step):
                return [line("n enter", _("Pass"), "pass"), *aloud]
            case Stage.AUCTION:
                return [
                    Key("enter", _("Bid {bid}").format(bid=self.offer), self.bid),
                    Key("+ =", _("More"), partial(self.change_bid, 1)),
                    Key("-", _("Less"), partial(self.change_bid, -1)),
                    line("n", _("Pass"), "pass"),
                    *aloud,
                    Key("1-9", _("Type a bid"), lambda: None, False),
                    *(Key(digit, "", partial(self.shell.open_line, f"bid {digit}"), False) for digit in "123456789"),
                ]
            case Stage.JUMP:
                stay = [line("n", _("Stay"), "pass")] * (not reach(match, step.space)[1])
                return [Key("enter", _("Jump"), self._take_space), *stay]
            case Stage.SEIZE:
                return [Key("enter", _("Seize"), self._take_space)]
            case Stage.SAY_NO:
                return [*[Key("s", _("Say No"), self._say_no)] * bool(self._noes()), line("n", _("Let it be"), "pass")]
            case Stage.DEBT:
                label = _("Pay {amount}").format(amount=step.amount) if cash >= step.amount else _("Give up")
                return [line("n f", label, "pay")]
            case Stage.DISCARD:
                return [Key("enter", _("Discard"), self._open_cards)]
        return [line("n", _("Let it be"), "pass")]

    def live_keys(self) -> Sequence[Key]:
        match, shared = self.match, bool(self.shell.keyboard)
        if self.aiming:
            cancel = Key("escape", _("Cancel"), self._start_afresh)
            return [Key("enter", _("Choose"), self._take_space), *self._cursor_keys(), cancel]
        open_to = PHASES[match.stage].commands
        owed = [each.who for each in match.claims if self._speaks_for(each.who)] if "claim" in open_to else []
        can_play = "play" in open_to and (shared or any(match.hands.values()))
        return [
            *(self._line("c", _("Claim rent"), f"claim {id}") for id in owed[:1]),
            *(self._deciding_keys() if self.may_decide else ()),
            *self._cursor_keys(),
            *[Key("p", _("Play a card"), self._open_cards, match.stage is not Stage.SAY_NO)] * can_play,
            *[Key("h", _("Hide the hand") if match.hands else _("Show a hand"), self.show_hand)] * shared,
        ]

    def _cursor_keys(self) -> list[Key]:
        return [
            *(key._replace(shown=bool(self.choices and key.label)) for key in self.looking_keys()),
            Key("arrows", _("Move the cursor round the board, or across it"), lambda: None, False),
            *(Key(name, "", partial(self._arrow, *way), False) for name, way in _ARROWS.items()),
        ]

    def looking_keys(self) -> Sequence[Key]:
        return [
            Key("tab", _("Next space"), partial(self._step, 1), False),
            Key("shift+tab", "", partial(self._step, -1), False),
        ]

    # Words

    def hint(self) -> str:
        return guide.hint(self)

    def headline(self) -> str:
        match = self.match
        return "" if match.winner else f"{match.players[match.decider].name} · {_(PHASES[match.stage].title)}"

    def tone(self, event: Event) -> str:
        return guide.TONES.get(event.type, "")

    def guide(self) -> Sequence[Item]:
        return guide.board_guide(self.match)
