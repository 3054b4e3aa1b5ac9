"""Games of Monopoly for tests."""

import tomllib

import tomli_w
from attrs import evolve

from sw_console.engine.journal import MemoryJournal
from sw_console.games.monopoly.state.box import SHIPPED_BOX
from sw_console.table.table import opening_entry
from tests.support import Game

SIDES = {"luke": "rebels", "vader": "empire", "finn": "rebels", "kylo": "empire"}
PLANETS = [1, 3, 6, 8, 9, 11, 13, 14, 16, 18, 19, 21, 23, 24, 26, 27, 29, 31, 32, 34, 37, 39]


def box_data():
    return tomllib.loads(SHIPPED_BOX.read_text(encoding="utf-8"))


def scenario(ids=tuple(SIDES), **given):
    """A keyword is a player's values, or else a key of the scenario. Hands are empty unless they are given."""
    players = [{"id": id, "side": SIDES[id], "hand": [], **given.pop(id, {})} for id in ids]
    players = [{key: value for key, value in each.items() if value is not None} for each in players]
    return {"game": "monopoly", "title": "Test", "players": players, **given}


class Match(Game):
    def __init__(self, ids=tuple(SIDES), seed=1, **given):
        super().__init__(tomli_w.dumps(scenario(ids, **given)), seed)

    def roll(self, first, second, *more):
        return self.do(f"dice {first} {second}", "roll", *more)

    def land(self, space, *more):
        """Whoever's turn it is rolls 1+2 onto the space."""
        self.do(f"set {self.turn} at {(space - 3) % 40}")
        return self.roll(1, 2, *more)

    def stack(self, side, *, force=None, chance=None):
        """Leaves one such card in the deck, and the rest in the discards."""
        state, box = self.state, self.state.box
        wanted = (
            card
            for card in state.decks[side]
            if box.cards[card].word == force or box.cards[card].chance is box.chance.get(chance)
        )
        top = next(wanted)
        rest = tuple(card for card in state.decks[side] if card != top)
        state = evolve(state, decks=state.decks | {side: (top,)}, discards=state.discards + rest)
        campaign = self.table.campaign.with_scene(state=state)
        self.table.journal = MemoryJournal(opening_entry(campaign), campaign)

    def obey(self, chance, space=22):
        """Luke, a Rebel, draws this card of the Empire's."""
        self.stack("empire", chance=chance)
        return self.land(space)

    def __getitem__(self, id):
        return self._query(id)

    def _query(self, id):
        """It leaves `events` and `text` as the last command left them."""
        return self.dispatcher.send("gm", f"status {id}").data

    @property
    def turn(self):
        return self._query("")["turn"]

    @property
    def phase(self):
        return self._query("")["phase"]

    def each(self, key):
        return [self[id][key] for id in self.state.order]


def duel(**given):
    return Match(("luke", "vader"), **given)


def all_but(*spaces):
    return [each for each in PLANETS if each not in spaces]
