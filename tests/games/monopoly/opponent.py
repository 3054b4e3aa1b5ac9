"""A player who picks at random among the legal commands, and the bot's duels against one."""

import random

from sw_console.engine.command import Context
from sw_console.engine.dice import Dice
from sw_console.engine.referee import Referee
from sw_console.games.monopoly.rules import cards
from sw_console.games.monopoly.rules.auction import least_bid
from sw_console.games.monopoly.rules.ownership import hyperdrive_reach
from sw_console.games.monopoly.state.enums import PHASES
from sw_console.store.scenarios.loading import FileReader, read_before_begin
from sw_console.table.commands.basic import read_line
from tests.games.monopoly.match import duel
from tests.support import shipped


def random_line(view, id, luck):
    """One of the legal commands, each as likely as the others, and then any legal arguments for it."""
    player, stage, step = view.players[id], view.stage, view.steps[-1] if view.steps else None
    options = {"roll": [["roll"]], "say-no": [["pass"]], "debt": [["pay"]], "claim": [["pass"]]}.get(stage, [])
    if stage == "jail":
        options = [["roll"], ["pay"] * (player.cash >= 100)]
    elif stage == "buy":
        options = [["auction"], ["buy"] * (player.cash >= view.box.spaces[step.space].price)]
    elif stage == "auction":
        least = least_bid(view, step)
        options = [["pass"], [f"bid {luck.randint(least, player.cash)}"] if player.cash >= least else []]
    elif stage == "jump":
        spaces, compulsory = hyperdrive_reach(view, step.space)
        options = [[f"jump {each}" for each in spaces], ["pass"] * (not compulsory)]
    elif stage == "seize":
        options = [[f"seize {each}" for each in view.box.ranked if view.owners[each] != id]]
    elif stage == "discard":
        options = [[f"discard {view.box.cards[each].word}" for each in view.hands[id]]]
    if "claim" in PHASES[stage].commands and not player.jailed and any(each.who == id for each in view.claims):
        options.append([f"claim {id}"])
    options = [each for each in options if each]
    held = [view.box.cards[each] for each in view.hands[id]] if "play" in PHASES[stage].commands else []
    while held and luck.randrange(len(options) + 1) == 0:
        luck.shuffle(held)
        while held:
            card = held.pop()
            if not cards.timing_fault(view, id, card.force.effect) and (
                aims := cards.aims(view, id, card.force.effect)
            ):
                return " ".join(["play", id, card.word, *luck.choice(aims).words])
    return luck.choice(luck.choice(options))


def duel_against_chance(campaign, game, seed):
    """Whether the bot wins. It starts in every other game."""
    luck, referee = random.Random(seed), Referee(Dice(seed))
    referee.tell = lambda *arguments, **values: None
    state, bot = game.begin(campaign.scene.state, referee), ("luke", "vader")[seed % 2]
    context, read = Context(game, campaign, "gm", FileReader), {}
    while not state.winner:
        view = game.view(state, [bot])
        line = game.bot_interjects(view, bot, 0) if bot in game.may_interject(state) else None
        if not line:
            view = game.view(state, [state.decider])
            line = game.bot(view, 0) if state.decider == bot else random_line(view, state.decider, luck)
        command = read.get(line) or read.setdefault(line, read_line(line, context))
        plan = command.plan(view)
        assert not plan.objections, line
        assert command.word in PHASES[view.stage].commands, line
        state = command.apply(state, plan, referee)
    return state.winner == bot


def duels_won(count):
    campaign, game = read_before_begin(shipped("monopoly-duel"))[0], duel().table.game
    return sum(duel_against_chance(campaign, game, seed) for seed in range(count))
