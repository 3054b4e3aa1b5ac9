"""The modifications that can be made to the party's own weapons and armor."""

from sw_console.games.d6.compendium.atlas_words import shown
from sw_console.games.d6.present.galaxy.galaxy_screen import GalaxyScreen
from sw_console.games.d6.rules.combat.weapons import weapon_word
from sw_console.games.d6.rules.gear import tinkering
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item


def tinkering_form(galaxy: GalaxyScreen, id: str, name: str) -> Form:
    """Return the next step for each system of one item, by the best mechanic and for hire."""
    battle, by_crew, for_hire = galaxy.battle, [], []
    for system, weapon, item in tinkering.improvable(battle, battle.figures[id]):
        if item.name != name:
            continue
        label = shown("modification", system)
        label += f" ({translate_term(weapon.name)})" if weapon and len(item.weapons) > 1 else ""
        line = f"tinker {id} {system} {weapon_word(weapon) if weapon else ''}".strip()
        for_hire.append(galaxy.modification(label, line))
        if mechanic := galaxy.best_at(tinkering.skill_for(battle, battle.figures[id], weapon)):
            by_crew.append(galaxy.modification(f"{mechanic.name}: {label}", f"{line} by={mechanic.id}"))
    items = [Item(_("By the crew, with a roll")), *by_crew] if by_crew else []
    return Form(translate_term(name), [*items, Item(_("For hire")), *for_hire])
