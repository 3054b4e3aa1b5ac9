"""Reading and writing a scenario's keys for a figure's damage, effects, spent ammunition and surrender."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve, field, fields_dict, frozen

from sw_console.engine.errors import Fault
from sw_console.engine.patch import plain
from sw_console.engine.scenarios.ranges import range_faults
from sw_console.engine.scenarios.reader import Reader
from sw_console.games.d6.scenario import checks
from sw_console.games.d6.state import sheet_checks
from sw_console.games.d6.state.battle import Effect, Figure, Harm
from sw_console.games.d6.state.codes import MOST_DICE, MOST_NUMBER, NO_DICE, Code
from sw_console.games.d6.state.enums import Arc, EffectKind, Fate, Use
from sw_console.games.d6.translation import _
from sw_console.i18n.text import clean, folded, quoted, suggestion

_FATES_ON_MAP = (Fate.SURRENDERED, Fate.CAPTURED)
_MOST_ROUNDS = 10**9


@frozen
class ListedEffect:
    """An effect as a file gives it. Its rounds are counted from the scene's first."""

    kind: EffectKind = EffectKind.CONDITION
    name: str = ""
    dice: Code = NO_DICE
    points: int = 0
    on: Use = Use.SKILL
    rounds: int | None = None
    since: int = 0


@frozen
class ListedInjuries:
    """The keys as a file gives them."""

    harm: Harm = field(factory=Harm)
    effects: tuple[ListedEffect, ...] = ()
    ammo: dict[str, int] = field(factory=dict)
    """The shots that are left, by weapon."""
    fate: Fate | None = None
    head: Arc = Arc.FRONT
    particle_shields: bool = True


KEYS = tuple(fields_dict(ListedInjuries))


def _effect_faults(effects: tuple[ListedEffect, ...]) -> Iterator[Fault]:
    yield from sheet_checks.too_many("effects", effects, sheet_checks.MOST_ON_A_SHEET)
    if sum(each.dice.dice for each in effects) > MOST_DICE:
        yield Fault("effects", _("A figure's effects can add {most} dice at most.").format(most=MOST_DICE))
    for index, effect in enumerate(effects):
        if effect.kind is EffectKind.CONDITION and not effect.name.strip():
            yield Fault(f"effects[{index}].name", _("This key is missing."))
        yield from range_faults(f"effects[{index}].points", effect.points, -MOST_NUMBER, MOST_NUMBER)
        if effect.rounds is not None:
            yield from range_faults(f"effects[{index}].rounds", effect.rounds, 1, _MOST_ROUNDS)


def _faults(listed: ListedInjuries, figure: Figure) -> Iterator[Fault]:
    weapons, harm = {folded(each.name): each for each in figure.sheet.weapons}, listed.harm
    counts = {"ammo": listed.ammo, "harm.offline": harm.offline, "harm.wrecked": harm.wrecked}
    for key, table in (counts | {"harm.badly": dict.fromkeys(harm.badly, 0)}).items():
        fitting = {name: each for name, each in weapons.items() if key != "ammo" or each.ammo is not None}
        for name, count in table.items():
            if (weapon := fitting.get(folded(name))) is None:
                complaint = _("The figure has no such weapon as {name}.").format(name=quoted(name))
                hint = suggestion(name, [each.name for each in fitting.values()])
                yield Fault(f"{key}.{clean(name)}", f"{complaint} {hint}".strip())
            else:
                most = weapon.ammo or 0 if key == "ammo" else weapon.count
                yield from range_faults(f"{key}.{clean(name)}", count, 0, most)
    if listed.fate not in (None, *_FATES_ON_MAP):
        yield Fault("fate", suggestion("", _FATES_ON_MAP))
    yield from _effect_faults(listed.effects)


def read_injuries(figure: Figure, entry: Mapping[str, Any], reader: Reader, place: str) -> Figure:
    """Return the figure with whichever of these keys its entry has. With faults, which it records, it is unchanged."""
    given = {key: entry[key] for key in KEYS if key in entry}
    if isinstance(given.get("harm"), dict):
        given["harm"] = {"condition": figure.harm.condition.value} | given["harm"]
    if not given or (listed := reader.read(given, ListedInjuries, place)) is None:
        return figure
    if faults := list(checks.within(place, _faults(listed, figure))):
        reader.faults += faults
        return figure
    weapons, harm = {folded(each.name): each for each in figure.sheet.weapons}, listed.harm

    def by_weapon(counts: Mapping[str, int]) -> dict[str, int]:
        return {weapons[folded(name)].name: count for name, count in counts.items()}

    badly = tuple(weapons[folded(name)].name for name in harm.badly)
    fired = {name: (figure.sheet.weapon(name).ammo or 0) - left for name, left in by_weapon(listed.ammo).items()}
    values: dict[str, Any] = {
        "harm": evolve(harm, offline=by_weapon(harm.offline), wrecked=by_weapon(harm.wrecked), badly=badly),
        "effects": tuple(
            Effect(it.kind, it.rounds, it.since, clean(it.name), it.dice, it.points, it.on) for it in listed.effects
        ),
    }
    changes = {key: values.get(key, getattr(listed, key)) for key in given if key != "ammo"}
    return evolve(figure, fired=figure.fired | fired, **changes)


def from_round_one(figure: Figure, round: int) -> Figure:
    """Return the figure with its effects' rounds counted afresh, and no record of a weapon that it no longer has."""
    if not (figure.effects or figure.fired or figure.harm != Harm()):
        return figure
    weapons, harm = {each.name: each for each in figure.sheet.weapons}, figure.harm

    def guns(counts: Mapping[str, int]) -> dict[str, int]:
        return {name: min(count, weapons[name].count) for name, count in counts.items() if count and name in weapons}

    spent = {name: min(figure.fired.get(name, 0), each.ammo or 0) for name, each in weapons.items()}
    effects = (
        evolve(each, until=each.until and max(1, each.until - round + 1), since=max(0, each.since - round + 1))
        for each in figure.effects
    )
    badly = tuple(name for name in harm.badly if name in weapons)
    return evolve(
        figure,
        harm=evolve(harm, offline=guns(harm.offline), wrecked=guns(harm.wrecked), badly=badly),
        effects=tuple(effects),
        fired={name: shots for name, shots in spent.items() if shots},
    )


def _non_default_values(thing: Any, usual: Any) -> dict[str, Any]:
    unsaid = plain(usual)
    return {key: value for key, value in plain(thing).items() if value != unsaid.get(key)}


def write_injuries(figure: Figure, round: int) -> dict[str, Any]:
    """Return the keys that `read` takes, for a figure as it is in this round."""
    figure = from_round_one(figure, round)
    effects = [ListedEffect(it.mark, it.name, it.dice, it.points, it.on, it.until, it.since) for it in figure.effects]
    fate = figure.fate if figure.fate in _FATES_ON_MAP else None
    ammo = {name: figure.ammo(figure.sheet.weapon(name)) or 0 for name in figure.fired}
    data = _non_default_values(
        ListedInjuries(ammo=ammo, fate=fate, head=figure.head, particle_shields=figure.particle_shields),
        ListedInjuries(),
    )
    if harm := _non_default_values(figure.harm, Harm(figure.harm.condition)):
        data["harm"] = harm
    if effects:
        data["effects"] = [_non_default_values(each, ListedEffect()) for each in effects]
    return data
