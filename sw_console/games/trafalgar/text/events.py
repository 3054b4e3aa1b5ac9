"""Events as sentences. A part in [[double brackets]] is left out when a value that it needs is absent."""

from collections.abc import Iterable, Sequence
from math import comb
from typing import Any

from sw_console.engine.dice import SIDES
from sw_console.engine.event import Event
from sw_console.engine.game import Luck
from sw_console.games.trafalgar.rules.working import rake_words, working
from sw_console.games.trafalgar.text.fleet import FLEET_PHRASES
from sw_console.games.trafalgar.translation import _, render_phrase
from sw_console.i18n.keywords import localise_keyword
from sw_console.i18n.text import percent
from sw_console.i18n.translate import N_, side_title

PHRASES = {
    **FLEET_PHRASES,
    "turn": N_("Turn {number}"),
    "wind-held": N_("The wind holds: {strength}, from {heading} (direction {dice}, strength {again})."),
    "wind-changed": N_("The wind changes: {strength}, from {heading} (direction {dice}, strength {again})."),
    "wind-set": N_("The GM sets the wind: {strength}, from {heading}."),
    "initiative": N_("The initiative: {side}[[ (dice {dice})]]. They fire first and move last."),
    "won": N_("{side}: victory. The score: {scores}."),
    "drawn": N_("It is a draw. The score: {scores}."),
    "set": N_("The GM sets {who}'s {key} to {value}."),
    "set-amount": N_("The GM changes {who}'s {key} from {old} to {value}."),
    "house-rule": N_("A house rule: {key} is {value}."),
    "repaired": N_("{who} makes repairs: {sum}."),
    # The editor
    "added": N_("{who} ({what}) joins {side} at {at}."),
    "removed": N_("The GM removes {who}."),
    "mapped": N_("The sea is now {width} by {height}."),
    "generated": N_("New fleets: {what}, from the seed {seed}."),
    "side-players": N_("{side}: the players run this side."),
    "side-bot": N_("{side}: the bot runs this side."),
    "side-renamed": N_("{old} is now called {side}."),
    # Gunnery
    "broadside": N_(
        "{who} fires {shot} shot to {flank} at {target}[[, {rake}]] (range {range}; {sum}): "
        "{dice} on {hit_on}+[[, then {again}]]. Hull: {hull}[[ (×{factor})]].[[ Fires: {fires}.]]"
        "[[ Criticals: {effects}.]][[ ({faces})]]"
    ),
    "friendly-fire": N_(
        "{who} fires to {flank} into its friend {target} (range {range}; {sum}): {dice} on {hit_on}+"
        "[[, then {again}]]. Hull: {hull}[[ (×{factor})]]."
    ),
    "holed": N_("{who} loses {hull} hull, and has {left}.[[ It is in the grey zone.{sinking}]]"),
    "crew-lost": N_("{who} loses a crew, and has {left}."),
    "rudder-lost": N_("{who}'s rudder is shot away."),
    "ablaze": N_("A fire breaks out aboard {who}. Fires: {count}."),
    "dismasted": N_("{who}'s {mast} mast falls, and its wreckage masks the {flank} guns."),
    "exploded": N_("{who}'s magazine explodes."),
    "struck": N_("{who} strikes its colours."),
    "sunk": N_("{who} sinks."),
    "withdrawn": N_("{who} leaves the battle."),
    # Sailing
    "sail-set": N_("{who} sets {sail} sail."),
    "fleet-sail-set": N_("{side}: {count} ships set {sail} sail."),
    "sailed": N_(
        "{who} steers {helm} to {to}, heading {heading}[[, and stops short of {other}]] ({cost} of {units}: {sum})."
    ),
    "lay-still": N_("{who} lies still."),
    "glanced": N_("{who} runs into {other}, and they part unharmed ({die}[[ {modifier}]], damage on {needs}+)."),
    "collided": N_(
        "{who} runs foul of {other} ({die}[[ {modifier}]], damage on {needs}+). Hull lost: {own} and {theirs}."
    ),
    "drifted": N_("{who} drifts to {to}, heading {heading}."),
    "swung": N_("{who} swings to {heading}."),
    "follows": N_("{who} follows {other}."),
    "breaks-line": N_("{who} follows nobody."),
    # The crew phase
    "ordered": N_("Orders for {who}: {what}."),
    "posted": N_("{who}'s crews: {posts}."),
    "will-load": N_("{who} will load {shot} shot to {flank}."),
    "fleet-will-load": N_("{side}: every ship that can will load {shot} shot to {flank}."),
    "exhausted": N_("{who}'s crew is too tired for {what}."),
    "pumped": N_("{who} mans the pumps: {modifier} on the die[[, so its {die} counts as {total}]]."),
    "sinking-total": N_(
        "{who} is in the grey zone, and its roll comes to {total}[[ or less{least}]] "
        "(it strikes on {strikes}, and sinks on {sinks})."
    ),
    "sinking-check": N_("{who} is in the grey zone, and rolls {die} (it strikes on {strikes}, and sinks on {sinks})."),
    "check-passed": N_("{who}, {what}: a success ({die}[[ {modifier}]], needing {needs} or less)."),
    "check-failed": N_("{who}, {what}: a failure ({die}[[ {modifier}]], needing {needs} or less)."),
    "doused": N_("{who} puts a fire out."),
    "burnt": N_("Fire costs {who} {hull} hull, and it has {left}."),
    "anchored": N_("{who} anchors."),
    "weighed": N_("{who} weighs anchor."),
    "rudder-mended": N_("{who} mends its rudder ({die}, needing {needs})."),
    "rudder-jammed": N_("{who} fails to mend its rudder ({die}, needing {needs})."),
    "grappled": N_("{who} grapples {other}[[ ({die}, needing {needs} or less)]]."),
    "grapple-failed": N_("{who} fails to grapple {other} ({die}, needing {needs} or less)."),
    "towing": N_("{who} takes {other} in tow."),
    "cast-off": N_("{who} casts {other} off."),
    "cut-free": N_("{who} cuts free of {other}."),
    "cut-one": N_("{who} cuts one hold on {other}, and another remains."),
    "wreck-cleared": N_("{who} cuts wreckage away from the {flank} guns."),
    "transferred": N_("{who} sends crews to {other}: {crews}[[, and its leader{leader}]]."),
    "boarding": N_("{who} tries to board {other}."),
    "on-deck": N_("{who} fights on the deck of {other}."),
    "boarding-roll": N_("{who} {result} ({own} against {enemy}[[: {total} on 2d, needing {needs} or less]])."),
    "melee": N_("{who} and {other} are locked in melee."),
    "gained-deck": N_("{who} gains the deck of {other}."),
    "repelled": N_("{who} gets no footing on {other}."),
    "thrown-back": N_("{who} is thrown off the deck of {other}."),
    "recalled": N_("{who} draws its boarders back from {other}."),
    "leader-died": N_("{who}'s leader falls."),
    "captured": N_("{who} is a prize of {side}."),
    "retaken": N_("{who} is retaken by {side}."),
    "loaded": N_("{who} loads {shot} shot to {flank}[[ ({die})]]."),
    "half-loaded": N_("{who} begins to double-shot its {flank} guns."),
    "hot-shot-fire": N_("{who}'s hot shot sets the {flank} side alight ({die})."),
    "ask-defence": N_("Boarders with a strength of {enemy} attack {who} (stage {stage}). How many crews defend?"),
}
_TERMS = ("flank", "shot", "heading", "strength", "mast", "sail", "what", "result")


