"""Ids and names for the figures that are added during play."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count

from attrs import evolve

from sw_console.engine.dice import draw
from sw_console.games.d6.rules.sight.knowledge import is_public
from sw_console.games.d6.state import templates
from sw_console.games.d6.state.battle import RESERVED, Battle, Figure

_SERIALS = range(100, 1000)


def needs_serials(battle: Battle, stem: str, model: Figure) -> bool:
    """Return whether a figure arrives unseen, or would be counted after one that is unseen."""
    counted = re.compile(f"{re.escape(stem)}-?[0-9]{{0,2}}")
    unseen = (each for each in battle.everyone if not is_public(battle, each))
    return not is_public(battle, model) or any(counted.fullmatch(each.id) for each in unseen)


def _serials(battle: Battle, stem: str, figure: Figure) -> Iterator[int]:
    """Yield numbers that follow from where and when a figure arrives, and not from how many came before it."""
    stream = f"{stem} {figure.aboard or figure.at}"
    drawn = (_SERIALS[draw(battle.round, stream, each) % len(_SERIALS)] for each in range(len(_SERIALS)))
    return chain(drawn, count(_SERIALS.stop))


def _ids_taken(battle: Battle) -> set[str]:
    return {*battle.figures, *battle.sides, *battle.squads, *battle.campaign.drafts, *RESERVED}


def _numbered(stem: str, number: int) -> str:
    return f"{stem}-{number}" if stem[-1].isdigit() else f"{stem}{number}"


def with_serials(battle: Battle, figures: Sequence[Figure], stem: str) -> list[Figure]:
    """Return the figures with a serial number in each id and name. Counting would tell of those not yet seen."""
    taken, named = _ids_taken(battle), []
    used = {each.name.rpartition(" ")[2] for each in battle.everyone}  # so that no two labels are alike
    for figure in figures:
        serials = (each for each in _serials(battle, stem, figure) if str(each) not in used)
        serial = next(each for each in serials if _numbered(stem, each) not in taken)
        used.add(str(serial))
        id = _numbered(stem, serial)
        named.append(evolve(figure, id=id, name=f"{figure.sheet.title} {serial}" if figure.sheet.title else id))
    return named


def with_counted_ids(battle: Battle, figures: Sequence[Figure], stem: str, *, bare_first: bool) -> list[Figure]:
    """Return the figures with free ids such as `guard1` and `guard2`, each named for its id."""
    taken = _ids_taken(battle)
    ids = chain([stem] if bare_first else [], (_numbered(stem, each) for each in count(1)))
    free = (id for id in ids if id not in taken)
    return [evolve(figure, id=id, name=id) for figure, id in zip(figures, free, strict=False)]


def with_titles(battle: Battle, figures: Sequence[Figure]) -> list[Figure]:
    """Return the figures named for their sheets, with their ids' numbers where those are free. No two are alike."""
    taken, named = {each.name for each in battle.everyone if is_public(battle, each)}, []
    for figure in figures:
        title, digits = figure.sheet.title, re.search(r"(?<=\D)[0-9]+$", figure.id)
        numbered = bool(digits) and figure.id != figure.template
        names = (f"{title} {each}" for each in count(int(digits[0]) if digits and numbered else 2))
        name = next(each for each in chain([] if numbered else [title], names) if each not in taken)
        taken.add(name)
        named.append(evolve(figure, name=name if title else figure.id))
    return named


def with_proper_name(battle: Battle, figure: Figure) -> Figure:
    """Return the figure named for its sheet, if that is a proper name which nobody has. Else return it as it is."""
    title = figure.sheet.title
    seen_with_it = (each for each in battle.everyone if is_public(battle, each) or not is_public(battle, figure))
    if (
        templates.is_proper_name(title)
        and title != figure.template
        and all(each.name != title for each in seen_with_it)
    ):
        return evolve(figure, name=title)
    return figure
