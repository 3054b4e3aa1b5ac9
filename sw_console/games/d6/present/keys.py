"""The actions that a seat can take now in a battle, with their keys."""

from sw_console.games.d6.present.force.force_actions import force_user
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.rounds.actions import is_bystander
from sw_console.games.d6.state.battle import Figure
from sw_console.games.d6.state.enums import Stage
from sw_console.games.d6.translation import _
from sw_console.present.intents import do, opening_line, sending
from sw_console.present.keys import Key
from sw_console.present.party_forms import party_keys


def closing_keys(screen: BattleScreen) -> list[Key]:
    """Return the GM's keys once the fight is over. A scene with no goals is not over with it, so free play leads."""
    if not screen.is_gm:
        return []
    leave = Key("n", _("Next scene"), opening_line("scene "), False)
    stay = Key("f", _("Free play: search, talk, heal and repair"), sending("peace"), not screen.battle.goals)
    return [
        *((leave, stay) if screen.battle.goals else (stay, leave)),
        Key("w", _("Award Character Points"), opening_line("award party "), False),
        Key("p", _("Play on"), sending("resume")),
    ]


def _next_key(screen: BattleScreen) -> Key:
    labels = {Stage.ACTIONS: _("Pass"), Stage.END: _("Next round")}
    return Key("n", labels.get(screen.battle.phase, _("Roll initiative")), do("move_on"))


def _actions_key() -> Key:
    return Key("a", _("Actions"), do("open_actions"))


def _figure_keys(screen: BattleScreen, figure: Figure) -> list[Key]:
    battle, turn = screen.battle, screen.turn
    if is_bystander(battle, figure):
        return [_actions_key(), _next_key(screen)] if screen.decides else [_actions_key()]
    moved = battle.in_rounds and battle.carrier(figure).doings.moved
    keys = [
        Key("m", _("Move"), do("start_moving"), battle.board.mapped and turn.at_controls and not moved),
        Key("f", _("Fire"), do("start_firing"), battle.in_rounds),
    ]
    if battle.in_rounds:
        keys.append(Key(".", _("Fire as shown, at once"), do("fire_as_shown"), False))
        keys.append(Key(",", _("Move as suggested, at once"), do("move_as_suggested"), False))
        keys += [Key("x", _("Strike"), do("start_striking"))] if screen.turn.may_strike else []
    elif not figure.is_craft:
        keys.insert(0, Key("k", _("Talk"), do("open_talk")))
    if turn.declaring:
        keys.append(Key("d", _("Declare"), sending(f"declare {turn.unit} {turn.actions}"), False))
    keys.append(Key("e", _("Evade"), do("open_evasion"), battle.in_rounds and turn.at_controls))
    keys.append(_actions_key())
    if screen.decides:
        keys.append(_next_key(screen))
    if turn.leads_a_squad:
        keys.append(Key("q", _("Whole squad") if screen.alone else _("One by one"), do("toggle_squad")))
    return keys


def _turn_keys(screen: BattleScreen) -> list[Key]:
    battle, figure = screen.battle, screen.figure
    if screen.shows_result:
        return closing_keys(screen)
    if not (figure or screen.decides):
        return [_actions_key()] if screen.bystander else []
    if battle.phase is Stage.ORDER:
        return [Key("f n", _("Go first"), sending("first")), Key("l", _("Go last"), sending("last"))]
    return _figure_keys(screen, figure) if figure else [_next_key(screen)]


def _idle_keys(screen: BattleScreen) -> list[Key]:
    battle, context = screen.battle, screen.frontend.context
    keys = [] if context.campaign.party.on_hold else _turn_keys(screen)
    keys += party_keys(context)
    if screen.is_gm:
        keys.append(Key("g", _("GM tools"), do("open_gm_menu")))
    if screen.is_gm and not (screen.frontend.context.campaign.pause or battle.over):
        keys.append(Key("p", _("Call for a roll from the party"), opening_line("roll party "), False))
    is_newcomer = context.seat in context.game.newcomers(battle)  # who has nothing to roll or carry yet
    keys.append(Key("s", _("Sheet"), do("open_own_sheet"), not (is_newcomer or (screen.is_gm and screen.figure))))
    if screen.role.parts and not is_newcomer:
        keys.insert(min(1, len(keys)), Key("r", _("Roll"), do("open_rolls"), not battle.in_rounds))
        keys.append(Key("i", _("Inventory"), do("open_inventory"), not battle.in_rounds))
    if screen.role.parts and (user := force_user(screen)):
        keys.insert(min(2, len(keys)), Key("F", _("Use a power"), do("open_powers"), bool(user.sheet.powers)))
    keys.append(Key("j", _("Galaxy"), do("open_galaxy"), bool(battle.roster) and not battle.board.mapped))
    keys.append(Key("B", _("Compendium"), do("open_compendium"), not battle.roster))
    if screen.role.parts:
        is_making = any(each.player in screen.role.parts for each in battle.campaign.drafts.values())
        keys.append(Key("M", _("Make a character"), do("open_builder"), is_making or not battle.roster))
        keys.append(Key("A", _("Advancement"), do("open_advancement"), False))
    if battle.squads:
        keys.append(Key("Q", _("List or fold the squads' members"), do("toggle_squad_list"), False))
    keys.append(Key("space", _("Act with the figure under the cursor"), do("select", 1), False))
    keys.append(Key("tab", _("To the next figure"), do("step", 1), False))
    return keys


def _for_a_browser(screen: BattleScreen, keys: list[Key]) -> list[Key]:
    """Add the shop to a browser's menu, and take the labels off keys that are of no use now, which keeps them out."""
    battle, user = screen.battle, force_user(screen)
    is_useful = {
        "m": battle.board.mapped,
        "f": battle.board.mapped or battle.in_rounds,
        "e": battle.in_rounds,
        "F": bool(user and user.sheet.force_sensitive),
        "space": battle.board.mapped and not screen.placement.own,
        "tab": False,
    }
    keys = [key if key.shown or is_useful.get(key.keys, True) else key._replace(label="") for key in keys]
    after_inventory = next((index + 1 for index, key in enumerate(keys) if key.keys == "i"), 0)
    if after_inventory:
        keys.insert(after_inventory, Key("", _("Shop"), do("open_shop"), False))
    return keys


def battle_keys(screen: BattleScreen) -> list[Key]:
    keys = screen.aiming_keys(screen.aiming) if screen.aiming else _idle_keys(screen)
    if screen.frontend.in_browser and not screen.aiming:
        keys = _for_a_browser(screen, keys)
    if screen.turn.declaring:
        keys.append(Key("+ =", _("One more action"), do("change_count", 1), False))
        keys.append(Key("- _", _("One action fewer"), do("change_count", -1), False))
        keys += [Key(str(count), "", do("set_count", count), False) for count in range(1, 10)]
    return keys
