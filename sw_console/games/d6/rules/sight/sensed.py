"""Hidden figures that a character has found through the Force, and that the rest of the side do not know of (p161)."""

from collections.abc import Collection, Iterator, Sequence

from attrs import evolve

from sw_console.games.d6.rules.sight.knowledge import knowledge, knows, with_knowledge
from sw_console.games.d6.state.battle import Battle, Figure


def with_sensed(battle: Battle, user: Figure, other: Figure) -> Battle:
    """Return the battle with a hidden figure found by this character alone."""
    sensed = knowledge(battle, user.side).sensed
    users = tuple(dict.fromkeys((*sensed.get(other.id, ()), user.id)))
    return with_knowledge(battle, user.side, sensed={**sensed, other.id: users})


def pointed_out(battle: Battle, user: Figure, ids: Collection[object]) -> Battle:
    """Return the battle with those of these figures that a character has sensed now found by all of their side."""
    known = knowledge(battle, user.side)
    shared = [id for id, users in known.sensed.items() if user.id in users and id in ids]
    return with_knowledge(
        battle,
        user.side,
        identified=tuple(dict.fromkeys((*known.identified, *shared))),
        sensed={id: users for id, users in known.sensed.items() if id not in shared},
    )


def sensed_figures(battle: Battle, side: str) -> Iterator[tuple[Figure, list[Figure]]]:
    """Yield each character of a side who has sensed somebody, with those whom that alone puts on their map."""
    sensed = knowledge(battle, side).sensed
    for id in dict.fromkeys(user for users in sensed.values() for user in users):
        if (user := battle.figures.get(id)) and user.side == side:
            aware = pointed_out(battle, user, sensed)
            unknown = (each for each in battle.everyone if not knows(battle, side, each))
            yield user, [each for each in unknown if knows(aware, side, each)]


def with_own_sensed(view: Battle, played: Sequence[str]) -> Battle:
    """Return a side's view with what has been sensed by the figures, or the whole side, that a seat plays."""
    if not view.sensed_by:
        return view
    own = (figures for id, figures in view.sensed_by.items() if id in played or view.figures[id].side in played)
    found = {each.id: each for figures in own for each in figures}
    sides = tuple(dict.fromkeys((*view.sides, *(each.side for each in found.values()))))
    return evolve(view, sensed_by={}, sides=sides, roster=(*view.roster, *found), figures=view.figures | found)
