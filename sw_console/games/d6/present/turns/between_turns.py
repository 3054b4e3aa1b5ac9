"""The action pane between turns."""

from collections.abc import Sequence

from sw_console.games.d6.present.keys import closing_keys
from sw_console.games.d6.present.own_figure import news_lines
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.state.battle import Battle
from sw_console.games.d6.state.enums import Stage
from sw_console.games.d6.text.sheet import side_name, summary
from sw_console.games.d6.translation import _
from sw_console.present.intents import do, sending
from sw_console.present.pages import Page, entry
from sw_console.present.text import Line, Span, paragraphs


def _gap(after: Sequence[Line]) -> list[Line]:
    return [()] if after else []


def _waiting(screen: BattleScreen, battle: Battle, width: int, goals: Sequence[Line]) -> Page:
    """Describe the wait of a seat that has nothing to decide."""
    acting = battle.figures.get(battle.turn or "")
    who = (
        acting.name
        if acting
        else side_name(battle.turn)
        if battle.turn and battle.turn in battle.sides
        else _("the GM")
    )
    lines: list[Line] = [*news_lines(screen, screen.own_figure, width)] if screen.own_figure else []
    if acting and not lines:
        lines += paragraphs([summary(battle, acting, screen.placement.labels[acting.id])], width, indent=1)
    if screen.own_figure:
        lines += [*_gap(lines), *entry("s", _("Sheet"), do("open_own_sheet"), width)]
        lines += entry("r", _("Roll a skill"), do("open_rolls"), width)
    if any(screen.commands(each.player) for each in battle.campaign.drafts.values()):
        lines += entry("M", _("Make a character"), do("open_builder"), width)
    if screen.bystander:
        lines += entry("a", _("First aid, repairs and other actions"), do("open_actions"), width)
    title = _("Waiting for {name}").format(name=who) if battle.in_rounds else _("Free play")
    return Page([Span(title, "title")], [*lines, *_gap(lines), *goals])


def _on_hold(width: int) -> Page:
    """Describe the wait of a seat whose scene the GM has left for another."""
    lines = [*paragraphs([_("The GM is running another scene. Yours waits as it is.")], width), ()]
    lines += entry("s", _("Sheet"), do("open_sheet"), width)
    lines += entry("r", _("Roll a skill"), do("open_rolls"), width)
    return Page([Span(_("On hold"), "title")], lines)


def _after_the_fight(screen: BattleScreen, width: int) -> Page:
    battle = screen.battle
    result = _("{side}: victory.").format(side=side_name(battle.winner)) if battle.winner else _("It is a draw.")
    lines = [line for key in closing_keys(screen) for line in entry(key.keys, key.label, key.action, width)]
    if screen.is_gm:
        lines += entry("u", _("Undo"), sending("undo"), width)
        lines += paragraphs([_("ctrl+q leaves. Everything is saved already.")], width, "dim")
    else:
        lines += paragraphs([_("The GM will say what happens next.")], width, "dim")
    title = _("Over") if battle.goals else _("The fight is over")
    return Page([Span(title, "title")], [[Span(result, "good bold")], (), *lines])


def between_turns(screen: BattleScreen, width: int) -> Page:
    if screen.frontend.context.campaign.party.on_hold:
        return _on_hold(width)
    battle = screen.battle
    goals = paragraphs(screen.frontend.context.game.goals(battle), width, "dim")
    if screen.shows_result:
        return _after_the_fight(screen, width)
    if not screen.decides:
        return _waiting(screen, battle, width, goals if battle.goals else ())
    if battle.phase is Stage.ORDER:
        words = _("The initiative goes to {side}, with the choice of going first or last.").format(
            side=side_name(battle.turn or "")
        )
        first = entry("f", _("Go first: act before they do."), sending("first"), width)
        last = entry("l", _("Go last: see their moves, then answer."), sending("last"), width)
        return Page([Span(_("First or last"), "title")], [*paragraphs([words], width), (), *first, *last])
    words = {
        Stage.INITIATIVE: _("Roll initiative, and open the round."),
        Stage.END: _("End the round, and roll for the next. Whatever has not moved stops or goes straight on."),
        Stage.FREE: screen.keys_or_taps(
            _("Roll initiative. Until then anybody may act: space chooses the figure under the cursor."),
            _("Roll initiative. Until then anybody may act."),
        ),
    }.get(battle.phase, _("It is the turn of a figure that this view cannot see. Pass it."))
    return Page(
        [Span(_("Round {number}").format(number=battle.round) if battle.in_rounds else _("Free play"), "title")],
        [*entry("n", words, do("move_on"), width), (), *goals],
    )
