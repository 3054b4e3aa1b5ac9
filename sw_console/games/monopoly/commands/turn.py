"""The commands for rolling, the special spaces, and debts."""

from typing import Any

from attrs import frozen

from sw_console.engine.command import Plan
from sw_console.engine.event import ANYONE
from sw_console.engine.parsing.grammar import argument
from sw_console.games.monopoly.commands.base import (
    NOTHING_TO_ADD,
    PLAYER,
    EventPlan,
    MonopolyCommand,
    answered,
    objecting,
    read_destination,
    refuse,
    space_argument,
)
from sw_console.games.monopoly.rules import auction, cards, debts, moving, sequence
from sw_console.games.monopoly.rules.ownership import bases, hyperdrive_reach
from sw_console.games.monopoly.rules.transaction import MonopolyTransaction
from sw_console.games.monopoly.state.enums import BANK, Stage
from sw_console.games.monopoly.state.match import Match
from sw_console.games.monopoly.translation import _
from sw_console.i18n.translate import N_


def jump_reach(view: Match) -> tuple[list[int], bool]:
    return hyperdrive_reach(view, view.steps[-1].space if view.stage is Stage.JUMP else view.players[view.decider].at)


def seizable(view: Match) -> list[int]:
    return [space for space in view.box.ranked if view.owners[space] != view.decider]


class RollDice(MonopolyCommand):
    word = "roll"
    summary = N_("Roll the dice and move; or, in jail, try for a double.")

    def plan(self, view: Match) -> Plan:
        if view.winner:
            self.out_of_phase(view)
        return NOTHING_TO_ADD

    def act(self, tx: MonopolyTransaction, plan: Any) -> None:
        if tx.state.steps:  # it was forced
            tx.set(steps=())
        moving.roll(tx)
        tx.referee.report(dice=tx.state.dice, to=tx.state.players[tx.state.turn].at)


@frozen
class Jump(MonopolyCommand):
    word = "jump"
    summary = N_("Take the Hyperdrive to an empty planet space.")
    example = "jump 14"

    space: int = argument(space_argument(read_destination, lambda view: jump_reach(view)[0]))

    def plan(self, view: Match) -> Plan:
        self.require_planet(view, self.space)
        allowed, wrong = jump_reach(view)[0], ""
        if self.space not in allowed:
            wrong = (
                _("Space {space} has a base. The Hyperdrive reaches {spaces} (M38).")
                if view.owners[self.space]
                else _("Space {space} is past the first zone with an empty space. Choose from {spaces} (M40).")
            ).format(space=self.space, spaces=", ".join(map(str, allowed)))
        values = {"space": self.space, "place": view.box.labels[self.space], "price": view.box.spaces[self.space].price}
        return EventPlan("will-jump", values, objections=objecting(wrong))

    def act(self, tx: MonopolyTransaction, plan: Any) -> None:
        moving.move_directly(tx, answered(tx, Stage.JUMP), self.space, "jumped")


@frozen
class Seize(MonopolyCommand):
    word = "seize"
    summary = N_("Have the Bounty Hunter take a planet space, empty or another player's, for nothing.")
    example = "seize 39"

    space: int = argument(space_argument(read_destination, seizable))

    def plan(self, view: Match) -> Plan:
        self.require_planet(view, self.space)
        owner = view.owners[self.space]
        if owner == view.decider:
            message = _("Space {space} is {name}'s already. The Bounty Hunter takes any other (M43).")
            refuse(message.format(space=self.space, name=view.players[owner].name))
        values = {"space": self.space, "place": view.box.labels[self.space]}
        return EventPlan("will-seize", values | {"other": view.players[owner].name} if owner else values)

    def act(self, tx: MonopolyTransaction, plan: Any) -> None:
        cards.seize(tx, answered(tx, Stage.SEIZE), self.space)


