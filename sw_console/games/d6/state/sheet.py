"""A figure's statistics, apart from anything that happens to it. A template is a sheet."""

from functools import cached_property

from attrs import evolve, field, frozen

from sw_console.engine.patch import Shared
from sw_console.games.d6.state.codes import NO_DICE, Code, Ranges, Rating, Sensor
from sw_console.games.d6.state.enums import Arms, Attribute, Build, Circumstance, Cover, Mode, Mount, Nature, Scale


@frozen(slots=False)
class Ring:
    """One ring of a blast: how far it reaches, and its damage (§13)."""

    to: float
    damage: Code


@frozen(slots=False)
class ItemBonus:
    """Dice that an item adds to some rolls."""

    to: tuple[str, ...]
    """Skills, specializations, groups of skills, attributes (with all their skills), or `melee damage`."""
    dice: Code
    when: Circumstance = Circumstance.ALWAYS


@frozen(slots=False)
class Snare:
    """What a net does to whoever it hits (p351)."""

    strength: Code
    penalty: Code
    """Added to all their rolls."""
    escape: Rating
    """The Dexterity roll to work free."""


@frozen(slots=False)
class Modified:
    """What has been done to improve a weapon or a suit of armor (p61). The gains are already in its figures."""

    steps: tuple[str, ...] = ()
    """The system that each step improved, such as `damage`."""
    last_roll: int | None = None
    """The moment of the last roll to modify it."""


@frozen
class Weapon:
    name: str
    damage: Code
    ranges: Ranges | None = None
    kind: Arms = Arms.ENERGY
    arc: Mount = Mount.FRONT
    fire_control: Code = NO_DICE
    count: int = 1
    """The guns of a battery, each with its own gunner."""
    ammo: int | None = None
    scale: Scale | None = None
    skill: str | None = None
    """It may name the specialization too, as in `blaster: repeating blaster`."""
    at_long: int | None = None
    """Added to the difficulty at long range."""
    stuns: bool = True
    difficulty: Rating | None = None
    strength: bool = False
    """Its damage adds to the wielder's Strength, up to `most`."""
    most: Code | None = None
    blast: tuple[Ring, ...] | None = None
    atmosphere: Ranges | None = None
    """A starship weapon's ranges in metres, where they are not the usual multiple of its ranges in space."""
    scope: Code = NO_DICE
    """Added to the bonus for aiming."""
    # Special rules (pp348-358). The compendium's `WeaponEntry` describes those that have no description here.
    item: str | None = None
    """The name of the item that it came from. A spear is one item, and two weapons: one to stab and one to throw."""
    harm: Arms | None = None
    used_up: bool | None = None
    """Its `ammo` is how many of it there are."""
    thrown: bool | None = None
    fire_rate: float | None = None
    repeat_roll: Rating | None = None
    reload_roll: Rating | None = None
    against_armor: Code | None = None
    burns: Code | None = None
    entangles: Snare | None = None
    parry: int | None = None
    unspecialized: Rating | None = None
    bonuses: tuple[ItemBonus, ...] | None = None
    modified: Modified | None = None
    """Only for a character's. A craft's are in its `Vessel`."""

    @property
    def basic_skill(self) -> str:
        """Return the weapon's own skill without any specialization, or "" if it names none."""
        return (self.skill or "").partition(":")[0].strip().lower()

    @property
    def is_natural(self) -> bool:
        """Return whether it is part of the body, as claws are. It fights and parries as fists do (p321)."""
        return self.kind is Arms.MELEE and self.basic_skill == "brawling" and not self.item


@frozen(slots=False)
class Bonus:
    """Dice that armor adds to one skill or attribute."""

    skill: str
    dice: Code
    when: Circumstance = Circumstance.ALWAYS


@frozen(slots=False)
class Armor:
    physical: Code = NO_DICE
    energy: Code = NO_DICE
    dexterity: Code = NO_DICE
    tracking: Code = NO_DICE
    """A helmet's bonus against fast targets."""
    bonuses: tuple[Bonus, ...] = ()
    item: str | None = None
    """The name of the item that is being worn."""
    item_bonuses: tuple[ItemBonus, ...] | None = None
    modified: Modified | None = None


@frozen(slots=False)
class Item:
    """Some of one thing, as it lies in a pack or changes hands.

    It holds its own figures, so that a later compendium does not change it.
    """

    name: str
    """In English and in lower case, if it is from the compendium."""
    count: int = 1
    cost: int | None = None
    """The list price of one, where it is not the compendium's."""
    bonuses: tuple[ItemBonus, ...] = ()
    wearable: bool = False
    """Its bonuses count only while it is worn."""
    worn: bool = False
    used_up: bool = False
    """One use spends it."""
    charges: int | None = None
    """The uses that are left in each."""
    heals: bool = False
    reloads: bool = False
    weapons: tuple[Weapon, ...] = ()
    fired: dict[str, int] = field(factory=dict)
    """Ammunition used, by weapon."""
    offline: tuple[str, ...] = ()
    """The weapons that need repair."""
    wrecked: tuple[str, ...] = ()
    explosive: Weapon | None = None
    """The blast of a mine or a charge, which is set in place and not thrown."""
    launcher: Weapon | None = None
    """The ranges and skill with which it fires the grenades that `launches` names."""
    launches: tuple[str, ...] = ()
    armor: Armor | None = None
    damage: Code = NO_DICE
    """The dice that its armor has lost."""
    built_in: bool = False
    """It is a part of a droid, and changes hands only if the GM overrules."""


