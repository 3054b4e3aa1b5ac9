"""The sums of a half-made character: its codes, what each choice costs, and what is left to spend."""

from collections.abc import Iterable
from functools import cached_property

from attrs import evolve

from sw_console.games.d6.compendium.archetypes import Choice
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.compendium.entry import Entry, Reference
from sw_console.games.d6.compendium.items import ITEM_KINDS, entry_for
from sw_console.games.d6.compendium.skills import Skill
from sw_console.games.d6.compendium.species import Ability
from sw_console.games.d6.rules.creation import origins
from sw_console.games.d6.rules.skill_names import is_force_skill, skill_entry
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.codes import DIE, NO_DICE, Code
from sw_console.games.d6.state.draft import CUSTOM, Draft
from sw_console.games.d6.state.enums import Attribute

CRAFT_KINDS = ("starship", "vehicle")
ATTRIBUTES = frozenset(Attribute)


def total(codes: Iterable[Code]) -> Code:
    return sum(codes, NO_DICE)


class Build:
    """A draft, read with the compendium and the tables."""

    def __init__(self, battle: Battle, draft: Draft) -> None:
        self.battle, self.draft = battle, draft
        self.book, self.tables = compendium_of(battle), battle.tables
        self.species = origins.species_of(self.book, draft.species)
        self.archetype = origins.archetype_of(self.book, self.tables, draft.archetype, self.species)
        self.stock = origins.stock_droid(self.book, draft.archetype)

    def of(self, draft: Draft) -> "Build":
        """Return the build of another draft in the same campaign."""
        return Build(self.battle, draft)

    @property
    def is_custom(self) -> bool:
        return self.archetype.key == CUSTOM

    @property
    def shares_dice(self) -> bool:
        """Return whether attributes and skills draw on one pool, as a new model of droid's do (p370)."""
        return self.is_custom and self.species.starting_dice is None

    # Codes

    def base(self, name: str) -> Code:
        """Return the code that a skill or a specialization has with no dice of its own."""
        basic, colon, _subject = name.partition(":")
        if colon:
            return self.code(basic)
        skill = skill_entry(self.book, name)
        if skill is None or skill.advanced or skill.attribute is None:
            return NO_DICE
        return self.draft.attributes.get(skill.attribute, NO_DICE)

    def code(self, name: str) -> Code:
        """Return the whole code of an attribute, a skill or a specialization."""
        if name in ATTRIBUTES:
            return self.draft.attributes.get(Attribute(name), NO_DICE)
        return self.base(name) + self.draft.gains.get(name, NO_DICE)

    def with_code(self, name: str, code: Code) -> Draft:
        """Return the draft with an attribute, a skill or a specialization at this code in all."""
        if name in ATTRIBUTES:
            return evolve(self.draft, attributes=self.draft.attributes | {Attribute(name): code})
        gains = self.draft.gains | {name: code - self.base(name)}
        return evolve(self.draft, gains={name: gain for name, gain in gains.items() if gain > NO_DICE})

    # What a skill costs

    @cached_property
    def built_in(self) -> dict[str, Code]:
        """Return the gains that come with the archetype, the species or the model, and cannot be given back."""
        innate = origins.innate_force_skills(self.species)
        return origins.stock_gains(self.book, self.draft.archetype) | innate | self.archetype.force_skills

    def doubling(self, name: str) -> Ability | None:
        """Return the species' ability that gives 2D for 1D in this skill or specialization, if it has one."""
        doubling = [each for each in self.species.abilities if each.doubled]
        if not doubling or (skill := skill_entry(self.book, name)) is None:
            return None
        subject = name.partition(":")[2].strip()
        if subject:  # a bonus to a skill is not one to its specializations
            return next((e for e in doubling if skill.is_among(e.doubled, subject) > skill.is_among(e.doubled)), None)
        return next((each for each in doubling if skill.is_among(each.doubled)), None)

    def _plain_cost(self, name: str, gain: Code) -> Code:
        """Return the skill dice that a gain takes, before any free ones. The first die of a Force skill takes none."""
        if is_force_skill(skill_entry(self.book, name)):
            return max(NO_DICE, gain - self.built_in.get(name, DIE))
        if (ability := self.doubling(name)) is None:
            return gain
        doubled = gain if ability.doubled_most is None else min(gain, ability.doubled_most * 2)
        return gain - Code(doubled.pips // 2)

    @cached_property
    def costs(self) -> dict[str, Code]:
        """Return the dice that are placed in each skill and specialization, after the species' bonuses."""
        costs = {name: self._plain_cost(name, gain) for name, gain in self.draft.gains.items()}
        for grant in (each for ability in self.species.abilities for each in ability.grants if each.skills):
            skills = ((name, skill_entry(self.book, name)) for name in costs if ":" not in name)
            eligible = [name for name, skill in skills if skill and skill.is_among(grant.skills)]
            eligible.sort(key=costs.__getitem__, reverse=True)
            left = grant.dice
            for name in eligible[: 1 if grant.one_skill else None]:
                free = min(left, costs[name])
                costs[name], left = costs[name] - free, left - free
        return costs

    @property
    def most_on_a_skill(self) -> Code:
        return self.tables.dice("creation", "most_on_a_droids_skill" if self.species.droid else "most_on_a_skill")

    # What is left

    @cached_property
    def specializations(self) -> list[str]:
        return [name for name in self.draft.gains if ":" in name]

    @property
    def free_specializations(self) -> int:
        """Return how many more specializations the dice already spent on them would pay for."""
        return -len(self.specializations) % max(1, int(self.tables["creation"]["specializations_for_a_die"]))

    @cached_property
    def _spent_on_attributes(self) -> Code:
        """Return the attribute dice that are spent, with the first die of each Force skill (p26)."""
        innate = origins.innate_force_skills(self.species)
        force = (name for name in self.draft.gains if is_force_skill(skill_entry(self.book, name)))
        paid = (self.archetype.force_skills.get(name, NO_DICE if name in innate else DIE) for name in force)
        return total(self.draft.attributes.values()) + total(paid)

    @cached_property
    def _spent_on_skills(self) -> Code:
        for_a_die = max(1, self.tables["creation"]["specializations_for_a_die"])
        on_specializations = DIE * -(-len(self.specializations) // for_a_die)
        on_skills = total(cost for name, cost in self.costs.items() if ":" not in name)
        return on_skills + on_specializations + total(self.draft.attachments.values())

    @cached_property
    def _budgets(self) -> tuple[Code, Code]:
        """Return the dice for attributes and those for skills, unless they are shared."""
        archetype, species = self.archetype, self.species
        if species.starting_dice is None:
            for_attributes = total([*archetype.attributes.values(), *archetype.force_skills.values()])
            return for_attributes, (species.build_dice or NO_DICE) - for_attributes
        from_a_droid = origins.species_of(self.book, archetype.species).droid
        for_skills = self.tables.dice("creation", "skill_dice") if from_a_droid else archetype.skill_dice
        extra = total(each.dice for ability in species.abilities for each in ability.grants if not each.skills)
        return species.starting_dice, for_skills + extra

    @property
    def attribute_dice_left(self) -> Code:
        return self.skill_dice_left if self.shares_dice else self._budgets[0] - self._spent_on_attributes

    @property
    def skill_dice_left(self) -> Code:
        if self.shares_dice:
            return total(self._budgets) - self._spent_on_attributes - self._spent_on_skills
        return self._budgets[1] - self._spent_on_skills

    # Move, money and gear

    @property
    def move(self) -> int:
        if self.draft.move is not None:
            return self.draft.move
        as_printed = self.archetype.species == self.species.key or not self.species.move
        return self.archetype.move if as_printed else self.species.move[0]

    @property
    def debt(self) -> int:
        """Return what is owed. An archetype's debt is for its ship, so it goes if the ship is given up."""
        if self.draft.debt is not None:
            return self.draft.debt
        return 0 if self.draft.ship == "" else self.archetype.debt

    @cached_property
    def credits_left(self) -> int:
        bought = ((entry_for(self.book, key), count) for key, count in self.draft.purchases.items())
        spent = sum((entry.cost or 0) * count for entry, count in bought if entry)
        return (self.archetype.credits if self.draft.credits is None else self.draft.credits) - spent

    def options(self, choice: Choice) -> list[Entry]:
        """Return what may be picked for one of the archetype's choices: whatever fits it and is for sale."""
        found = self.book.search(choice.tag, choice.kind, descriptions=False)
        return [each for each in found if getattr(each, "cost", None) or getattr(each, "used_cost", None)] or found

    def picked(self, choice: Choice) -> Entry | None:
        """Return the player's pick for a choice, or else its first option."""
        options = self.options(choice)
        return next((each for each in options if each.key in self.draft.picks), next(iter(options), None))

    @cached_property
    def issued(self) -> list[Reference]:
        """Return all that comes with the archetype: items, craft and droids. The draft's ship replaces its own."""
        picked = (Reference(kind=each.kind, key=each.key) for each in map(self.picked, self.archetype.choices) if each)
        issued = [*self.archetype.equipment, *picked]
        if (ship := self.draft.ship) is None:
            return issued
        craft = next(filter(None, (self.book.find(kind, ship) for kind in CRAFT_KINDS)), None) if ship else None
        others = [each for each in issued if each.kind != CRAFT_KINDS[0]]
        return [*others, Reference(kind=craft.kind, key=craft.key)] if craft else others

    @property
    def companions(self) -> list[Reference]:
        """Return the craft and droids that join the party with the character."""
        return [each for each in self.issued if each.kind not in ITEM_KINDS]

    def skills(self) -> list[Skill]:
        """Return the skills that can be learnt, without those of the Force."""
        return [each for each in self.book.all(Skill) if each.learnable and not is_force_skill(each)]
