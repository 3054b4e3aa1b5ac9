"""The initiative and round tracker."""

from collections.abc import Collection
from itertools import groupby

from sw_console.games.d6.present.map.figures import style_of
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.craft import crew
from sw_console.games.d6.rules.dice.abilities import action_penalty
from sw_console.games.d6.rules.rounds.action_order import sequence
from sw_console.games.d6.state.battle import LEAD, Battle, Figure
from sw_console.games.d6.state.enums import Condition, Speed, Stage, translate_term
from sw_console.games.d6.text.sheet import side_name, state_words
from sw_console.games.d6.translation import _
from sw_console.present.intents import do
from sw_console.present.pages import Tracker, with_notes
from sw_console.present.text import Line, Span, fitted

_PIPS_DRAWN = 4
_FOLDED_FROM = 3
"""A smaller squad is listed by its members."""
_MOST_HEROES = 8
_ROOMY = 36
_SIDE, _SQUAD = "side:", "squad:"
"""The start of the id of a side's heading, and of a squad's line."""


def _pips(battle: Battle, figure: Figure) -> str:
    """Return its actions: `[x]` is spent, `[o]` is left, and `+1` is an extra reaction."""
    if not battle.in_fight(figure) or not battle.in_rounds:
        return ""
    actions = figure.actions(LEAD)
    left = 0 if figure.doings.finished else max(0, (actions.declared or 0) - actions.spent)
    if (actions.declared or 0) > _PIPS_DRAWN:
        text = f"[{left}/{actions.declared}]"
    elif actions.declared:
        text = "[x]" * (actions.declared - left) + "[o]" * left
    else:
        text = "[-]" if figure.doings.finished or (figure.doings.passes and LEAD in crew.posts(battle, figure)) else ""
    text += f"+{actions.reactions}" if actions.reactions else ""
    penalty = action_penalty(battle, max(1, (actions.declared or 0) + actions.reactions) + figure.force.upkeep)
    return f"{text} {penalty}".strip() if penalty else text


def _heading(battle: Battle, side: str) -> Line:
    total = f" {battle.rolls[side]}" if side in battle.rolls and battle.in_rounds else ""
    place = ""
    if battle.phase is Stage.ORDER and battle.turn == side:
        place = _("chooses")
    elif battle.phase is not Stage.ORDER and len(battle.order) > 1 and side in (battle.order[0], battle.order[-1]):
        place = _("first") if side == battle.order[0] else _("last")
    name = side_name(side) if side in battle.sides else _("Contacts")
    return [Span(name + total, "title"), Span(f", {place}" if place else "", "dim")]


def _heroes(screen: BattleScreen) -> list[str]:
    """Return the ids of the player's own figures, and then of the party's members who have names of their own."""
    labels, sides = screen.placement.labels, screen.frontend.context.campaign.scene.party_sides
    party = [
        each for each in screen.battle.everyone if each.side in sides and (not each.squad or len(labels[each.id]) == 1)
    ]
    named = party if len(party) <= _MOST_HEROES else [each for each in party if len(labels[each.id]) == 1]
    return list(dict.fromkeys([*screen.placement.own, *(each.id for each in named)]))[:_MOST_HEROES]


def _entries(screen: BattleScreen, heroes: Collection[str]) -> list[str]:
    """List the sides in the order of play. A squad is one entry, with any member who acts or is chosen under it."""
    battle, entries = screen.battle, []
    folded = {name for name, members in battle.squads.items() if len(members) >= _FOLDED_FROM}
    shown = {*heroes, *(() if screen.acts_as_squad else (screen.actor, battle.turn))}
    for side, figures in groupby(sequence(battle), key=lambda each: each.side):
        groups: dict[str, list[str]] = {}
        for figure in figures:
            if figure.squad not in folded or figure.id in heroes:
                groups[figure.id] = []
                continue
            members = groups.setdefault(f"{_SQUAD}{side}:{figure.squad}", [])
            if figure.squad in screen.open_squads or figure.id in shown:
                members.append(figure.id)
        entries += [_SIDE + side, *(id for head, members in groups.items() for id in (head, *members))]
    return entries


def _title(battle: Battle) -> Line:
    if not battle.in_rounds:
        return [Span(_("Who is here"), "title")]
    title = [Span(_("Initiative"), "title"), Span(" · " + _("round {number}").format(number=battle.round), "dim")]
    if acting := battle.figures.get(battle.turn or ""):
        title.append(Span(", " + _("pass {number}").format(number=acting.doings.passes + 1), "dim"))
    return title


