"""The help, the main menu, and the menu of bots and options."""

from collections.abc import Sequence
from functools import partial

from sw_console.engine.bot import BotLevel
from sw_console.engine.parsing.echo import echo
from sw_console.engine.parsing.grammar import usage
from sw_console.engine.seats.roles import bot_level, is_among
from sw_console.i18n.keywords import command_word
from sw_console.i18n.translate import _
from sw_console.present.forms import Item
from sw_console.present.keys import Key
from sw_console.present.options import option_item
from sw_console.present.rule_pages import rule_items
from sw_console.table.commands.basic import commands_of
from sw_console.tui.console.parts_protocol import ConsoleParts
from sw_console.tui.desks.desk import Desk, Shell
from sw_console.tui.widgets.menu import Menu, quit_item
from sw_console.tui.widgets.status_bars import key_name


class _Help(Menu):
    """The help, whose search also finds a rule by its number."""

    def __init__(self, items: Sequence[Item], rule_pages: Sequence[str]) -> None:
        self._rule_pages = rule_pages
        super().__init__(_("Help"), lambda: items)

    def _narrow(self) -> None:
        super()._narrow()
        self.shown = [*self.shown, *rule_items(self._rule_pages, self.filter)]


def help_menu(shell: Shell, desk: Desk, keys: Sequence[Key]) -> Menu:
    """Return the help: the briefing, the keys that work now, the desk's guide and every command."""
    context = shell.context
    game, scene = context.game, context.campaign.scene
    items = [
        Item(_(scene.title)),
        *(Item("", text) for text in (scene.briefing and _(scene.briefing), *game.goals(context.view)) if text),
    ]
    if desk.rule_pages:
        items.append(Item(_("A rule's number"), _("Type one that is cited, such as D12, §5, T34 or M25, to read it.")))
    items.append(Item(_("Keys that work now")))
    items += dict.fromkeys(Item(key_name(key), key.label) for key in keys if key.label)
    items += [Item("ctrl+q", _("Leave. Everything is saved already.")), *desk.guide(), Item(_("Commands, after :"))]
    for command in commands_of(game).values():
        shown = echo(command.example, commands_of(game)) if command.example else ""
        example = " " + _("For example: {example}").format(example=shown) if shown else ""
        arguments = usage(command).partition(" ")[2]
        items.append(
            Item(command_word(command), (f"{arguments}\n" if arguments else "") + _(command.summary) + example)
        )
    return _Help(items, desk.rule_pages)


def main_menu(console: ConsoleParts) -> Menu:
    def items() -> list[Item]:
        settings = Item(_("Bots and options"), "", lambda: console.open_menu(settings_menu(console)))
        advice = Item(_("What would the bot do?"), "", partial(console.send, "advise"))
        return [
            *([settings, advice] if console.viewpoint.is_host else []),
            *(item for each in console.loaded_features for item in each.menu_items()),
            Item(""),
            quit_item(console.leave),
        ]

    return Menu(_("Menu"), items)


def settings_menu(shell: Shell) -> Menu:
    """Return the menu that hands sides to bots and changes the game's options."""

    def items() -> list[Item]:
        context = shell.context
        game, found, players = context.game, [Item(_("Who plays"))], context.game.players(context.view)
        bots = [each for each in players if is_among(game, context.view, each, context.campaign.scene.bots)]
        for side in players:
            others = [each for each in bots if each != side] if side in bots else [*bots, side]
            change = partial(shell.send, f"bots {','.join(others) or 'none'}")
            found.append(Item(game.name_of(context.view, side), _("bot") if side in bots else _("human"), change))
        for side in bots if game.bot_at(BotLevel.HARD) else ():
            level, name = bot_level(game, context.campaign.scene, side), game.name_of(context.view, side)
            change = partial(shell.send, f"level {side} {level.following}")
            found.append(Item(_("The bot's level: {side}").format(side=name), _(level), change))
        found.append(Item(_("Options")))
        for key, value in sorted(
            game.chosen_options(context.view).items(), key=lambda each: list(game.options).index(each[0])
        ):
            choices = game.option_choices(context.view, key)
            following = choices[(choices.index(value) + 1) % len(choices)]
            found.append(option_item(game, key, value, partial(shell.send, f"option {key} {following}")))
        return found

    return Menu(_("Settings"), items, stays=True, foot=_("enter changes it."))