@frozen(slots=False)
class Rage:
    """A Wookiee's berserker rage (p308)."""

    damage: Code
    """Added to Strength for damage in a brawl."""
    penalty: Code
    """Added to every roll that is not of Strength or its skills."""
    calm: Rating
    """The Perception roll that ends it while enemies remain, which takes `calm_penalty` in place of `penalty`."""
    calm_penalty: Code
    calm_when_safe: Rating


@frozen(slots=False)
class Trait:
    """The numbers of one of a species' abilities. The compendium's `Ability` describes each."""

    name: str
    bonuses: tuple[ItemBonus, ...] = ()
    physical: Code = NO_DICE
    energy: Code = NO_DICE
    natural_weapon: Code = NO_DICE
    rage: Rage | None = None
    rerolls: tuple[str, ...] = ()
    helps_by: Code = NO_DICE
    vision: str | None = None


@frozen(slots=False)
class Traits:
    """A species' abilities as a sheet keeps them, so that a later compendium does not change the character."""

    species: str
    """They count only while this is the sheet's species."""
    abilities: tuple[Trait, ...] = ()


@frozen(slots=False)
class Sheet(Shared):
    title: str = ""
    kind: Build = Build.CHARACTER
    scale: Scale = Scale.CHARACTER
    symbol: str = ""
    length: float = 0.0
    width: float = 0.0
    move: int = 0
    attributes: dict[Attribute, Code] = field(factory=dict)
    skills: dict[str, Code] = field(factory=dict)
    """A specialization is `skill: subject`, where the subject is words of a weapon's or a craft's name."""
    weapons: tuple[Weapon, ...] = ()
    notes: str = ""
    # Characters
    nature: Nature | None = None
    traits: Traits | None = None
    """With none, the abilities of its species are read from the compendium."""
    species: str = ""
    """A name in the compendium, or "" if nobody has said."""
    description: str = ""
    """What anybody can see of it, in its player's words."""
    powers: tuple[str, ...] = ()
    """The Force powers that it knows, by their keys in the compendium."""
    debt: int = 0
    """The credits that it owes from before play began."""
    armor: Armor | None = None
    character_points: int = 0
    force_points: int = 0
    dark_side_points: int = 0
    force_sensitive: bool = False
    fallen: bool = False
    """It has turned to the dark side."""
    powers_due: tuple[str, ...] = ()
    """For each power that it has earned and not yet chosen, the Force skill that it must use, or `any`."""
    credits: int = 0
    medpacs: int = 0
    gear: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()
    """What is carried besides the weapons at hand, the armor that is worn, the medpacs and the names in `gear`."""
    flight_suit: bool = True
    # Craft
    space: int = 0
    flies: bool = False
    ceiling: float | None = None
    maneuverability: Code = NO_DICE
    hull: Code = NO_DICE
    shields: Code = NO_DICE
    reserve_shields: Code = NO_DICE
    cover: Cover = Cover.FULL
    piloting: str = ""
    """It may name the specialization too, as in `space transports: YT-1300`."""
    model: str = ""
    """What a specialization calls this type of craft, where its title does not say."""
    sensors: dict[Mode, Sensor] = field(factory=dict)
    hyperdrive: float | None = None
    backup: float | None = None
    nav_computer: bool = True

    @cached_property
    def is_craft(self) -> bool:
        return self.kind is not Build.CHARACTER

    @property
    def is_droid(self) -> bool:
        return self.nature is Nature.DROID or self.species.lower() == Nature.DROID

    @property
    def has_natural_armor(self) -> bool:
        """Return whether its armor is a hide or plating, which does not wear out as a suit does."""
        return bool(self.armor and not self.armor.item and (self.nature or self.is_droid))

    @cached_property
    def is_flyer(self) -> bool:
        return self.flies or self.kind is Build.STARSHIP

    @cached_property
    def piloting_skill(self) -> str:
        """Return the skill that drives the craft, without any specialization."""
        return self.piloting.partition(":")[0].strip().lower()

    def is_pilots(self, weapon: Weapon) -> bool:
        """Return whether the pilot fires this weapon, as with a starfighter's or a speeder's forward ones."""
        single_seat = self.piloting_skill == "starfighter piloting" or self.scale is Scale.SPEEDER
        return single_seat and (weapon.arc is Mount.FRONT or weapon.kind is Arms.JAMMER)

    @cached_property
    def gunners_weapons(self) -> tuple[str, ...]:
        """Return the names of the weapons that the pilot does not fire."""
        return tuple(weapon.name for weapon in self.weapons if not self.is_pilots(weapon))

    @cached_property
    def basic_skills(self) -> frozenset[str]:
        """Return the names of the skills that are not specializations."""
        return frozenset(name for name in self.skills if ":" not in name)

    @cached_property
    def specializations(self) -> tuple[str, ...]:
        """Return the names of the skills that are specializations."""
        return tuple(name for name in self.skills if ":" in name)

    @cached_property
    def has_item_bonuses(self) -> bool:
        """Return whether anything that it carries adds to some roll."""
        in_armor = self.armor is not None and bool(self.armor.item_bonuses)
        return in_armor or any(each.bonuses for each in self.items) or any(each.bonuses for each in self.weapons)

    @cached_property
    def has_force_secrets(self) -> bool:
        return bool(self.powers or self.powers_due or self.dark_side_points or self.fallen)

    @cached_property
    def in_public(self) -> "Sheet":
        """Return the sheet without what only its own side knows."""
        return evolve(
            self,
            notes="",
            credits=0,
            debt=0,
            gear=(),
            items=(),
            powers=(),
            powers_due=(),
            dark_side_points=0,
            fallen=False,
        )

    def weapon(self, name: str) -> Weapon:
        """Return the weapon with exactly this name."""
        return next(weapon for weapon in self.weapons if weapon.name == name)
