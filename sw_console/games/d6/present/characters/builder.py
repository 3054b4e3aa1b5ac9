"""The builder's actions. Every choice is a command, so the draft is the campaign's and this keeps nothing."""

from collections.abc import Callable

from sw_console.games.d6.commands.characters.creation_arguments import ids_in_use
from sw_console.games.d6.compendium.archetypes import Archetype
from sw_console.games.d6.compendium.campaign import compendium_of
from sw_console.games.d6.present.characters import builder_forms as forms
from sw_console.games.d6.present.characters.builder_choices import ATTRIBUTES_PAGE, GEAR_PAGE, SKILLS_PAGE, Choices
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.creation import limits
from sw_console.games.d6.rules.creation.build import Build
from sw_console.games.d6.rules.creation.names import id_for, suggested_name
from sw_console.games.d6.state.codes import NO_DICE
from sw_console.games.d6.state.draft import Draft
from sw_console.games.d6.text.drafts import draft_lines
from sw_console.games.d6.text.sheet import side_name
from sw_console.games.d6.translation import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import NOTHING, Intent, action, do, sending


def _as_an_option(name: str) -> str:
    """Return a typed name without what a command line would take for an option, a quotation or a square."""
    return " ".join(name.translate(dict.fromkeys(map(ord, '="{}'), " ")).split())


