"""Finding powers in the campaign's compendium, and those that a character knows."""

from collections.abc import Callable
from contextvars import copy_context

from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.powers import Power, Timing, Users
from sw_console.games.d6.compendium.species import Ability, Species
from sw_console.games.d6.rules.force.boosts import is_fallen
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.i18n.language import LANGUAGES, use_language


def find_power(battle: Battle, name: str) -> Power | None:
    """Return the power that answers to a name. It is None for one that the GM has since undefined."""
    found = compendium_of(battle).find(Power.kind, name)
    return found if isinstance(found, Power) else None


def powers_named(battle: Battle, names: tuple[str, ...]) -> dict[str, Power]:
    """Return by key the powers that these names mean, in their order."""
    return {power.key: power for name in names if (power := find_power(battle, name))}


def known_powers(battle: Battle, figure: Figure) -> dict[str, Power]:
    """Return by key the powers that a character has learnt, and any that come with falling to the dark side."""
    known = powers_named(battle, figure.sheet.powers)
    if is_fallen(battle, figure):
        unbidden = (each for each in compendium_of(battle).all(Power) if each.timing is Timing.INVOLUNTARY)
        known |= {each.key: each for each in unbidden if each.users is Users.FALLEN}
    return known


def missing_prerequisites(battle: Battle, power: Power, known: dict[str, Power]) -> list[Power]:
    """Return the powers that this one requires, and that are not among those `known`."""
    return [each for key, each in powers_named(battle, power.requires).items() if key not in known]


def species_abilities(battle: Battle, figure: Figure) -> tuple[Ability, ...]:
    """Return the abilities of a figure's species, some of which resist the Force."""
    species = compendium_of(battle).find(Species.kind, figure.sheet.species) if figure.sheet.species else None
    return species.abilities if isinstance(species, Species) else ()


def in_every_language(words: Callable[[], str]) -> dict[str, dict[str, str]]:
    """Return an event's value for words from the compendium, which the log cannot look up when it is read."""

    def worded(language: str) -> str:
        use_language(language)
        return words()

    return {"words": {language: copy_context().run(worded, language) for language in LANGUAGES}}
