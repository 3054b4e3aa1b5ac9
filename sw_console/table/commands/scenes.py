"""The commands about a campaign's scenes: begin one, prepare one, go back to one, and let time pass between them."""

import contextlib
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from attrs import evolve, frozen

from sw_console.engine.command import CampaignCommand, CampaignResult, Context, Query, Report, Statement
from sw_console.engine.errors import Kind, LoadError, Refusal
from sw_console.engine.event import GM, Event
from sw_console.engine.parsing.durations import whole_hours
from sw_console.engine.parsing.grammar import Argument, argument, truth
from sw_console.engine.parsing.names import ambiguous, named, same_name
from sw_console.engine.parsing.splitting import split_list
from sw_console.engine.party import downtime, lookup, moving
from sw_console.engine.party.arrival import BLANK, arrival_at, game_for_blank, played_scenes, players_in
from sw_console.engine.plugins import load_game
from sw_console.engine.referee import Referee, Suspended
from sw_console.engine.seats.roles import only, role_in
from sw_console.engine.state import Campaign, Scene, scene_id
from sw_console.i18n.keywords import match_keyword
from sw_console.i18n.translate import N_, _

MOST_SCENES = 1000
_ACTIONS = (N_("prepare"), N_("go"), N_("drop"))
_PARTY = "--party"
_FLAG = re.compile(r"(?<!\S)--[^\s=]+")


class SceneRequest(NamedTuple):
    """The argument of `scene`. Its action is one of _ACTIONS, or empty to begin a new scene."""

    action: str
    name: str
    party: tuple[str, ...] | None


def _split_party(text: str) -> tuple[str, str | None]:
    """Return the text before `--party`, in any language, and the text after it, which is None without the flag."""
    for flag in _FLAG.finditer(text):
        if match_keyword(flag[0], [_PARTY]):
            return text[: flag.start()], text[flag.end() :].lstrip("= \t")
    return text, None


def _scene_request(text: str, context: Context) -> SceneRequest:
    name, party = _split_party(text)
    first, _space, rest = name.strip().partition(" ")
    action, name = (found, rest) if (found := match_keyword(first, _ACTIONS)) else ("", name)
    if not (name := name.strip().strip("\"'")):
        if action in ("go", "drop"):
            raise ValueError(_('Name a scene. "scenes" lists them.'))
        raise ValueError(_("Name a scenario, or give its file."))
    return SceneRequest(action, name, None if party is None else tuple(split_list(party)))


def _completions(context: Context, earlier: list[str]) -> Iterable[str]:
    action = match_keyword(earlier[0], _ACTIONS) if earlier else None
    if context.seat != GM:
        return ()
    if len(earlier) > bool(action):
        _name, party = _split_party(" ".join(earlier))
        return [_PARTY] if party is None else lookup.party_ids(context.campaign) or players_in(context.campaign.scene)
    if action in ("go", "drop"):
        return [id for id in context.campaign.scenes if id != context.campaign.current]
    return [*context.reader().scenario_names(), BLANK, *(() if action else _ACTIONS)]


def _scene_called(request: SceneRequest, campaign: Campaign, context: Context) -> str:
    """Return the scene with this id, title, start of an id or scenario. Of several, one that fits the action."""
    name = request.name
    if name in campaign.scenes:
        return name
    others = {id: scene.title for id, scene in campaign.scenes.items() if id != campaign.current}
    found = [id for id, title in others.items() if same_name(name, title) or same_name(name, _(title))]
    found = found or [id for id in campaign.scenes if id.startswith(scene_id(name))]
    if not found:
        with contextlib.suppress(Refusal, LoadError):
            title = context.reader().scene(name, campaign, None).title
            found = [id for id, scene in campaign.scenes.items() if scene.title == title]
    possible = [
        id for id in found if id != campaign.current and not (request.action == "drop" and campaign.scenes[id].visit)
    ]
    if len(found := possible or found[:1]) > 1:
        raise ambiguous(name, found)
    return found[0] if found else named(name, campaign.scenes, _("There is no scene {name}."))


def _enter(campaign: Campaign, id: str, scene: Scene, *, first_time: bool) -> CampaignResult:
    """Enter a scene, and tell the seats whose characters stay behind that theirs now waits."""
    after = moving.enter(campaign, id, scene)
    events = [Event("scene", {"title": scene.title})]
    if first_time and scene.briefing:
        events.append(Event("briefing", {"text": scene.briefing}))
    staying = [each for each in after.party.in_scene(campaign.current) if role_in(after, each).scene]
    if staying:
        events.append(Event("scene-waits", {}, tuple(map(only, staying)), second_hand=True))
    return after, *events


def _party_for(request: SceneRequest, campaign: Campaign) -> tuple[str, ...] | None:
    """Return who comes to a new scene. A blank one takes the whole party, if there is any, without being asked."""
    is_blank = match_keyword(request.name, [BLANK]) and request.party is None
    game = game_for_blank(campaign) if is_blank else None
    alive = game and any(not lookup.is_lost(campaign, each) for each in lookup.members(campaign, game.name))
    return () if alive else request.party


