"""What a page offers in every game: answers, requests, undo, chat, handouts, the help and the command line."""

from collections.abc import Sequence

from sw_console.engine.event import TABLE
from sw_console.engine.parsing.grammar import usage
from sw_console.engine.seats.captains import is_waiting
from sw_console.engine.step import who_decides
from sw_console.i18n.keywords import command_word
from sw_console.i18n.translate import _
from sw_console.present.forms import Form, Item
from sw_console.present.intents import NOTHING, action, do, opening_line, sending
from sw_console.present.keys import Key
from sw_console.present.presenter import Presenter
from sw_console.present.questions import answer_letters
from sw_console.present.requests import request_for_player
from sw_console.table.commands.basic import commands_of
from sw_console.web.frontend import PageFrontend

_FIRST_IN_MENU = ("u", "?")


class SeatActions:
    """Its actions' names begin with `seat_`, so that none hides a presenter's."""

    def __init__(self, frontend: PageFrontend, presenter: Presenter) -> None:
        self._frontend, self._presenter = frontend, presenter
        self.whole_tracker = False

    @property
    def is_my_turn(self) -> bool:
        context, who = self._frontend.context, who_decides(self._frontend.context.campaign)
        if is_waiting(context.game, context.view) and not context.campaign.pause:
            return False
        return who is not None and self._frontend.role.commands(context.game, context.view, who)

    def answer_keys(self) -> list[Key]:
        game, pause = self._frontend.context.game, self._frontend.context.campaign.pause
        if pause is None:
            return []
        return [
            Key(letter, game.choice_words(pause.question.about, choice), sending(f"answer {choice}"))
            for letter, choice in answer_letters(game, pause.question).items()
        ]

    def request_keys(self) -> list[Key]:
        context = self._frontend.context
        if found := request_for_player(context):
            agree = _("Agree") if found.request.takeback else _("Accept")
            return [
                Key("Y", agree, sending(f"accept {found.seat}")),
                Key("X", _("Refuse"), sending(f"refuse {found.seat}")),
            ]
        has_asked = context.seat in context.campaign.seating.requests
        return [Key("u", _("Withdraw it"), sending("undo"))] if has_asked else []

    def game_keys(self) -> Sequence[Key]:
        """Return the presenter's keys. While a question is open, its answers take the place of those that are shown."""
        context = self._frontend.context
        if context.seat == TABLE:
            return ()
        keys = [*self._presenter.keys(), *self._presenter.campaign_keys()]
        return [key for key in keys if not (context.campaign.pause and key.shown)]

    def own_keys(self) -> list[Key]:
        context = self._frontend.context
        if context.seat == TABLE:
            return []
        keys = [Key("u", _("Undo"), sending("undo"), False), Key("U", _("Redo"), sending("redo"), False)]
        if self.is_my_turn:
            keys.append(Key("b", _("Bot decides"), sending("auto"), False))
        if context.campaign.seating.dice:
            keys.append(Key("", _("Enter real dice"), opening_line("dice "), False))
        return [
            *keys,
            Key(":", _("Type a command"), opening_line(""), False),
            Key("?", _("Help"), do("seat_open_help"), False),
        ]

    @action
    def seat_open_menu(self) -> None:
        def describe() -> Form:
            own = self.own_keys()
            first = [key for key in own if key.keys in _FIRST_IN_MENU]
            if self._frontend.context.campaign.handouts:
                first.append(Key("", _("Handouts"), do("seat_open_handouts")))
            game = [key for key in self.game_keys() if key.label and not key.shown and key.action != NOTHING]
            sections = {"": first, _("In the game"): game, _("More"): [key for key in own if key not in first]}
            items = []
            for heading, keys in sections.items():
                items += [Item(heading)] if heading and keys else []
                items += [Item(key.label, "", key.action) for key in keys]
            return Form(_("Menu"), items, searchable=False)

        self._frontend.open_form(describe)

    @action
    def seat_open_handouts(self) -> None:
        def describe() -> Form:
            handouts = self._frontend.context.campaign.handouts.items()
            return Form(_("Handouts"), [item for title, text in handouts for item in (Item(title), Item("", text))])

        self._frontend.open_form(describe)

    @action
    def seat_open_help(self) -> None:
        context = self._frontend.context
        game, scene = context.game, context.campaign.scene
        texts = (scene.briefing and _(scene.briefing), *game.goals(context.view))
        gestures = _("Tap to choose, and then confirm. On a map, drag to look around, and zoom with two fingers.")
        items = [Item(_(scene.title)), *(Item("", text) for text in texts if text), Item("", gestures)]
        items += [*self._presenter.guide(), Item(_("Commands"))]
        items += [
            Item(usage(command), _(command.summary), opening_line(f"{command_word(command)} "))
            for command in commands_of(game).values()
            if not getattr(command, "gm_only", False)
        ]
        self._frontend.open_form(lambda: Form(_("Help"), items, stays=True))

    @action
    def seat_show_whole_tracker(self) -> None:
        self.whole_tracker = True
