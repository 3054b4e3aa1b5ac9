"""The dice that a species adds to rolls: by themselves, or when the roller says that the circumstances are right."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from sw_console.engine.parsing.names import name_key
from sw_console.games.d6.rules.dice.pool import Check, Part
from sw_console.games.d6.rules.gear.bonuses import bears_on
from sw_console.games.d6.rules.species.traits import traits_of
from sw_console.games.d6.rules.transaction import D6Transaction, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import Circumstance
from sw_console.games.d6.state.sheet import ItemBonus
from sw_console.i18n.translate import N_

SPECIES = N_("species")


class Switch(NamedTuple):
    """A bonus whose circumstances the console cannot tell, so that it is offered at a roll or switched on."""

    key: str
    """The ability's name, with a number after it for its second such bonus."""
    ability: str
    bonus: ItemBonus


def _is_conditional(bonus: ItemBonus) -> bool:
    """Return whether a bonus must be asked about, as must one for only a part of a skill, such as climbing."""
    return bonus.when is Circumstance.ASKED or any(":" in roll for roll in bonus.to)


def switches(battle: Battle, figure: Figure) -> Iterator[Switch]:
    """Yield each of a figure's species' bonuses that depends on the circumstances."""
    for trait in traits_of(battle, figure):
        for number, bonus in enumerate(filter(_is_conditional, trait.bonuses), 1):
            yield Switch(name_key(trait.name) + (f"-{number}" if number > 1 else ""), trait.name, bonus)


def is_on(figure: Figure, switch: Switch) -> bool:
    return switch.key in (figure.abilities_on or ())


def set_switch(tx: D6Transaction, id: str, key: str, *, on: bool) -> None:
    """Make one of a figure's conditional bonuses count at every roll that it bears on, or stop it."""
    others = tuple(each for each in tx[id].abilities_on or () if each != key)
    tx.change(id, abilities_on=(*others, key) if on else others or None)


def _for_whole_skills(bonus: ItemBonus, when: Circumstance) -> ItemBonus:
    return evolve(bonus, to=tuple(roll.partition(":")[0] for roll in bonus.to), when=when)


def _counts_unasked(battle: Battle, figure: Figure, switch: Switch, roll: str) -> bool:
    if is_on(figure, switch):
        return bears_on(battle, _for_whole_skills(switch.bonus, Circumstance.ALWAYS), roll)
    return switch.bonus.when is Circumstance.ALWAYS and bears_on(battle, switch.bonus, roll)


def species_parts(battle: Battle, figure: Figure, roll: str) -> list[Part]:
    """Return what a figure's species adds to a roll, or takes from it, with no question asked."""
    holds = {
        Circumstance.ALWAYS: True,
        Circumstance.LOW_VISIBILITY: bool(battle.tables.dice("light", battle.board.light)),
    }
    plain = (bonus for trait in traits_of(battle, figure) for bonus in trait.bonuses if not _is_conditional(bonus))
    found = [bonus for bonus in plain if holds.get(bonus.when) and bears_on(battle, bonus, roll)]
    found += [each.bonus for each in switches(battle, figure) if _counts_unasked(battle, figure, each, roll)]
    return [Part(SPECIES, bonus.dice) for bonus in found]


def offer_abilities(tx: D6Transaction, id: str, check: Check) -> Check:
    """Return the check with each bonus that the roller says applies. One for an attribute waits for that very roll."""
    roll = check.pool.parts[0].label if check.pool.parts else ""
    for switch in list(switches(tx.state, tx[id])):
        offered = _for_whole_skills(switch.bonus, Circumstance.ASKED)
        if not bears_on(tx.state, offered, roll) or _counts_unasked(tx.state, tx[id], switch, roll):
            continue
        values = {"who": tx[id], "species": tx[id].sheet.species, "ability": switch.ability, "skill": term(roll)}
        answer = tx.ask(id, "ask-ability", ("no", "yes", "always"), dice=switch.bonus.dice.signed(), **values)
        if answer != "no":
            check = check._replace(pool=check.pool.plus(Part(SPECIES, switch.bonus.dice)))
        if answer == "always":
            set_switch(tx, id, switch.key, on=True)
    return check