def score_words(points: Iterable[Sequence[Any]]) -> str:
    return ", ".join(f"{side_title(side)} {each:g}" for side, each in points)


def format_value(key: str, value: Any) -> object:
    """Return one of an event's values as its phrase shows it."""
    if key in ("sum", "posts"):
        return working(value)
    if key == "scores":
        return score_words(value)
    if key == "rake":
        return rake_words(value)
    if isinstance(value, list):
        return ", ".join(map(_, value)) if key == "effects" else " ".join(map(str, value))
    if key == "side":
        return side_title(value)
    if key == "modifier":
        return f"{value:+}"
    if key in _TERMS:
        return _(value)
    return "" if value is True else value


def words(event: Event) -> str:
    values = {key: format_value(key, value) for key, value in event.values.items()}
    if event.type == "set":
        key, value = event.values["key"], event.values["value"]
        values |= {
            "key": localise_keyword(key, "trafalgar"),
            "value": value if key == "name" else localise_keyword(value, "trafalgar"),
        }
    kind = event.type
    if kind == "set" and "old" in values:
        kind = "set-amount"
    elif kind == "sinking-check" and "total" in values:
        kind = "sinking-total"
    return render_phrase(PHRASES[kind], values) if kind in PHRASES else kind


def two_dice_odds(needs: int | None) -> float:
    """Return the chance that 2d shows this or less. None is certain."""
    faces = range(1, SIDES + 1)
    return 1.0 if needs is None else sum(a + b <= needs for a in faces for b in faces) / SIDES**2


def luck(event: Event) -> Luck | None:
    """Rate a broadside by its hits, and a boarding roll by its total, where low is good."""
    values = event.values
    if event.type == "boarding-roll" and "total" in values:
        return Luck(values["who"], 1 - (two_dice_odds(values["total"]) + two_dice_odds(values["total"] - 1)) / 2)
    if event.type != "broadside" or not values["dice"]:
        return None
    dice, faces = len(values["dice"]), max(0, min(SIDES, SIDES + 1 - values["hit_on"]))
    hits = len(values.get("again", ()))
    ways = [comb(dice, each) * faces**each * (SIDES - faces) ** (dice - each) for each in range(hits + 1)]
    return Luck(values["who"], (2 * sum(ways) - ways[-1]) / (2 * SIDES**dice))


def choice_words(question: Event, choice: str) -> str:
    crews, _plus, leader = choice.partition("+")
    words = (
        _("Crews: {crews}, with the leader. They hold {odds}.") if leader else _("Crews: {crews}. They hold {odds}.")
    )
    return words.format(crews=crews, odds=percent(two_dice_odds(question.values["ways"].get(choice))))
