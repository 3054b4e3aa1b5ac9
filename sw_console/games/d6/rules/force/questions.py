"""Asking what the book leaves to the GM, and what it leaves to a power's user, before any roll (pp154-155)."""

from attrs import evolve

from sw_console.engine.event import GM
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.power_effects import Bonus
from sw_console.games.d6.compendium.power_rolls import Answer, Question
from sw_console.games.d6.compendium.powers import Power
from sw_console.games.d6.compendium.skills import Skill
from sw_console.games.d6.rules.force import moving, power_plan, reach
from sw_console.games.d6.rules.force.difficulty import answer_counts, answer_word, targets_of
from sw_console.games.d6.rules.force.known import in_every_language
from sw_console.games.d6.rules.transaction import D6Transaction, stored, term
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.force import PowerUse, Ruling

MOST_TIMES = 100
"""The most times that an answer can count."""
_LEAST = "least"


def amount_range(battle: Battle, answer: Answer) -> tuple[int, int] | None:
    """Return the least and the most of the number that an answer leaves open, or None if it leaves none."""
    if answer.each:
        return 1, MOST_TIMES
    if answer.hardest and answer.difficulty:
        return battle.tables.number(answer.difficulty), battle.tables.number(answer.hardest)
    return (answer.add, answer.add_most) if answer.add_most else None


def _ask_question(tx: D6Transaction, user: Figure, power: Power, index: int, question: Question) -> Ruling:
    """Ask the GM or, if the answer changes no difficulty, the user."""
    words = [answer_word(each) for each in question.answers]
    labels = {word: in_every_language(each.shown) for word, each in zip(words, question.answers, strict=True)}
    values = {"who": user, "power": term(power.name), "question": in_every_language(lambda: question.shown_name)}
    seat = GM if question.sets or question.adds_to else user.id
    number = words.index(tx.ask(seat, "ask-power", words, labels=labels, **values))
    answer, amount = question.answers[number], None
    if (limits := amount_range(tx.state, answer)) and tx.may_ask:
        values |= {"question": in_every_language(answer.shown), "least": limits[0], "most": limits[1]}
        amount = tx.referee.ask_number(GM, "ask-power-amount", *limits, _LEAST, **stored(values))
    return Ruling(index, number, amount)


def set_relationship(tx: D6Transaction, a: str, b: str, row: str) -> None:
    """Remember how well two characters know each other, for the whole campaign."""
    campaign = tx.state.campaign
    tx.set(campaign=evolve(campaign, relationships={**campaign.relationships, reach.pair_key(a, b): row}))


def _ask_row(tx: D6Transaction, about: str, table: str, user: Figure, power: Power, other: str) -> str:
    rows = tx.tables[table]
    return tx.ask(GM, about, list(rows), who=user, power=term(power.name), other=other, points=dict(rows))


def choices_for(battle: Battle, bonus: Bonus) -> list[str]:
    """Return what the user can pick for a bonus: its own list, or the skills under those attributes."""
    if not bonus.choose_skills:
        return list(bonus.to)
    return [each.sheet_name for each in compendium_of(battle).all(Skill) if each.attribute in bonus.to]


def choosing_bonuses(power: Power, use: PowerUse) -> list[Bonus]:
    """Return the bonuses for which the user picks the rolls. Every row of a power's table has the same picks."""
    keys = ("", *answer_counts(power, use))
    rows = ([bonus for bonus in each.bonuses if bonus.choose] for each in power.outcomes if each.answer in keys)
    return next(filter(None, rows), [])


def _ask_choices(tx: D6Transaction, user: Figure, power: Power, use: PowerUse) -> tuple[str, ...]:
    """Return a pick for each that the bonuses need, in their order. Of skills, the trained ones are offered."""
    given, picks = list(use.choices), []
    trained = {name for each in (user, *targets_of(tx.state, use)) for name in each.sheet.skills}
    for bonus in choosing_bonuses(power, use):
        options = choices_for(tx.state, bonus)
        for _pick in range(min(bonus.choose, len(options))):
            pick = next((each for each in given if each in options), None)
            if pick is None:
                offered = (
                    {"-".join(each.split()): each for each in options if each in trained} if bonus.choose_skills else {}
                )
                offered = offered or {"-".join(each.split()): each for each in options}
                labels = {word: term(each) for word, each in offered.items()}
                about = "ask-power-penalty" if bonus.dice.pips < 0 else "ask-power-bonus"
                pick = offered[tx.ask(user.id, about, list(offered), who=user, power=term(power.name), labels=labels)]
            else:
                given.remove(pick)
            options.remove(pick)
            picks.append(pick)
    return tuple(picks)


def ask_what_is_open(tx: D6Transaction, user: Figure, power: Power, use: PowerUse) -> PowerUse:
    """Return the use with every question answered. What a player said for the GM is only a suggestion."""
    if tx.referee.seat != GM and user.side not in tx.referee.not_players:
        own = [index for index, each in enumerate(power.questions) if each.optional or not (each.sets or each.adds_to)]
        use = evolve(use, rulings=tuple(each for each in use.rulings if each.question in own))
    use = moving.with_known_weight(tx.state, power, use)
    for index, question in power_plan.open_questions(tx.state, power, use):
        use = evolve(use, rulings=(*use.rulings, _ask_question(tx, user, power, index, question)))
    if power_plan.lacks_proximity(tx.state, user, power, use):
        other = use.named or ", ".join(each.name for each in targets_of(tx.state, use))
        use = evolve(use, proximity=_ask_row(tx, "ask-proximity", "proximity", user, power, other))
    for other in power_plan.unknown_relationships(tx.state, user, power, use):
        name = tx[other].name if other in tx.state.figures else other
        set_relationship(tx, user.id, other, _ask_row(tx, "ask-relationship", "relationship", user, power, name))
    return evolve(use, choices=_ask_choices(tx, user, power, use))
