"""Droids: they take no first aid and do not heal, and are repaired instead (p400)."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from sw_console.games.d6.rules.transaction import D6Transaction
from sw_console.games.d6.state.battle import Battle, Figure, Harm
from sw_console.games.d6.state.enums import Condition, EffectKind
from sw_console.games.d6.state.galaxy_tables import percent_of
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_

BODY = N_("body")
"""The word in `repair` for a droid's own damage."""


def treatment_faults(patient: Figure) -> Iterator[str]:
    """Yield why first aid, a medpac, bacta or rest is no use to this patient, if it is a droid."""
    if patient.sheet.is_droid:
        message = _('{name} is a droid, so only droid repair mends it, as in "repair ID on={id}" (p400).')
        yield message.format(name=patient.name, id=patient.id)


def repair_row(battle: Battle, figure: Figure) -> dict[str, Any] | None:
    """Return the skill, difficulty and costs of mending a droid, or None for anybody else or one that is whole."""
    row: dict[str, Any] | None = battle.tables["droid_repair"].get(figure.harm.condition)
    return row if figure.sheet.is_droid else None


def mended(harm: Harm) -> Harm:
    """Return a droid's harm once its body is repaired. Its weapons and any suit are other jobs."""
    return evolve(harm, condition=Condition.UNHARMED, dying=0, rested=0, prone=False)


def switch_on(tx: D6Transaction, id: str) -> None:
    """End whatever stuns or unconsciousness a droid had before its repair."""
    tx.remove_effects(id, EffectKind.STUNNED, EffectKind.DAZED, EffectKind.UNCONSCIOUS, EffectKind.STABLE)


def tell_bill(tx: D6Transaction, droid: Figure, percent: int) -> None:
    """Log what a share of a droid's price comes to, or that the compendium has no price for its model."""
    from sw_console.games.d6.compendium.campaign import compendium_of
    from sw_console.games.d6.compendium.combatants import Droid

    model = compendium_of(tx.state).find("droid", droid.template or droid.sheet.title)
    if isinstance(model, Droid) and model.cost and percent:
        amount = percent_of(model.cost, percent)
        tx.tell_sides([droid.side], "droid-billed", who=droid, cost=percent, price=model.cost, amount=amount)
    elif percent:
        tx.tell_sides([droid.side], "droid-unpriced", who=droid)


def service(tx: D6Transaction, id: str) -> None:
    """Have a service center mend a droid, with no roll, and log the share of its price that this costs."""
    if row := repair_row(tx.state, tx[id]):
        tx.change(id, harm=mended(tx[id].harm))
        switch_on(tx, id)
        tx.tell("droid-serviced", who=tx[id], cost=row["service"])
        tell_bill(tx, tx[id], row["service"])
        tx.referee.report(cost=row["service"])
