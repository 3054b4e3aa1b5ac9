"""The editor's `side` command, which every game with an editor shares."""

from enum import StrEnum
from typing import Any

from attrs import frozen

from sw_console.engine.command import CampaignCommand, CampaignResult, Context
from sw_console.engine.errors import Kind, Refusal
from sw_console.engine.event import Event
from sw_console.engine.parsing.choices import one_of
from sw_console.engine.parsing.grammar import Argument, argument, choice
from sw_console.engine.state import Campaign
from sw_console.i18n.text import quoted, suggestion
from sw_console.i18n.translate import N_, _, side_title


class Runner(StrEnum):
    """Who runs a side, as the `side` command takes it."""

    PLAYERS = N_("players")
    GM = N_("gm")
    BOT = N_("bot")
    REMOVE = N_("remove")


def runner_of(campaign: Campaign, side: str) -> Runner:
    scene = campaign.scene
    return Runner.BOT if side in scene.bots else Runner.GM if side in scene.gm_sides else Runner.PLAYERS


def _any_side(text: str, context: Context) -> str:
    try:
        return one_of(text, context.game.sides(context.view))
    except ValueError:
        return text.lower()


ANY_SIDE = Argument("SIDE", _any_side, lambda context, earlier: context.game.sides(context.view))
"""One that there is, or a new one."""


@frozen
class Side(CampaignCommand):
    word = "side"
    summary = N_("Make a side, say who runs it, give it another name, or remove one that has no members.")
    example = "side pirates bot, or side empire name=hutts"
    during_pause = False

    side: str = argument(ANY_SIDE)
    runner: Runner | None = argument(choice("players|gm|bot|remove", Runner), None)
    name: str | None = argument(Argument("NAME", lambda text, context: text.lower()), None, named=True)

    def _check(self, context: Context) -> None:
        game, sides = context.game, context.game.sides(context.view)
        if self.side not in sides and (self.name or self.runner is Runner.REMOVE):
            complaint = _("There is no side {name}.").format(name=quoted(self.side))
            raise Refusal(Kind.UNKNOWN, f"{complaint} {suggestion(self.side, sides)}")
        if self.name in sides:
            raise Refusal(Kind.ILLEGAL, _("There is a side {name} already.").format(name=quoted(self.name)))
        if self.runner is Runner.GM and not game.has_gm:
            raise Refusal(Kind.ILLEGAL, _("This game has no GM to run a side."))
        members = (each for each in game.members(context.view) if game.side_of(context.view, each) == self.side)
        if self.runner is Runner.REMOVE and (member := next(members, None)):
            message = _("{name} is still on that side.").format(name=game.name_of(context.view, member))
            raise Refusal(Kind.ILLEGAL, message)

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        self._check(context)
        game, scene, editor = context.game, campaign.scene, context.game.drafting()
        assert editor
        runner, side, state = self.runner or runner_of(campaign, self.side), self.side, scene.state
        told: list[tuple[str, dict[str, Any]]] = []
        if runner is Runner.REMOVE:
            state = editor.without_side(state, side)
        elif self.name:
            state, side = editor.renamed(state, side, self.name), self.name
            told.append(("side-renamed", {"old": side_title(self.side)}))
        elif side not in game.sides(state):
            state = editor.with_side(state, side)
        if self.runner or not self.name:
            told.append((f"side-{runner}", {}))
        bots = tuple(each for each in scene.bots if each != self.side)
        gm_sides = tuple(each for each in scene.gm_sides if each != self.side)
        if runner is Runner.BOT:
            bots += (side,)
        elif runner is Runner.GM:
            gm_sides += (side,)
        kept = (each for each in scene.party_sides if each != self.side or runner is not Runner.REMOVE)
        campaign = campaign.with_scene(party_sides=tuple(side if each == self.side else each for each in kept))
        audience = () if game.has_gm else None  # it could name a side that is hidden
        events = (Event(kind, {"side": side, **values}, audience, game=game.name) for kind, values in told)
        return campaign.with_scene(state=state, bots=bots, gm_sides=gm_sides), *events
