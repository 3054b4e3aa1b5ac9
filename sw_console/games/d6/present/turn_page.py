"""The page of a figure's turn: what it can do, at the number of actions that it is about to declare."""

from sw_console.games.d6.present import suggestions
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.dice.abilities import action_penalty
from sw_console.games.d6.rules.dice.rolls import wild_one_drops
from sw_console.games.d6.rules.dice.wording import check_lines
from sw_console.games.d6.rules.rounds.actions import is_bystander, out_of_fight
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import EffectKind, Effort, Speed, Station, translate_term
from sw_console.games.d6.text.sheet import side_name
from sw_console.games.d6.translation import _, ngettext
from sw_console.i18n.text import percent
from sw_console.i18n.translate import N_
from sw_console.present.intents import do, opening_line
from sw_console.present.pages import Page, entry
from sw_console.present.text import Line, Span, paragraphs, width_of

_DUTIES = {
    Station.ASTROGATOR: N_("Plot a course, jump, and other actions"),
    Station.SENSORS: N_("Read the sensors, and other actions"),
    Station.SHIELDS: N_("Set the shields, and other actions"),
}


def _shot_lines(screen: BattleScreen, battle: Battle, figure: Figure, width: int, brief: bool) -> list[list[Span]]:
    shots = suggestions.shots(battle, figure, enough=suggestions.FEW)
    if not shots or not suggestions.is_clear(shots[0]):
        why = _("Fire: no target is in arc and in range.")
        if not suggestions.is_armed(battle, figure):
            why = _("Fire: no weapon is ready.")
        elif shots and shots[0].line.walls:
            why = _("Fire: no target is in the line of fire.")
        return entry("f", why, do("start_firing"), width, "dim")
    shot = shots[0]
    if shot.objections and battle.turn == figure.id:
        return entry("f", shot.objections[0].message, do("start_firing"), width, "dim")
    volley = screen.preview(f"fire {screen.turn.unit} {shot.target.id}") if screen.acts_as_squad else None
    head, working, *rest = volley.lines if volley and not volley.problem else shot.explain()
    lines = entry("f", _("Fire {what}").format(what=head), do("start_firing"), width)
    lines += [] if brief else paragraphs([working], width, "dim", 2)
    return lines + paragraphs(rest[:1], width, "good", 2) + paragraphs(rest[1 : 2 if brief else None], width, "dim", 2)


def _move_lines(battle: Battle, figure: Figure, width: int) -> list[list[Span]]:
    lines: list[list[Span]] = []
    gaits = list(suggestions.gaits(battle, figure))
    reaches = ["-".join(map(str, dict.fromkeys(gait.span))) for gait in gaits]
    named = max((len(translate_term(gait.level)) for gait in gaits), default=0)
    for (level, _span, effort, check), reach in zip(gaits, reaches, strict=True):
        text = f"{translate_term(level):{named}} {reach:{max(map(len, reaches))}} "
        cost = _("free") if effort is Effort.FREE else _("automatic")
        if effort is Effort.ROLL:
            cost = f"{check.pool}/{check.difficulty} {percent(check.odds(wild_one_drops(battle)))}"
            if width >= 42:
                cost = check_lines(check, wild_one_drops(battle))[1].replace(
                    f" ({translate_term(check.against.parts[0].label)})" if check.against else "", ""
                )
        alone = level is Speed.ALL_OUT and (figure.actions().declared or 1) > 1
        price = Span(_("1 action only") if alone else cost, "dim" if alone else "good", do("start_moving"))
        lines.append([Span("  " if lines else "m ", "key", do("start_moving")), Span(text, "", do("start_moving"))])
        if width_of([*lines[-1], price]) > width:
            lines.append([Span("    ", "", do("start_moving"))])
        lines[-1].append(price)
    return lines


def turn_title(screen: BattleScreen, figure: Figure) -> Line:
    battle, actions = screen.turn.drafted, figure.actions()
    name = side_name(screen.turn.unit) if screen.acts_as_squad else figure.name
    if not (battle.in_rounds and actions.declared):
        return [Span(name, "title")]
    count = ngettext("{count} action", "{count} actions", actions.declared).format(count=actions.declared)
    if actions.spent:
        count = _("{left} of {count} left").format(left=actions.declared - actions.spent, count=actions.declared)
    penalty = action_penalty(battle, actions.declared + actions.reactions + figure.force.upkeep)
    return [Span(name, "title"), Span(f": {count}"), Span(f", {penalty}" if penalty else "", "warn bold")]


def declaration_foot(screen: BattleScreen) -> Line:
    if not screen.turn.declaring:
        return ()
    fewer, more = do("change_count", -1), do("change_count", 1)
    return [
        Span("- ", "key", fewer),
        Span(_("fewer") + "  ", "", fewer),
        Span("+ ", "key", more),
        Span(_("more actions"), "", more),
    ]


def turn_page(screen: BattleScreen, width: int, height: int) -> Page:
    battle = screen.turn.drafted
    figure = battle.figures[screen.actor or ""]
    if (why := out_of_fight(battle, figure)) and not figure.has(EffectKind.ROUSED):
        words = _("{name} is out of the fight: {why}.").format(name=figure.name, why=why)
        page = paragraphs([words], width, "dim")
        if is_bystander(battle, figure):
            page += entry("r", _("Roll a skill"), do("open_rolls"), width)
            page += entry("a", _("First aid, repairs and other actions"), do("open_actions"), width)
        return Page([Span(figure.name, "title")], page)
    rest: list[list[Span]] = _move_lines(battle, figure, width)
    first: list[list[Span]] = []
    if figure.sheet.powers:
        first += entry("F", _("Use a power"), do("open_powers"), width)
    if not battle.in_rounds:
        first += entry("r", _("Roll a skill"), do("open_rolls"), width)
        first += (
            entry("p", _("Call for a roll from the party"), opening_line("roll party "), width) if screen.is_gm else []
        )
    if battle.in_rounds and (dodge := suggestions.late_dodge(battle, figure)):
        words = (
            _("A late dodge rolls {pool}, and puts later rolls at {penalty}.")
            if dodge[1]
            else _("A dodge rolls {pool}.")
        )
        words = words.format(pool=dodge[0], penalty=dodge[1])
        rest += paragraphs([words], width, "dim")
    if reactions := figure.actions().reactions:
        words = ngettext("The penalty includes {count} reaction.", "The penalty includes {count} reactions.", reactions)
        rest += paragraphs([words.format(count=reactions)], width, "dim")
    lines = [*first, *_shot_lines(screen, battle, figure, width, False), *rest]
    if len(lines) > height:
        lines = [*first, *_shot_lines(screen, battle, figure, width, True), *rest]
    duty = _DUTIES.get(figure.station) if figure.station else None
    lines += entry("a", _(duty) if duty else _("Other actions"), do("open_actions"), width, "" if duty else "dim")
    return Page(turn_title(screen, figure), lines, declaration_foot(screen))
