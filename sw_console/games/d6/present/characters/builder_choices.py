"""The builder's lists of choices. One that would break a limit shows why, and only the GM can take it."""

from collections.abc import Iterator

from attrs import evolve

from sw_console.games.d6.compendium.entry import Entry
from sw_console.games.d6.compendium.equipment import Goods
from sw_console.games.d6.compendium.items import ITEM_KINDS, goods_named
from sw_console.games.d6.compendium.species import Species
from sw_console.games.d6.present.characters.builder_forms import code_item, entry_items, specialization_hint, title_of
from sw_console.games.d6.rules.creation.autofill import autofilled
from sw_console.games.d6.rules.creation.build import CRAFT_KINDS, Build
from sw_console.games.d6.rules.creation.limits import new_breaches
from sw_console.games.d6.rules.skill_names import is_force_skill, shown_skill, skill_entry
from sw_console.games.d6.state.codes import DIE, NO_DICE, Code
from sw_console.games.d6.state.draft import Draft
from sw_console.games.d6.state.enums import Attribute
from sw_console.games.d6.translation import _, ngettext
from sw_console.present.forms import Form, Item
from sw_console.present.intents import do

ATTRIBUTES_PAGE, SKILLS_PAGE, GEAR_PAGE = "attributes", "skills", "gear"
"""The lists that open again after a choice that was made from them."""
_COUNTS = (1, 2, 3, 4, 5, 10)


def _amount(dice: Code) -> str:
    return str(dice) if dice.dice else ngettext("{count} pip", "{count} pips", dice.pips).format(count=dice.pips)


