"""How sides, players and spaces are marked. Colour only adds to a shape or a letter."""

from sw_console.core.words import N_, _
from sw_console.games.monopoly.labels import initials
from sw_console.games.monopoly.state import Match
from sw_console.games.monopoly.terms import EMPIRE, REBELS, Place
from sw_console.games.monopoly.words import place_name
from sw_console.ui.text import Span, width_of

BASES = {REBELS: "▲", EMPIRE: "■"}
EMPTY = "·"
STYLES = {REBELS: "side1", EMPIRE: "side0"}
# What a space is called where its name does not fit: the longest first.
_SHORT = {
    Place.GO: N_("GO"),
    Place.JAIL: N_("Jail|Jl"),
    Place.PARKING: N_("Parking|Park|P"),
    Place.GO_TO_JAIL: N_("To Jail|>Jail|>J"),
    Place.HYPERDRIVE: N_("Hyper|>>>"),
    Place.BOUNTY_HUNTER: N_("Bounty|Hunt|BH"),
    Place.TAX: N_("Tax"),
    Place.REBEL_CARD: N_("Rebel ?|Reb ?|R ?"),
    Place.EMPIRE_CARD: N_("Empire ?|Emp ?|E ?"),
}
_TINTS = {Place.REBEL_CARD: "side1 plain", Place.EMPIRE_CARD: "side0 plain", Place.GO: "good bold"}


def token(match: Match, id: str) -> Span:
    return Span(initials(match)[id], f"{STYLES[match.players[id].side]} chosen")


def band_style(match: Match, number: int) -> str:
    space = match.box.spaces[number]
    return f"band-{match.box.planets[space.planet]}" if space.planet else f"raised {_TINTS.get(space.kind, '')}"


def label(match: Match, number: int, width: int) -> str:
    space, name = match.box.spaces[number], place_name(match.box.labels[number])
    names = [name] if space.planet else [name, *_(_SHORT[space.kind]).split("|")]
    text = next((each for each in names if width_of([Span(each)]) <= width), names[-1])[:width]
    while width_of([Span(text)]) > width:
        text = text[:-1]
    return text
