"""What a figure is offered outside a fight: talking, and the skills of a conversation."""

from sw_console.games.d6.rules.dice.abilities import own_code
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.translation import _
from sw_console.i18n.translate import N_
from sw_console.present.forms import Item
from sw_console.present.intents import do, opening_line

_TALKING_SKILLS = {
    "persuasion": N_("Persuade somebody"),
    "con": N_("Lie or bluff"),
    "bargain": N_("Haggle"),
    "intimidation": N_("Threaten"),
    "command": N_("Give an order"),
    "streetwise": N_("Ask around"),
}


def talk_items(battle: Battle, figure: Figure) -> list[Item]:
    """Return speech, and a roll of each skill that a conversation uses, with the figure's dice."""
    rolls = [
        Item(
            f"{_(label)}…",
            f"{translate_term(skill)} {own_code(battle, figure, skill).dice}",
            do("compose_roll", figure.id, skill),
        )
        for skill, label in _TALKING_SKILLS.items()
    ]
    return [
        Item(_("Say something") + "…", "", opening_line("say ")),
        *rolls,
        Item(_("Roll another skill") + "…", "", do("open_rolls")),
    ]