class Choices:
    """The forms that offer the values of one choice about a draft."""

    def __init__(self, build: Build, page: str = "", *, is_gm: bool) -> None:
        self.build, self.id, self._page, self._is_gm = build, build.draft.id, page, is_gm

    def _offer(self, label: str, detail: str, after: Draft, line: str) -> Item:
        """Return the row for a change, dimmed and with the reason if it would break a limit."""
        choose = do("change_draft", self.id, self._page, line)
        if broken := new_breaches(self.build, self.build.of(after)):
            return Item(label, broken[0].message, choose if self._is_gm else None, dim=True)
        return Item(label, detail, choose)

    def _code_offer(self, name: str, code: Code, label: str = "") -> Item:
        build = self.build
        after = build.of(build.with_code(name, code))
        freed = (after.skill_dice_left - build.skill_dice_left) + (
            NO_DICE if build.shares_dice else after.attribute_dice_left - build.attribute_dice_left
        )
        if code == build.code(name):
            detail = _("as it is")
        elif freed > NO_DICE:
            detail = _("gives back {dice}").format(dice=_amount(freed))
        else:
            detail = _("costs {dice}").format(dice=_amount(freed * -1)) if freed else _("costs nothing")
        return self._offer(label or code.in_full(), detail, after.draft, f"allot {self.id} {name} {code.in_full()}")

    def attributes(self) -> Form:
        items = [code_item(self.build, name, ATTRIBUTES_PAGE) for name in self.build.draft.attributes]
        return Form(title_of(self.build, _("Attributes")), items, stays=True)

    def skills(self) -> Form:
        """Return every skill: the archetype's and the species' first, and then the rest by attribute."""
        build = self.build
        own = (skill_entry(build.book, name) for name in (*build.archetype.skills, *build.species.skills))
        usual = list(dict.fromkeys([*build.built_in, *(each.sheet_name for each in own if each)]))
        groups = {build.archetype.shown_name: usual} | {
            shown_skill(build.book, attribute): [
                each.sheet_name
                for each in build.skills()
                if each.attribute is attribute and each.sheet_name not in usual
            ]
            for attribute in Attribute
        }
        items = []
        for heading, names in groups.items():
            items += [Item(heading)] if names else []
            items += [code_item(build, name, SKILLS_PAGE) for name in names]
        return Form(title_of(build, _("Skills")), items, stays=True)

    def _attribute_codes(self, name: Attribute) -> Iterator[Item]:
        """Yield the codes that can be afforded, from the highest down, and then the rest of the range."""
        least, most = self.build.species.attributes[name]
        offers = [self._code_offer(name, Code(pips)) for pips in range(most.pips, least.pips - 1, -1)]
        yield from (each for each in offers if not each.dim)
        yield from [each for each in offers if each.dim][-DIE.pips :][::-1]

    def _skill_codes(self, name: str) -> Iterator[Item]:
        """Yield whole dice from the most down, the code with none, the first that is too high, and specializations."""
        build = self.build
        base, step = build.base(name), DIE * (2 if build.doubling(name) else 1)
        reach = (build.built_in.get(name, NO_DICE) + build.most_on_a_skill * 2 + step).pips
        offers = {pips: self._code_offer(name, base + Code(pips)) for pips in range(1, reach + 1)}
        allowed = [pips for pips, item in offers.items() if not item.dim and base + Code(pips) != build.code(name)]
        whole = [pips for pips in allowed if pips % DIE.pips == 0 or pips == allowed[-1]]
        yield from (offers[pips] for pips in reversed(whole))
        if name in build.draft.gains and name not in build.built_in:
            yield self._code_offer(name, base, _("Take its dice back"))
        above = max([*allowed, build.draft.gains.get(name, NO_DICE).pips])
        yield from [item for pips, item in offers.items() if pips > above and pips % DIE.pips == 0][:1]
        skill = skill_entry(build.book, name)
        if skill and ":" not in name and not is_force_skill(skill):
            yield Item(specialization_hint(build))
            for subject in skill.specializations:
                if (special := f"{name}: {subject.lower()}") not in build.draft.gains:
                    code = self.specialized_code(special)
                    yield self._code_offer(special, code, f"{_(subject)} {code.in_full()}")
            yield Item(_("Another subject…"), "", do("ask_specialization", self.id, name, self._page))
        if split := [pips for pips in allowed if pips not in whole and ":" not in name]:
            yield Item(_("With a die split into pips"))
            yield from (offers[pips] for pips in split)

    def specialized_code(self, name: str) -> Code:
        """Return the code that a new specialization would have."""
        gain = self.build.tables.dice("creation", "most_on_a_specialization")
        return self.build.base(name) + gain * (2 if self.build.doubling(name) else 1)

    def codes(self, name: str) -> Form:
        build = self.build
        items = list(self._attribute_codes(Attribute(name)) if name in tuple(Attribute) else self._skill_codes(name))
        if self._is_gm:
            items += [Item(""), Item(_("Any code…"), "", do("ask_code", self.id, name, self._page))]
        skill = skill_entry(build.book, name)
        title = title_of(build, f"{shown_skill(build.book, name)} {build.code(name).in_full()}")
        return Form(title, items, skill.shown_text if skill else "")

    def autofill(self) -> Form:
        """Return what spending the remaining dice would give, with the choice of taking it."""
        before = self.build
        after = before.of(autofilled(before))
        changed = [name for name in after.draft.attributes if after.code(name) != before.code(name)]
        raised = [name for name, gain in after.draft.gains.items() if gain != before.draft.gains.get(name)]
        items = [self._offer(_("Spend them so"), "", after.draft, f"autofill {self.id}"), Item("")]
        items += [Item(shown_skill(before.book, name), after.code(name).in_full()) for name in (*changed, *raised)]
        return Form(title_of(before), items, searchable=False)

    def sensitivity(self) -> Form:
        draft, rules, items = self.build.draft, self.build.tables["creation"], []
        for sensitive in (not draft.force_sensitive, draft.force_sensitive):
            points = rules["sensitive_force_points" if sensitive else "force_points"]
            word, after = "yes" if sensitive else "no", evolve(draft, force_sensitive=sensitive)
            detail = f"{_('Force Points')} {points}"
            items.append(self._offer(_(word), detail, after, f"revise {self.id} sensitive {word}"))
        intro = _("The sensitive can learn the Force, and the dark side pulls harder at them (p24).")
        return Form(_("Force-sensitive"), items, intro, searchable=False)

    def attachable(self) -> Form:
        build = self.build
        names = (each.sheet_name for each in build.skills() if not each.advanced)
        items = [Item(shown_skill(build.book, name), "", do("choose_attachment", self.id, name)) for name in names]
        return Form(title_of(build, _("Attachments")), items, stays=True)

    def attachment(self, name: str) -> Form:
        draft, items = self.build.draft, []
        for dice in (DIE * count for count in (*range(1, self.build.most_on_a_skill.dice + 1), 0)):
            after = evolve(draft, attachments=draft.attachments | {name: dice})
            label = dice.signed() if dice else _("Take its dice back")
            items.append(self._offer(label, "", after, f"attach {self.id} {name} {dice}"))
        return Form(title_of(self.build, shown_skill(self.build.book, name)), items)

    def species(self) -> Form:
        def item(species: Species) -> Item:
            dice = species.starting_dice or species.build_dice
            ranges = (
                f"{shown_skill(self.build.book, name)[:3]} {least.in_full()}/{most.in_full()}"
                for name, (least, most) in species.attributes.items()
            )
            move = f"{_('Move on foot')} {'/'.join(map(str, species.move))}" if species.move else ""
            abilities = ", ".join(each.shown_name for each in species.abilities if not each.story)
            detail = " · ".join(filter(None, (str(dice), " ".join(ranges), move, abilities)))
            return Item(
                species.shown_name, detail, do("change_draft", self.id, "", f"revise {self.id} species {species.key}")
            )

        intro = _("The attributes begin again, within the new ranges. Skills and gear are kept.")
        return Form(_("Species"), [item(each) for each in self.build.book.all(Species)], intro)

    def _credits_title(self, subject: str) -> str:
        return f"{subject} · " + _("credits left: {credits}").format(credits=self.build.credits_left)

    def outfitter(self) -> Form:
        """Return all that is for sale, after what has been bought."""
        build, purchases = self.build, self.build.draft.purchases

        def item(entry: Goods) -> Item:
            count = purchases.get(entry.key, 0)
            label = f"{entry.shown_name} ×{count}" if count else entry.shown_name
            too_dear = not count and (entry.cost or 0) > build.credits_left
            choose = do("choose_count", self.id, entry.key)
            return Item(label, f"{entry.cost or 0:>6}  {entry.shown_text}", choose, dim=too_dear)

        items = [Item(_("Bought"))] if purchases else []
        goods = [each for kind in ITEM_KINDS for each in build.book.entries(kind).values() if isinstance(each, Goods)]
        items += [item(each) for each in goods if each.key in purchases]
        for kind in reversed(ITEM_KINDS):
            items.append(Item(_(kind).capitalize()))
            items += [item(e) for e in goods if e.kind == kind and e.cost is not None and e.key not in purchases]
        return Form(self._credits_title(_("Equipment")), items, stays=True)

    def counts(self, key: str) -> Form:
        draft, entry, items = self.build.draft, goods_named(self.build.book, key), []
        for count in (*_COUNTS, *([0] if key in draft.purchases else ())):
            after = evolve(draft, purchases=draft.purchases | {key: count})
            label = _("Buy {count}").format(count=count) if count else _("Take it back")
            left = _("credits left: {credits}").format(credits=self.build.of(after).credits_left)
            items.append(self._offer(label, left, after, f"outfit {self.id} {key} {count}"))
        return Form(self._credits_title(entry.shown_name), items, "\n".join(entry.lines(self.build.book)[1:]))

    def _revising(self, heading: str, key: str, entries: list[Entry]) -> list[Item]:
        return entry_items(heading, entries, do("revise_draft", self.id, key))

    def pick(self, index: int) -> Form:
        choices = self.build.archetype.choices[index : index + 1]
        items = [item for each in choices for item in self._revising("", "pick", self.build.options(each))]
        return Form(_("One to choose"), items)

    def ships(self) -> Form:
        items = [Item(_("No ship"), "", do("revise_draft", self.id, "ship", "none"))]
        for kind in CRAFT_KINDS:
            items += self._revising(_(kind).capitalize(), "ship", list(self.build.book.entries(kind).values()))
        return Form(_("Ship"), items, _("It joins the party with the character, if the GM approves."))

    def credits(self) -> Form:
        table = self.build.tables["starting_credits"]
        items = [Item(_("Type an amount…"), "", do("ask_detail", self.id, "credits"))]
        items += [
            Item(_(wealth).capitalize(), f"{table['dice']} × {rate}", do("revise_draft", self.id, "wealth", wealth))
            for wealth, rate in table.items()
            if wealth != "dice"
        ]
        return Form(_("Starting credits"), items)