class Pay(MonopolyCommand):
    word = "pay"
    summary = N_("Pay the fine and leave jail; or settle a debt, with a base if the cash is short.")

    def plan(self, view: Match) -> Plan:
        player = view.players[view.decider]
        if view.stage is Stage.DEBT:
            amount, held = view.steps[-1].amount, bases(view, view.decider)
            if player.cash >= amount:
                return EventPlan("will-pay", {"amount": amount, "cash": player.cash - amount})
            if not held:
                return NOTHING_TO_ADD
            return EventPlan("will-forfeit", {"owed": amount, "space": held[0], "place": view.box.labels[held[0]]})
        if view.stage is not Stage.JAIL:
            self.out_of_phase(view)
        fine, wrong = view.box.numbers.fine, ""
        if player.cash < fine:
            message = _('The fine is {fine}, and {name} has {cash}. "roll" for a double instead (M20).')
            wrong = message.format(fine=fine, name=player.name, cash=player.cash)
        return EventPlan("will-pay", {"amount": fine, "cash": max(0, player.cash - fine)}, objections=objecting(wrong))

    def act(self, tx: MonopolyTransaction, plan: Any) -> None:
        if tx.state.steps:
            debts.settle(tx, tx.pop())
        else:
            tx.pay("bailed", tx.state.turn, BANK, tx.box.numbers.fine)
            tx.place_token(tx.state.turn, tx.state.players[tx.state.turn].at)


@frozen
class Claim(MonopolyCommand):
    word = "claim"
    summary = N_("With the option claim_rent, ask for the rent that is owed, before the next player rolls.")
    example = "claim luke"

    id: str | None = argument(PLAYER, None)

    def actor(self, view: Match) -> str:
        owed = [each.who for each in view.claims]
        return self.id or (view.decider if view.decider in owed else owed[0] if owed else ANYONE)

    def plan(self, view: Match) -> Plan:
        owner = self.actor(view)
        if view.options["claim_rent"] != "true" and not view.claims:
            refuse(_('Rent is collected without asking. "option claim_rent true" changes that (M29).'))
        if not (amount := sum(each.amount for each in view.claims if each.who == owner)):
            refuse(_("No such rent is owed. A claim lapses when the next player rolls (M29)."))
        wrong = _("A prisoner collects no rent (M14).") if view.players[owner].jailed else ""
        return EventPlan("will-claim", {"player": owner, "amount": amount}, objections=objecting(wrong))

    def act(self, tx: MonopolyTransaction, plan: EventPlan) -> None:
        debts.claim(tx, plan.values["player"])


class Pass(MonopolyCommand):
    word = "pass"
    summary = N_("Drop out of the auction, let an action happen, or decline a long jump.")

    def plan(self, view: Match) -> Plan:
        step = self.step_or_unaffordable_sale(view, Stage.AUCTION, Stage.SAY_NO, Stage.JUMP, Stage.DEBT, Stage.CLAIM)
        if step.stage is Stage.JUMP:
            allowed, compulsory = jump_reach(view)
            if compulsory:
                message = _("This zone has an empty space, so the jump is compulsory. Choose from {spaces} (M39).")
                return Plan(objections=objecting(message.format(spaces=", ".join(map(str, allowed)))))
        return Pay().plan(view) if view.stage is Stage.DEBT else NOTHING_TO_ADD

    def act(self, tx: MonopolyTransaction, plan: Any) -> None:
        sequence.settle(tx, auction.pop_auction(tx))


class Next(MonopolyCommand):
    word = "next"
    summary = N_("Move on: roll, send the space to auction, or pass.")

    def plan(self, view: Match) -> Plan:
        if view.stage in (Stage.SEIZE, Stage.DISCARD, Stage.OVER):
            self.out_of_phase(view)
        return Pass().plan(view) if view.steps and view.stage is not Stage.BUY else NOTHING_TO_ADD

    def act(self, tx: MonopolyTransaction, plan: Any) -> None:
        if tx.state.steps:
            sequence.settle(tx, tx.pop())
        else:
            RollDice().act(tx, plan)


COMMANDS = (RollDice, Jump, Seize, Pay, Claim, Pass, Next)
