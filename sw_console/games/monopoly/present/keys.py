"""The actions that a seat can take now in a match, with their keys."""

from sw_console.games.monopoly.present.screen import MatchScreen
from sw_console.games.monopoly.rules.auction import can_bid
from sw_console.games.monopoly.rules.ownership import hyperdrive_reach
from sw_console.games.monopoly.state.enums import PHASES, Stage
from sw_console.games.monopoly.state.match import PendingStep
from sw_console.games.monopoly.translation import _
from sw_console.present.intents import NOTHING, do, opening_line, sending
from sw_console.present.keys import ARROWS, Key


def _aloud(screen: MatchScreen) -> list[Key]:
    return [Key("w", _("Auction aloud"), do("open_award"))] if screen.frontend.keyboard else []


def _auction_keys(screen: MatchScreen, step: PendingStep) -> list[Key]:
    if not can_bid(screen.match, step):
        return [Key("n", _("Pass"), sending("pass")), *_aloud(screen)]
    return [
        Key("enter", _("Bid {bid}").format(bid=screen.offer), sending(f"bid {screen.offer}")),
        Key("+ =", _("More"), do("change_bid", 1)),
        Key("-", _("Less"), do("change_bid", -1)),
        Key("n", _("Pass"), sending("pass")),
        *_aloud(screen),
        Key("1-9", _("Type a bid"), NOTHING, False),
        *(Key(digit, "", opening_line(f"bid {digit}"), False) for digit in "123456789"),
    ]


def _step_keys(screen: MatchScreen, step: PendingStep, cash: int) -> list[Key]:
    let_it_be = Key("n", _("Let it be"), sending("pass"))
    match step.stage:
        case Stage.BUY:
            price = screen.match.box.spaces[step.space].price
            buy = Key("enter", _("Buy for {price}").format(price=price), sending("buy"), cash >= price)
            return [buy, Key("a", _("Auction"), sending("auction")), *_aloud(screen)]
        case Stage.AUCTION:
            return _auction_keys(screen, step)
        case Stage.JUMP:
            jump, must_jump = Key("enter", _("Jump"), do("take_space")), hyperdrive_reach(screen.match, step.space)[1]
            return [jump] if must_jump else [jump, Key("n", _("Stay"), sending("pass"))]
        case Stage.SEIZE:
            return [Key("enter", _("Seize"), do("take_space"))]
        case Stage.SAY_NO:
            say_no = [Key("s", _("Say No"), do("say_no"))] if screen.say_no_cards() else []
            return [*say_no, let_it_be, Key("N", _("Pass all round"), sending(f"waive {step.who}"))]
        case Stage.DEBT:
            label = _("Pay {amount}").format(amount=step.amount) if cash >= step.amount else _("Give up")
            return [Key("f", label, sending("pay"))]
        case Stage.DISCARD:
            return [Key("enter", _("Discard"), do("open_cards"))]
    return [let_it_be]


def _deciding_keys(screen: MatchScreen) -> list[Key]:
    match = screen.match
    cash, fine = match.players[match.decider].cash, match.box.numbers.fine
    if match.steps:
        return _step_keys(screen, match.steps[-1], cash)
    keys = [Key("space", _("Roll"), sending("roll"))]
    if match.stage is Stage.JAIL and cash >= fine:
        keys.append(Key("f", _("Pay {amount}").format(amount=fine), sending("pay")))
    return keys


def _waiver_key(screen: MatchScreen, id: str) -> Key:
    if screen.match.players[id].waives == screen.match.round:
        return Key("N", _("Ask me about Say No"), sending(f"waive {id} no"))
    return Key("N", _("Pass all round"), sending(f"waive {id}"), False)


def looking_keys(*, shown: bool = False) -> list[Key]:
    return [Key("tab", _("Next space"), do("step", 1), shown), Key("shift+tab", "", do("step", -1), False)]


def _cursor_keys(screen: MatchScreen) -> list[Key]:
    return [
        *looking_keys(shown=bool(screen.choices)),
        Key("arrows", _("Move the cursor round the board, or across it"), NOTHING, False),
        *(Key(name, "", do("move_cursor", *way), False) for name, way in ARROWS.items()),
    ]


def match_keys(screen: MatchScreen) -> list[Key]:
    match, shared = screen.match, bool(screen.frontend.keyboard)
    if screen.card:
        cancel = Key("escape", _("Cancel"), do("start_afresh"))
        return [Key("enter", _("Choose"), do("take_space")), *_cursor_keys(screen), cancel]
    allowed = PHASES[match.stage].commands
    owed = [each.who for each in match.claims if screen.speaks_for(each.who)] if "claim" in allowed else []
    keys = [Key("c", _("Claim rent"), sending(f"claim {id}")) for id in owed[:1]]
    if screen.may_decide:
        keys += _deciding_keys(screen)
    keys += _cursor_keys(screen)
    has_own_key = match.stage is Stage.SAY_NO or (match.stage is Stage.DISCARD and screen.may_decide)
    if "play" in allowed and not has_own_key and (shared or any(match.hands.values())):
        keys.append(Key("p", _("Play a card"), do("open_cards")))
    if len(match.hands) == 1 and match.stage not in (Stage.SAY_NO, Stage.OVER):
        keys.append(_waiver_key(screen, next(iter(match.hands))))
    if shared:
        keys.append(Key("h", _("Hide the hand") if match.hands else _("Show a hand"), do("show_hand")))
    return keys
