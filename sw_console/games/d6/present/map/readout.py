"""The line under the map: what is at the cursor, and how far it is from whoever acts."""

from sw_console.engine.grid import Square
from sw_console.games.d6.present.map.figures import Placement, style_of
from sw_console.games.d6.present.map.map_features import feature_spans
from sw_console.games.d6.rules.craft.shields import shields_now
from sw_console.games.d6.rules.map.geometry import arc_of, box, gap, measure, spot
from sw_console.games.d6.state.battle import UNSEEN, Figure
from sw_console.games.d6.state.enums import Cover, translate_term
from sw_console.games.d6.text.sheet import state_words
from sw_console.games.d6.translation import _
from sw_console.present.text import Line, Span

_NAMED = 12
_DOT = Span(" · ", "faint")


def readout(placement: Placement, at: Square, actor: Figure | None) -> Line:
    battle, board = placement.battle, placement.battle.board
    if not board.mapped:
        return [Span("↑↓ ", "key"), Span(_("Choose who acts"), "dim")] if actor else []
    here, spans = placement.at(at), [Span(str(at), "bold")]
    for span in feature_spans(battle, at):
        spans += [_DOT, span]
    origin = battle.carrier(actor or next(iter(battle.everyone), Figure("", "", at=at)))
    if origin.id not in (each.id for each in here) and origin.at != at:
        own, theirs = box(board, origin), box(board, here[0]) if here else spot(at)
        height = here[0].altitude - origin.altitude if here else 0
        arc = arc_of(own, origin.facing, theirs)
        words = _("range {range}, {arc}").format(
            range=measure(board, gap(own, theirs), height), arc=translate_term(arc) if arc else _("no arc")
        )
        spans += [_DOT, Span(words + ("" if actor else f" ({placement.labels[origin.id]})"))]
    for figure in here[:_NAMED]:
        spans += [_DOT, Span(f"{placement.labels[figure.id]} {figure.name}", style_of(battle, figure))]
    if len(here) == 1 and (states := state_words(battle, here[0])):
        spans.append(Span(f": {', '.join(states)}", "warn"))
    if len(here) == 1 and here[0].blur is None:
        spans += [_DOT, Span(_("facing {facing}").format(facing=translate_term(here[0].facing)), "dim")]
    if len(here) == 1 and (shields := shields_now(battle, here[0])):
        arcs = ", ".join(f"{translate_term(arc)} {dice}" for arc, dice in shields.items())
        spans += [_DOT, Span(f"{_('shields')} {arcs}", "dim")]
    for container in (each for each in battle.containers.values() if each.at == at):
        spans += [_DOT, Span(_(container.name) if container.name else _("dropped items"), "key")]
    if ground := board.ground(*at):
        notes = [translate_term(ground.name), translate_term(str(ground.terrain or ""))]
        if ground.cover is not Cover.NONE:
            notes.append(_("{amount} cover").format(amount=translate_term(ground.cover)))
        spans += [_DOT, Span(", ".join(filter(None, notes)), "dim")]
    elif board.symbol(*at) == UNSEEN:
        spans += [_DOT, Span(_("not seen yet"), "dim")]
    return spans
