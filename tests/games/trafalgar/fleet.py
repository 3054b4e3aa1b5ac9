"""Small sea battles for the tests."""

import tomli_w

from tests.support import Game


def ship(id, side, at, heading="N", rate="74", **more):
    return {"id": id, "side": side, "class": rate, "at": list(at), "heading": heading, **more}


def mars(at=(10, 10), heading="N", rate="74", **more):
    return ship("mars", "british", at, heading, rate, **more)


def pluton(at=(13, 10), heading="N", rate="74", **more):
    return ship("pluton", "allies", at, heading, rate, **more)


FAR = pluton((50, 50))


def text(*ships, wind="W", strength="breeze", **more):
    data = {"game": "trafalgar", "title": "Test", "map": {"width": 60, "height": 60}}
    return tomli_w.dumps(data | {"wind": {"from": wind, "strength": strength}, "ships": list(ships)} | more)


class Battle(Game):
    """The British are given the initiative."""

    def __init__(self, *ships, seed=1, **more):
        super().__init__(text(*ships, **more), seed)

    def __getitem__(self, id):
        return self.status(id)

    def until(self, phase, side="british"):
        """On to the next time that it is this side's part of this phase, which may be now."""
        while (self.state.phase, self.state.acting) != (phase, side):
            self.do("initiative british" if self.state.phase == "initiative" else "next")
        return self

    def close(self, dice="", *answers):
        """To the end of this turn. The dice serve the crew phase, and must all be used."""
        self.until("crew", self.state.order[-1] if self.state.order else "allies")
        self.do(*[f"dice {dice}"] * bool(dice), "next", *(f"answer {each}" for each in answers))
        assert not self.table.campaign.pause
        assert not self.table.campaign.dice.queue
        return self

    def shoot(self, dice, line="fire mars pluton"):
        """One broadside, which must use just these dice, and then the end of the phase."""
        self.until("fire")
        data = self.do(f"dice {dice}", line)
        assert not self.table.campaign.dice.queue
        self.until("move", "allies")
        return data

    def steer(self, line):
        return self.until("move").do(f"move {line}")

    def order(self, *lines, side="british"):
        self.until("crew", side).do(*lines)
        return self
