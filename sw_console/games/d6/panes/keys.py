"""The keys that work now, for the seat and the moment."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from sw_console.core.words import _
from sw_console.games.d6.rules.actions import is_bystander
from sw_console.games.d6.terms import Stage
from sw_console.ui.desk import Key

if TYPE_CHECKING:
    from sw_console.games.d6.panes.desk import BattleDesk


def closing_keys(desk: "BattleDesk") -> list[Key]:
    """Once the fight is over."""
    send, open_line = desk.shell.send, desk.shell.open_line
    keys = [
        Key("n", _("Next scene"), partial(open_line, "scene "), False),
        Key("f", _("Free play, to heal and repair"), partial(send, "peace"), False),
        Key("w", _("Award Character Points"), partial(open_line, "award party "), False),
        Key("p", _("Play on"), partial(send, "resume")),
    ]
    return keys * desk.is_gm


def _turn_keys(desk: "BattleDesk") -> list[Key]:
    battle, figure, send = desk.battle, desk.figure, desk.shell.send
    if battle.over and (battle.phase is Stage.OVER or not figure):
        return closing_keys(desk)
    if not (figure or desk.decides):
        return [Key("a", _("Actions"), desk.open_actions)] if desk.bystander else []
    if battle.phase is Stage.ORDER:
        return [Key("f n", _("Go first"), partial(send, "first")), Key("l", _("Go last"), partial(send, "last"))]
    moving_on = {Stage.ACTIONS: _("Pass"), Stage.END: _("Next round")}.get(battle.phase, _("Roll initiative"))
    if figure is None:
        return [Key("n", moving_on, desk.next)]
    if is_bystander(battle, figure):
        return [Key("a", _("Actions"), desk.open_actions), *[Key("n", moving_on, desk.next)] * desk.decides]
    squad = [Key("q", _("Whole squad") if desk.alone else _("One by one"), desk.toggle_squad)]
    steers, moved = desk.at_controls, battle.in_rounds and battle.carrier(figure).doings.moved
    return [
        Key("m", _("Move"), desk.start_moving, battle.board.mapped and steers and not moved),
        Key("f", _("Fire"), desk.start_firing),
        *[Key("d", _("Declare"), lambda: send(f"declare {desk.unit} {desk.count}"), False)] * desk.declaring,
        Key("e", _("Evade"), desk.open_evasion, battle.in_rounds and steers),
        Key("a", _("Actions"), desk.open_actions),
        *[Key("n", moving_on, desk.next)] * desk.decides,
        *squad * desk.leads_a_squad,
    ]


def live_keys(desk: "BattleDesk") -> Sequence[Key]:
    may_call = desk.is_gm and not (desk.shell.context.campaign.pause or desk.battle.over)
    if desk.mode:
        keys = [
            Key("enter", desk.mode.label, desk.confirm),
            Key("escape", _("Back"), desk.cancel),  # early, as a narrow footer drops keys from its end
            *desk.mode.own_keys(),
        ]
        keys.append(Key(":", _("Edit as a command"), desk.edit, False))
    else:
        keys = [
            *_turn_keys(desk),
            *[Key("g", _("GM"), desk.open_gm_menu)] * desk.is_gm,
            *[Key("p", _("Call for a roll from the party"), desk.call_for_roll, False)] * may_call,
            Key("s", _("Sheet"), desk.open_sheet, desk.battle.phase is not Stage.ACTIONS or not desk.figure),
            *[Key("r", _("Roll"), desk.open_rolls, not desk.battle.in_rounds)] * bool(desk._role.parts),
            Key("space", _("Act with the figure under the cursor"), desk.select, False),
            Key("tab", _("To the next figure"), partial(desk.step, 1), False),
        ]
    if desk.declaring:
        keys += [Key("+ =", _("One more action"), partial(desk.change_count, 1), False)]
        keys += [Key("- _", _("One action fewer"), partial(desk.change_count, -1), False)]
        keys += [Key(str(count), "", partial(desk.set_count, count), False) for count in range(1, 10)]
    return [*keys, *desk.map_keys()]