def _chosen(screen: BattleScreen) -> Figure | None:
    """Return the figure that this seat acts with, or else the one whose turn it is."""
    return screen.figure or screen.battle.figures.get(screen.battle.turn or "")


def describe(screen: BattleScreen) -> Tracker:
    battle, heroes = screen.battle, _heroes(screen)
    entries, focus = _entries(screen, heroes), 0
    if chosen := _chosen(screen):
        focus = entries.index(chosen.id if chosen.id in entries else f"{_SQUAD}{chosen.side}:{chosen.squad}")
    nobody = _("Nobody is here yet. g adds figures.") if screen.is_gm else _("Nobody is in this scene yet.")
    pinned = () if entries else [[Span(nobody, "dim")]]
    needless = not (battle.in_rounds or battle.board.mapped)
    headings = dict.fromkeys(_SIDE + battle.figures[id].side for id in heroes)
    return Tracker(_title(battle), entries, focus, pinned, [*heroes, *headings], needless)


def _squad_lines(screen: BattleScreen, side: str, name: str, width: int) -> list[Line]:
    """Describe a squad by how many still fight, and what has become of the rest. A click lists its members."""
    battle, click = screen.battle, do("toggle_squad_list", name)
    members = [each for each in battle.squads.get(name, ()) if each.side == side]
    if not members:
        return []
    fighting = [each for each in members if battle.in_fight(each)]
    hurt = sum(each.condition is not Condition.UNHARMED for each in fighting)
    hidden, lost = sum(each.hidden for each in fighting), len(members) - len(fighting)
    is_chosen = screen.acts_as_squad and screen.turn.unit == name
    labels = [screen.placement.labels[each.id] for each in (members[0], members[-1])]
    line = [
        Span((">" if is_chosen else " ").ljust(2 if width > _ROOMY else 1), "key", click),
        Span("-".join(dict.fromkeys(labels)) + " ", style_of(battle, (fighting or members)[0]), click),
        Span(side_name(name), "bold" if is_chosen else "" if fighting else "faint", click),
    ]
    losses = [
        _("{count} out").format(count=lost) if lost else "",
        _("{count} hurt").format(count=hurt) if hurt else "",
        _("{count} hidden").format(count=hidden) if hidden else "",
    ]
    strength = _("{left} of {count}").format(left=len(fighting), count=len(members))
    notes = [
        Span(strength + ("," if any(losses) else ""), "dim", click),
        Span(", ".join(filter(None, losses)), "warn" if fighting else "faint", click),
    ]
    return with_notes(line, notes, width, 4)


def _doing(battle: Battle, figure: Figure) -> str:
    if figure.station:
        return translate_term(figure.station)
    return translate_term(figure.speed) if figure.speed is not Speed.STOPPED and battle.in_fight(figure) else ""


def entry_lines(screen: BattleScreen, id: str, width: int) -> list[Line]:
    battle, placement, chosen = screen.battle, screen.placement, _chosen(screen)
    if (figure := battle.figures.get(id)) is None:
        if id.startswith(_SQUAD):
            side, _colon, squad = id.removeprefix(_SQUAD).partition(":")
            return _squad_lines(screen, side, squad, width)
        return [_heading(battle, id.removeprefix(_SIDE))]
    focus = chosen.id if chosen else None
    click, live, roomy = do("choose_figure", id), battle.in_fight(figure), width > _ROOMY
    longest = placement.longest_name
    name = Span(figure.name, "bold" if id == focus else "" if live else "faint", click)
    line = [
        Span((">" if id == focus else " ").ljust(2 if roomy else 1), "key", click),
        Span(f"{placement.labels[id]} ".ljust(4 if roomy else 3), style_of(battle, figure), click),
        *fitted([name], min(longest, 18 if roomy else 14)),
    ]
    doing = _doing(battle, figure)
    notes = [
        Span(f"({_('you')})" if id in placement.own else "", "key", click),
        Span(doing.ljust(8) if doing and roomy else doing, "dim", click),
        Span(_pips(battle, figure), "", click),
        Span(", ".join(state_words(battle, figure)), "warn" if live else "faint", click),
    ]
    return with_notes(line, notes, width, 6 if roomy else 4)
