"""The game's own words, as they stand in files and commands."""

from enum import StrEnum

from sw_console.engine.game import Phase
from sw_console.i18n.translate import N_

GAME = "monopoly"
SIDES = REBELS, EMPIRE = ("rebels", "empire")
BANK = NOBODY = ""
"""In place of a player's id: the other party to a payment, or the owner of an empty space."""


class SpaceKind(StrEnum):
    PLANET = "planet"
    GO = "go"
    JAIL = "jail"
    PARKING = "parking"
    GO_TO_JAIL = "go-to-jail"
    HYPERDRIVE = "hyperdrive"
    BOUNTY_HUNTER = "bounty-hunter"
    TAX = "tax"
    REBEL_CARD = "rebel-card"
    EMPIRE_CARD = "empire-card"


class Colour(StrEnum):
    BROWN = "brown"
    SKY = "sky"
    PINK = "pink"
    ORANGE = "orange"
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"


class ForceEffect(StrEnum):
    """What a card's Force half does."""

    SAY_NO = "say-no"
    LEAVE_JAIL = "leave-jail"
    SWAP_BASES = "swap-bases"
    TAKE_BASE = "take-base"
    MOVE_ANYWHERE = "move-anywhere"
    TAKE_CASH = "take-cash"
    COLLECT = "collect"
    JAIL_ENEMY = "jail-enemy"
    TAKE_CARD = "take-card"


class ChanceEffect(StrEnum):
    """What a card's Chance half does."""

    PAY_BANK = "pay-bank"
    GO_TO_JAIL = "go-to-jail"
    PAY_ENEMIES = "pay-enemies"
    GO_BACK = "go-back"
    NEXT_ENEMY_BASE = "next-enemy-base"
    DISCARD = "discard"
    LOSE_BASE = "lose-base"
    ADVANCE_TO_GO = "advance-to-go"


class Cause(StrEnum):
    """Why a player owes money, or what they may say no to."""

    RENT = "rent"
    TAX = "tax"
    FINE = "fine"
    CARD = "card"
    BOUNTY = "bounty"
    SWAP_BASES = "swap-bases"
    TAKE_BASE = "take-base"
    TAKE_CASH = "take-cash"
    JAIL_ENEMY = "jail-enemy"
    TAKE_CARD = "take-card"


class Stage(StrEnum):
    ROLL = "roll"
    JAIL = "jail"
    BUY = "buy"
    AUCTION = "auction"
    JUMP = "jump"
    SEIZE = "seize"
    SAY_NO = "say-no"
    DEBT = "debt"
    DISCARD = "discard"
    CLAIM = "claim"
    RELEASE = "release"  # the move that follows a forced fine; nobody is asked
    OVER = "over"


_ANY_MOMENT = ("play", "claim", "next")
PHASES: dict[str, Phase] = {
    Stage.ROLL: Phase(N_("Roll"), ("roll", *_ANY_MOMENT), N_('It is time to "roll".')),
    Stage.JAIL: Phase(
        N_("In jail"), ("roll", "pay", *_ANY_MOMENT), N_('A prisoner may "pay" the fine, or "roll" for a double.')
    ),
    Stage.BUY: Phase(
        N_("For sale"),
        ("buy", "auction", "award", "bid", "pass", *_ANY_MOMENT),
        N_('The space needs "buy" or "auction" first.'),
    ),
    Stage.AUCTION: Phase(
        N_("Auction"),
        ("auction", "bid", "pass", "award", "next"),
        N_('An auction is open: "bid" or "pass". No card is played until it ends (M46).'),
    ),
    Stage.JUMP: Phase(N_("Hyperdrive"), ("jump", "pass", *_ANY_MOMENT), N_('The Hyperdrive needs a "jump" first.')),
    Stage.SEIZE: Phase(
        N_("Bounty Hunter"), ("seize", *_ANY_MOMENT), N_('The Bounty Hunter must "seize" a space first (M44).')
    ),
    Stage.SAY_NO: Phase(N_("Say No?"), ("play", "pass", "next"), N_('An action waits for a Say No card, or a "pass".')),
    Stage.DEBT: Phase(N_("Debt"), ("pay", "pass", *_ANY_MOMENT), N_('A debt is due: "play" a card, or "pay".')),
    Stage.DISCARD: Phase(N_("Discard"), ("discard", *_ANY_MOMENT), N_('A card must go first, with "discard".')),
    Stage.CLAIM: Phase(N_("Rent"), ("pass", *_ANY_MOMENT), N_('Rent is owed: "claim" it, or "pass".')),
    Stage.OVER: Phase(N_("Over"), (), N_("The game is over.")),
}
