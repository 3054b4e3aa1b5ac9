"""The menus' offers for weapons in hand, stances, live grenades, hazards, poison and surgery."""

from collections.abc import Iterator

from sw_console.games.d6.present.offers import Offer
from sw_console.games.d6.rules.combat import readiness, stances
from sw_console.games.d6.rules.combat.live_grenades import charge_in_reach
from sw_console.games.d6.rules.combat.weapons import weapon_word
from sw_console.games.d6.rules.damage.first_aid import MEDICINE
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import CalledEffect, EffectKind, translate_term
from sw_console.games.d6.translation import _


def effect_labels(*, close: bool) -> dict[CalledEffect, str]:
    """Return what a called shot, or with `close` a called blow, can achieve."""
    labels = {
        CalledEffect.DAMAGE: _("Called, for more damage"),
        CalledEffect.DISARM: _("Called, to disarm"),
        CalledEffect.PIN: _("Called, to pin in place"),
    }
    return labels | ({CalledEffect.KNOCKOUT: _("Called, to knock out")} if close else {})


def urgent_offers(battle: Battle, figure: Figure) -> Iterator[Offer]:
    """Yield what a character may do about a live grenade, a weapon that is not in hand, or a poisoned figure."""
    id = figure.id
    if charge_in_reach(battle, figure):
        yield _("Throw the live grenade far away"), f"toss {id}"
        yield _("Throw the live grenade at a square"), f"toss {id} {{square}}"
    for weapon in readiness.hand_weapons(figure):
        if not readiness.is_in_hand(battle, figure, weapon):
            label = _("Pick up: {weapon}") if figure.has_named(EffectKind.DROPPED, weapon.name) else _("Draw: {weapon}")
            yield label.format(weapon=translate_term(weapon.name)), f"ready {id} {weapon_word(weapon)}"
    for patient in (each for each in battle.everyone if each.has(EffectKind.POISONED)):
        yield _("Treat {name} for poison").format(name=patient.name), f"antidote {id} {patient.id}"


def stance_offers(figure: Figure) -> Iterator[Offer]:
    """Yield the stances that a character on foot could change to, and putting weapons away."""
    labels = {stances.STANDING: _("Stand up"), stances.CROUCHING: _("Crouch"), stances.PRONE: _("Lie prone")}
    if figure.has(EffectKind.PINNED):
        yield _("Tear free of the pin"), f"stance {figure.id} {stances.stance_of(figure)}"
    for stance, label in labels.items():
        if stance != stances.stance_of(figure) and not figure.aboard:
            yield label, f"stance {figure.id} {stance}"
    if figure.has(EffectKind.DRAWN):
        yield _("Put the weapons away"), f"holster {figure.id}"


def harm_offers(battle: Battle, figure: Figure) -> Iterator[Offer]:
    """Yield the GM's ways to harm a character with no attack, and surgery by each who could operate."""
    id = figure.id
    yield _("Expose it to a hazard"), f"hazard {id} "
    yield _("Poison it in secret"), f"poison {id} "
    for doctor in battle.everyone if figure.harm.condition in battle.tables["surgery"]["days"] else ():
        if MEDICINE in doctor.sheet.skills and doctor.id != id:
            yield _("Surgery, by {name}").format(name=doctor.name), f"surgery {id} {doctor.id}"
