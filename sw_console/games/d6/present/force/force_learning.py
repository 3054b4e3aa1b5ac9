"""The forms for learning powers, in advancement and in the builder."""

from collections.abc import Iterator

from sw_console.games.d6.commands.characters.creation import build_of
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.powers import Power
from sw_console.games.d6.rules.force import learning
from sw_console.games.d6.rules.force.difficulty import has_force_skills
from sw_console.games.d6.rules.force.known import powers_named
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import translate_term
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import do, sending


def learning_items(battle: Battle, figure: Figure) -> Iterator[Item]:
    """Yield advancement's rows for learning a power, and for becoming Force-sensitive."""
    if has_force_skills(figure):
        due = _("{count} to choose").format(count=len(figure.sheet.powers_due))
        price = _("{cost} Character Points a skill").format(cost=battle.tables["force_learning"]["power_cost"])
        yield Item(_("Learn a power"), due if figure.sheet.powers_due else price, do("open_lessons", figure.id))
    elif not (figure.sheet.force_sensitive or figure.sheet.is_droid):
        fault = next(learning.awakening_faults(battle, figure), "")
        price = _("{cost} Character Points").format(cost=battle.tables["force_learning"]["sensitivity_cost"])
        action = None if fault else sending(f"awaken {figure.id}")
        yield Item(_("Become Force-sensitive"), fault or price, action, dim=bool(fault))


def _about(power: Power) -> str:
    warning = f" {_('dark side!')}" if power.dark_side_points else ""
    return f"{', '.join(map(translate_term, power.rolls))}.{warning} {power.shown_text}"


def _sections(*sections: tuple[str, list[Item]]) -> list[Item]:
    return [item for heading, rows in sections if rows for item in (Item(heading), *rows)]


def lesson_form(battle: Battle, id: str) -> Form:
    """Return the powers that a character can learn with their price, and then the others with what they lack."""
    if (figure := battle.figures.get(id)) is None:
        return Form(_("Learn a power"))
    known, able, barred = powers_named(battle, figure.sheet.powers), [], []
    for power in (each for each in compendium_of(battle).all(Power) if each.key not in known and each.rolls):
        lesson = learning.plan_lesson(battle, figure, power)
        if lesson.objections:
            barred.append(Item(power.shown_name, lesson.objections[0].message, dim=True))
        else:
            able.append(
                Item(power.shown_name, f"{lesson.price()} · {_about(power)}", sending(f"learn {id} {power.key}"))
            )
    intro = _("Character Points: {points}. Powers due: {due}.")
    intro = intro.format(points=figure.sheet.character_points, due=len(figure.sheet.powers_due))
    rows = [Item(each.shown_name, _about(each)) for each in known.values()]
    items = _sections((_("Can be learnt"), able), (_("Known"), rows), (_("Not possible now"), barred))
    return Form(f"{figure.name}: {_('Learn a power')}", items, intro, stays=True)


def pick_form(battle: Battle, id: str) -> Form:
    """Return a new character's powers: those picked, which a choice takes back, and those that could be."""
    draft = battle.campaign.drafts.get(id)
    if draft is None or not draft.archetype:
        return Form(_("Force powers"))
    build = build_of(battle, draft)
    picked, due = learning.picked_at_creation(build)
    chosen, able, barred = [], [], []
    for power in (each for each in build.book.all(Power) if each.rolls):
        toggle = sending(f"study {id} {power.key}")
        if power.key in picked:
            chosen.append(Item(f"[x] {power.shown_name}", _about(power), toggle))
        elif fault := learning.pick_fault(build, picked, due, power):
            barred.append(Item(power.shown_name, fault, dim=True))
        else:
            able.append(Item(f"[ ] {power.shown_name}", _about(power), toggle))
    items = _sections((_("Known"), chosen), (_("Can be learnt"), able), (_("Not possible now"), barred))
    return Form(_("Force powers"), items, _("{count} to choose").format(count=len(due)), stays=True)