class Builder:
    """The actions behind the builder's forms."""

    def __init__(self, screen: BattleScreen) -> None:
        self._screen, self._frontend = screen, screen.frontend

    # Drafts

    def _own_drafts(self) -> list[Draft]:
        screen = self._screen
        return [each for each in screen.battle.campaign.drafts.values() if screen.commands(each.player)]

    def _build(self, id: str) -> Build | None:
        draft = self._screen.battle.campaign.drafts.get(id)
        return Build(self._screen.battle, draft) if draft and draft.archetype else None

    def _asker(self, id: str) -> str | None:
        """Return the seat that waits for the GM to approve this draft, if one does."""
        requests = self._frontend.context.campaign.seating.requests
        return next((seat for seat, request in requests.items() if request.lines == (f"finish {id}",)), None)

    def _show(self, id: str, describe: Callable[[Build], Form]) -> None:
        """Open a form about a draft. Somebody else may finish the draft or give it up while the form is open."""
        gone = Form(_("Make a character"), [Item("", _("This character is no longer being made."))])
        self._frontend.open_form(lambda: describe(build) if (build := self._build(id)) else gone)

    def _show_choices(self, id: str, describe: Callable[[Choices], Form], page: str = "") -> None:
        self._show(id, lambda build: describe(Choices(build, page, is_gm=self._screen.is_gm)))

    def _ask(self, title: str, intro: str, answer: Intent, text: str = "") -> None:
        self._screen.open_form(Form(title, intro=intro, on_text=answer, text=text))

    def _suggested_name(self, theme: str) -> str:
        return suggested_name(theme, ids_in_use(self._frontend.context))

    def _ask_name(self, theme: str, answer: Intent) -> None:
        self._ask(
            _("Name"), _("Type one, or leave it empty for {name}.").format(name=self._suggested_name(theme)), answer
        )

    # Beginning

    def open(self) -> None:
        """Open the builder, or for a player with one character in hand, that character."""
        drafts, is_gm = self._own_drafts(), self._screen.is_gm
        if not is_gm and len(drafts) == 1:
            return self.open_draft(drafts[0].id)
        if not is_gm and not drafts:
            return self.choose_origin("create")

        def describe() -> Form:
            builds = [Build(self._screen.battle, each) for each in self._own_drafts()]
            return forms.start_form(
                builds, [each.draft.id for each in builds if self._asker(each.draft.id)], is_gm=is_gm
            )

        return self._frontend.open_form(describe)

    @action
    def choose_origin(self, command: str, id: str = "") -> None:
        """List the archetypes, for `create`, `pregen` or `revise`."""
        items = forms.origin_items(compendium_of(self._screen.battle), do("take_origin", command, id))
        intro = _("Dice and gear begin again. The name is kept.") if command == "revise" else ""
        self._screen.open_form(Form(_("Start from"), items, intro))

    @action
    async def take_origin(self, command: str, id: str, origin: str) -> None:
        key, _equals, species = origin.partition(" species=")
        draft = self._screen.battle.campaign.drafts.get(id)
        if draft and command == "revise":
            more = [f"revise {id} species {species}"] if species else []
            await self._screen.send(f"revise {id} archetype {key}", *more)
            self.open_draft(id)
        elif draft and draft.name:  # a newcomer in a browser has given a name, which may be the player's own
            self._ask(_("The character's name"), "", do("begin_character", command, id, origin), draft.name)
        else:
            self._ask_name(key, do("begin_character", command, id, origin))

    @action
    async def begin_character(self, command: str, id: str, origin: str, name: str) -> None:
        name = _as_an_option(name) or self._suggested_name(origin.split()[0])
        if command == "pregen":
            await self._screen.send(f"pregen {origin} {name}")
            return
        id = id or id_for(name, ids_in_use(self._frontend.context))
        if await self._screen.send(f"create {id} {origin} name={name}"):
            self.open_draft(id)

    @action
    def ask_newcomer(self) -> None:
        intro = _("Type a short name for the seat. It becomes the character's id.")
        self._ask(_("Seat for a new player"), intro, do("seat_newcomer"))

    @action
    async def seat_newcomer(self, name: str) -> None:
        id = id_for(name, ids_in_use(self._frontend.context))
        if await self._screen.send(f"create {id}"):
            intro = _("The seat {id} is ready. Invite a player to it, and they press M to make the character.")
            done = [Item(_("Go back"), "", NOTHING)]
            self._screen.open_form(Form(_("Seat for a new player"), done, intro.format(id=id), searchable=False))

    # One draft

    @action
    def open_draft(self, id: str) -> None:
        if id in self._screen.battle.campaign.drafts and not self._build(id):
            return self.choose_origin("create", id)
        is_gm = self._screen.is_gm
        return self._show(id, lambda build: forms.draft_form(build, is_gm=is_gm, is_waiting=bool(self._asker(id))))

    @action
    async def change_draft(self, id: str, page: str, line: str) -> None:
        """Send a change, and go back to where it was chosen. The GM is asked before a limit is overruled."""
        found = self._screen.preview(line)
        if self._screen.is_gm and found.plan and found.objections:
            overrule = Item(_("Overrule it"), "", do("change_draft", id, page, f"force {line}"))
            items = [Item(_("Go back"), "", do("back_to_draft", id, page)), overrule]
            reasons = "\n".join(each.message for each in found.objections)
            self._screen.open_form(Form(_("Past a limit"), items, reasons, searchable=False, confirms=True))
            return
        await self._screen.send(line)
        self.back_to_draft(id, page)

    @action
    def back_to_draft(self, id: str, page: str) -> None:
        """Open the draft, and over it the list that a choice came from, unless there is nothing left to spend."""
        self.open_draft(id)
        if (build := self._build(id)) is None:
            return
        if page == ATTRIBUTES_PAGE and build.attribute_dice_left:
            self.open_attributes(id)
        elif page == SKILLS_PAGE and (build.skill_dice_left > NO_DICE or build.free_specializations):
            self.open_skills(id)
        elif page == GEAR_PAGE:
            self.open_outfitter(id)

    @action
    async def revise_draft(self, id: str, key: str, value: str) -> None:
        await self.change_draft(id, "", f"revise {id} {key} {value}")

    @action
    def ask_detail(self, id: str, key: str) -> None:
        if (build := self._build(id)) is None:
            return
        draft = build.draft
        title, text = {
            "name": (_("Name"), draft.name),
            "description": (_("Description"), draft.description),
            "ship-name": (_("The ship's name"), draft.ship_name),
            "move": (_("Move on foot"), ""),
            "credits": (_("Starting credits"), ""),
        }.get(key, (_("Debt"), ""))
        self._ask(title, "", do("revise_draft", id, key), text)

    # Dice

    @action
    def open_attributes(self, id: str) -> None:
        self._show_choices(id, Choices.attributes)

    @action
    def open_skills(self, id: str) -> None:
        self._show_choices(id, Choices.skills)

    @action
    def choose_code(self, id: str, name: str, page: str) -> None:
        self._show_choices(id, lambda choices: choices.codes(name), page)

    @action
    def ask_code(self, id: str, name: str, page: str) -> None:
        self._ask(_("Any code…"), _("Type the whole code, such as 5D+1."), do("allot_code", id, name, page))

    @action
    async def allot_code(self, id: str, name: str, page: str, code: str) -> None:
        await self.change_draft(id, page, f"allot {id} {name} {code}")

    @action
    def ask_specialization(self, id: str, skill: str, page: str) -> None:
        self._ask(_("Specializations"), _("Type its subject."), do("specialize", id, skill, page))

    @action
    async def specialize(self, id: str, skill: str, page: str, subject: str) -> None:
        if build := self._build(id):
            name = f"{skill}: {subject}"
            await self.allot_code(id, name, page, Choices(build, is_gm=False).specialized_code(name).in_full())

    @action
    def offer_autofill(self, id: str) -> None:
        self._show_choices(id, Choices.autofill)

    @action
    def choose_sensitivity(self, id: str) -> None:
        self._show_choices(id, Choices.sensitivity)

    @action
    def open_attachments(self, id: str) -> None:
        self._show_choices(id, Choices.attachable)

    @action
    def choose_attachment(self, id: str, name: str) -> None:
        self._show_choices(id, lambda choices: choices.attachment(name))

    @action
    def choose_species(self, id: str) -> None:
        self._show_choices(id, Choices.species)

    # Gear

    @action
    def open_outfitter(self, id: str) -> None:
        self._show_choices(id, Choices.outfitter)

    @action
    def choose_count(self, id: str, key: str) -> None:
        self._show_choices(id, lambda choices: choices.counts(key), GEAR_PAGE)

    @action
    def choose_pick(self, id: str, index: int) -> None:
        self._show_choices(id, lambda choices: choices.pick(index))

    @action
    def choose_ship(self, id: str) -> None:
        self._show_choices(id, Choices.ships)

    @action
    def choose_credits(self, id: str) -> None:
        self._show_choices(id, Choices.credits)

    # Ending

    @action
    def review_draft(self, id: str) -> None:
        """Show the whole character, with the choice of finishing it."""

        def describe(build: Build) -> Form:
            reasons, asker = limits.unfinished(build), self._asker(id)
            line = f"force finish {id}" if reasons else f"finish {id}"
            if not self._screen.is_gm:
                items = [Item(_("Send it to the GM"), "", sending(line))]
            elif asker:
                accept = f"accept {asker} {line}" if reasons else f"accept {asker}"
                items = [Item(_("Approve"), "", sending(accept)), Item(_("Send it back…"), "", do("ask_reason", asker))]
            else:
                items = [Item(_("Finish all the same") if reasons else _("Join the party"), "", sending(line))]
            items += [Item(_("Go back"), "", do("open_draft", id)), Item("")]
            items += [*(Item("!", each) for each in reasons), *(Item("", each) for each in draft_lines(build)[1:])]
            return Form(draft_lines(build)[0], items, searchable=False)

        self._show(id, describe)

    @action
    def ask_reason(self, asker: str) -> None:
        self._ask(_("Send it back…"), _("Say what should change."), do("send_back", asker))

    @action
    async def send_back(self, asker: str, reason: str) -> None:
        await self._screen.send(f"refuse {asker} {reason}")

    @action
    def confirm_abandon(self, id: str) -> None:
        items = [
            Item(_("Go back"), "", do("open_draft", id)),
            Item(_("Give this character up"), "", sending(f"abandon {id}")),
        ]
        self._screen.open_form(Form(_("Give this character up"), items, searchable=False, confirms=True))

    # NPCs and ships

    def _entries(self, choose: Intent, *kinds: str) -> list[Item]:
        book = compendium_of(self._screen.battle)
        lists = (forms.entry_items(_(kind).capitalize(), list(book.entries(kind).values()), choose) for kind in kinds)
        return [item for each in lists for item in each]

    @action
    def choose_npc(self) -> None:
        self._screen.open_form(Form(_("Named NPC"), self._entries(do("name_npc"), "npc", Archetype.kind, "droid")))

    @action
    def name_npc(self, key: str) -> None:
        self._ask_name(key, do("choose_npc_side", key))

    @action
    def choose_npc_side(self, key: str, name: str) -> None:
        """List the sides, the GM's first. On a map, the square is pointed at next."""
        battle, scene = self._screen.battle, self._frontend.context.campaign.scene
        name, square = _as_an_option(name) or self._suggested_name(key), " {square}" if battle.board.mapped else ""
        items = [
            Item(side_name(side), "", do("carry_out", name, f"npc {key} {side}{square} name={name}", False))
            for side in sorted(battle.sides, key=lambda side: side not in scene.not_players)
        ]
        self._screen.open_form(Form(_("For which side?"), items))

    @action
    def choose_commission(self) -> None:
        items = self._entries(do("name_commission"), "starship", "vehicle", "droid")
        self._screen.open_form(Form(_("Ship for the party"), items))

    @action
    def name_commission(self, key: str) -> None:
        self._ask(_("Name"), _("Type one, or leave it empty for none."), do("commission", key))

    @action
    async def commission(self, key: str, name: str) -> None:
        await self._screen.send(f"commission {key} {name}")