@frozen
class NextScene(CampaignCommand):
    word = "scene"
    summary = N_(
        'Begin the next scene from a scenario. "--party" puts the party, or those named after it, in the'
        ' starting places. "scene blank" has the party and no map. "scene prepare SCENARIO" makes one ready,'
        ' "scene go ID" enters one that was prepared or left,'
        ' and "scene drop ID" discards one that was never entered.'
    )
    example = "scene docking-bay --party"
    during_pause = False

    request: SceneRequest = argument(Argument("SCENARIO", _scene_request, _completions, rest=True))

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        if self.request.action in ("", "prepare"):
            return self._new(campaign, context)
        id = _scene_called(self.request, campaign, context)
        scene = campaign.scenes[id]
        if id == campaign.current:
            raise Refusal(Kind.ILLEGAL, _("That is the present scene."))
        if self.request.action == "go":
            return self._go(campaign, id, scene)
        if scene.visit:
            raise Refusal(Kind.ILLEGAL, _("That scene has been played, so it stays in the campaign."))
        others = {key: each for key, each in campaign.scenes.items() if key != id}
        return evolve(campaign, scenes=others), Event("scene-dropped", {"title": scene.title}, ())

    def _go(self, campaign: Campaign, id: str, scene: Scene) -> CampaignResult:
        arrival = moving.arrival_in(campaign, id, self.request.party)
        scene = moving.scene_on_return(campaign, id, arrival, whole_party=not self.request.party)
        after, *events = _enter(campaign, id, scene, first_time=not scene.visit)
        if arrival.is_awaited:  # its figures may have changed meanwhile, or the one whose turn it was may have gone
            referee = Referee(after.dice, not_players=scene.not_players, game=scene.game)
            with contextlib.suppress(Suspended):
                state = load_game(scene.game).settle(after.scene.state, referee)
                after, events = evolve(after.with_scene(state=state), dice=referee.dice), [*events, *referee.events]
        events += moving.left_behind(campaign, after, arrival)
        return after, *events

    def _new(self, campaign: Campaign, context: Context) -> CampaignResult:
        if len(campaign.scenes) >= MOST_SCENES:
            raise Refusal(Kind.ILLEGAL, _("A campaign holds {most} scenes at most.").format(most=MOST_SCENES))
        party = _party_for(self.request, campaign)
        try:
            scene = context.reader().scene(self.request.name, campaign, party)
            campaign = context.reader().with_notes(campaign, self.request.name)
        except LoadError as error:
            raise Refusal(Kind.SYNTAX, str(error)) from None
        referee = Referee(campaign.dice)
        if scene.visit:  # a saved position, which has been dealt already
            scene = moving.with_new_figures(campaign, scene)
        else:
            scene = evolve(scene, state=load_game(scene.game).begin(scene.state, referee))
        campaign, id = evolve(campaign, dice=referee.dice), scene_id(scene.title, campaign.scenes)
        if self.request.action == "prepare":
            campaign = evolve(campaign, scenes={**campaign.scenes, id: moving.as_prepared(scene)})
            return campaign, Event("scene-prepared", {"title": scene.title, "id": id}, ())
        public, moved = scene_id(scene.title, played_scenes(campaign)), []
        if public != id:
            # The players see the id, and its number would tell them of the prepared scene. That one moves aside.
            prepared = campaign.scenes[public]
            campaign = evolve(campaign, scenes={**campaign.scenes, id: prepared})
            moved = [Event("scene-prepared", {"title": prepared.title, "id": id}, ())]
        after, *events = _enter(campaign, public, scene, first_time=True)
        arrival = arrival_at(campaign, scene.game, (), party)
        events += [*moving.left_behind(campaign, after, arrival), *moved]
        return after, *events


def stage_of(campaign: Campaign, id: str) -> str:
    """Return how far a scene has got, as a key of STAGES."""
    scene = campaign.scenes[id]
    if id == campaign.current or not scene.visit:
        return "present" if scene.visit else "prepared"
    return "over" if load_game(scene.game).status(scene.state).over else "left"


STAGES: Mapping[str, str] = {
    "present": N_("the present scene"),
    "prepared": N_("prepared"),
    "left": N_("left open"),
    "over": N_("over"),
}


class Scenes(Query):
    word = "scenes"
    summary = N_("List the campaign's scenes.")

    def report(self, context: Context) -> Report:
        campaign = context.campaign
        rows = [
            {"id": id, "title": scene.title, "game": scene.game, "stage": stage_of(campaign, id)}
            for id, scene in sorted(campaign.scenes.items(), key=lambda each: (not each[1].visit, each[1].visit))
        ]
        lines = [f"{row['id']}: {_(row['title'])} ({_(STAGES[row['stage']])})" for row in rows]
        return Report({"scenes": rows, "hours": campaign.hours}, lines)


_YES_OR_NO = Argument("yes", lambda text, context: truth(text), lambda context, earlier: ("yes", "no"))


@frozen
class PassTime(CampaignCommand):
    word = "time"
    summary = N_("Let hours, days or weeks pass for everybody. It stops at a reminder, unless stop=no.")
    example = "time 3d"
    during_pause = False

    hours: int = argument(
        Argument(
            "LENGTH",
            lambda text, context: whole_hours(text),
            lambda context, earlier: ("8h", "1d", "3d", "1w"),
            rest=True,
        )
    )
    stop: bool = argument(_YES_OR_NO, True, named=True)

    def enact(self, campaign: Campaign, context: Context) -> CampaignResult:
        minutes = downtime.minutes_before_stop(campaign, self.hours * 60) if self.stop else self.hours * 60
        campaign, events = downtime.pass_time(campaign, minutes)
        events.insert(0, downtime.time_passed(minutes))
        return campaign, *events


COMMANDS: tuple[type[Statement], ...] = (NextScene, Scenes, PassTime)
