"""The board's model, and how sides, players and spaces are marked. Colour only adds to a shape or a letter."""

from sw_console.games.monopoly.rules.ownership import is_whole, score, spaces_left
from sw_console.games.monopoly.state.enums import EMPIRE, REBELS, SpaceKind
from sw_console.games.monopoly.state.labels import initials
from sw_console.games.monopoly.state.match import Match
from sw_console.games.monopoly.text.events import SIDE_NAMES, place_name
from sw_console.games.monopoly.translation import _
from sw_console.i18n.translate import N_
from sw_console.present.board.boards import Board, Group, Score, Space
from sw_console.present.text import Span

BASES = {REBELS: "▲", EMPIRE: "■"}
STYLES = {REBELS: "side0", EMPIRE: "side1"}
# What a space is called where its name does not fit: the longest first.
_SHORT = {
    SpaceKind.GO: N_("GO"),
    SpaceKind.JAIL: N_("Jail|Jl"),
    SpaceKind.PARKING: N_("Parking|Park|P"),
    SpaceKind.GO_TO_JAIL: N_("To Jail|>Jail|>J"),
    SpaceKind.HYPERDRIVE: N_("Hyper|>>>"),
    SpaceKind.BOUNTY_HUNTER: N_("Bounty|Hunt|BH"),
    SpaceKind.TAX: N_("Tax"),
    SpaceKind.REBEL_CARD: N_("Rebel ?|Reb ?|R ?"),
    SpaceKind.EMPIRE_CARD: N_("Empire ?|Emp ?|E ?"),
}
_TINTS = {SpaceKind.REBEL_CARD: "side0 plain", SpaceKind.EMPIRE_CARD: "side1 plain", SpaceKind.GO: "good bold"}


def token(match: Match, id: str) -> Span:
    return Span(initials(match)[id], f"{STYLES[match.players[id].side]} chosen")


def _band_style(match: Match, number: int) -> str:
    space = match.box.spaces[number]
    return f"band-{match.box.planets[space.planet]}" if space.planet else f"raised {_TINTS.get(space.kind, '')}"


def _describe_space(match: Match, letters: dict[str, str], number: int) -> Space:
    space, name, owner = match.box.spaces[number], place_name(match.box.labels[number]), match.owners[number]
    side = match.players[owner].side if owner else ""
    here = [(id, match.players[id]) for id in match.order if match.players[id].at == number]
    visitors, prisoners = (
        [Span(letters[id], f"{STYLES[player.side]} chosen") for id, player in here if player.jailed is jailed]
        for jailed in (False, True)
    )
    return Space(
        [name] if space.planet else [name, *_(_SHORT[space.kind]).split("|")],
        _band_style(match, number),
        space.price if space.planet else None,
        Span(BASES[side] + letters[owner], STYLES[side]) if owner else None,
        visitors,
        prisoners,
    )


def _describe_score(match: Match) -> Score:
    totals = score(match)
    return Score(
        len(match.box.ranked),
        (totals[REBELS], totals[EMPIRE]),
        (
            Span(f"{_(SIDE_NAMES[REBELS])} {totals[REBELS]}", STYLES[REBELS]),
            Span(f"{totals[EMPIRE]} {_(SIDE_NAMES[EMPIRE])}", STYLES[EMPIRE]),
        ),
        (Span(BASES[REBELS], STYLES[REBELS]), Span(BASES[EMPIRE], STYLES[EMPIRE])),
        _("{count} empty").format(count=spaces_left(match)),
    )


def describe_board(match: Match) -> Board:
    letters = initials(match)
    planets = [
        Group(match.box.labels[each[0]], _band_style(match, each[0]), each, "×2" if is_whole(match, each[0]) else "")
        for each in dict.fromkeys(match.box.groups.values())
    ]
    spaces = [_describe_space(match, letters, number) for number in range(len(match.box.spaces))]
    return Board(spaces, planets, _describe_score(match))
