"""The page of a figure's turn: what it can do, at the number of actions that it is about to declare."""

from sw_console.games.d6.present.map.map_features import lock_offers
from sw_console.games.d6.present.own_figure import news_lines
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.present.turns import suggestions
from sw_console.games.d6.present.turns.next_action import leading_key
from sw_console.games.d6.rules.combat.fire_plan import Shot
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
from sw_console.present.text import Line, Span, paragraphs, width_of, wrapped

_DUTIES = {
    Station.ASTROGATOR: N_("Plot a course, jump, and other actions"),
    Station.SENSORS: N_("Read the sensors, and other actions"),
    Station.SHIELDS: N_("Set the shields, and other actions"),
}


def _shot_lines(screen: BattleScreen, figure: Figure, shots: list[Shot], width: int, brief: bool) -> list[list[Span]]:
    battle = screen.turn.drafted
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


def _move_lines(screen: BattleScreen, battle: Battle, figure: Figure, width: int) -> list[list[Span]]:
    """Return a line for each speed. In a terminal the key beside them says what they are for, and saves a line."""
    gaits = list(suggestions.gaits(battle, figure))
    lines = entry("m", _("Move"), do("start_moving"), width) if gaits and screen.frontend.in_browser else []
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
        page = [*news_lines(screen, figure, width), *paragraphs([words], width, "dim")]
        if is_bystander(battle, figure):
            page += entry("r", _("Roll a skill"), do("open_rolls"), width)
            page += entry("a", _("First aid, repairs and other actions"), do("open_actions"), width)
        return Page([Span(figure.name, "title")], page)
    if not battle.in_rounds:
        return _free_play_page(screen, figure, width)
    shots = suggestions.shots(battle, figure, enough=suggestions.FEW)
    shot = shots[0] if shots and suggestions.is_clear(shots[0]) else None
    leader, news = leading_key(screen, figure, shot), news_lines(screen, figure, width)
    strike = suggestions.strike_offer(battle, figure) if screen.turn.may_strike else None
    offers = {
        "x": entry("x", strike[0], do("start_striking"), width) if strike else [],
        "F": entry("F", _("Use a power"), do("open_powers"), width) if figure.sheet.powers else [],
        "f": _shot_lines(screen, figure, shots, width, False),
        "m": _move_lines(screen, battle, figure, width),
        "n": entry("n", _("Pass"), do("move_on"), width) if leader == "n" and screen.decides else [],
    }
    rest = [
        *_other_actions(battle, figure, width),
        *_quick_line(can_fire=shot is not None, can_move=bool(offers["m"]), width=width),
        *_reaction_lines(battle, figure, width),
    ]
    if sum(map(len, (news, rest, *offers.values()))) > height:
        offers["f"] = _shot_lines(screen, figure, shots, width, True)
    lines = [*news, *_highlighted(offers.pop(leader)), *(line for each in offers.values() for line in each), *rest]
    return Page(turn_title(screen, figure), lines, declaration_foot(screen))


def _other_actions(battle: Battle, figure: Figure, width: int) -> list[list[Span]]:
    """Offer the menu of actions, by naming the one that suits the figure's post or place, if any does."""
    if figure.station in _DUTIES:
        return entry("a", _(_DUTIES[figure.station]), do("open_actions"), width)
    if any(lock_offers(battle, figure)):
        return entry("a", _("Open the lock, and other actions"), do("open_actions"), width)
    return entry("a", _("Other actions"), do("open_actions"), width, "dim")


def _highlighted(lines: list[list[Span]]) -> list[list[Span]]:
    """Return an offer's lines with its key marked as the one to press."""
    if not lines:
        return lines
    (key, *rest), *below = lines
    letter, gap = key._replace(text=key.text[0], style="key chosen"), key._replace(text=key.text[1:])
    return [[letter, gap, *rest], *below]


def _quick_line(*, can_fire: bool, can_move: bool, width: int) -> list[list[Span]]:
    """Offer the keys that fire or move at once, with no aiming."""
    spans = []
    if can_fire:
        spans += [Span(". ", "key", do("fire_as_shown")), Span(_("Fire now") + "   ", "dim", do("fire_as_shown"))]
    if can_move:
        move = do("move_as_suggested")
        spans += [Span(", ", "key", move), Span(_("Move as suggested"), "dim", move)]
    return wrapped(spans, width) if spans else []


def _reaction_lines(battle: Battle, figure: Figure, width: int) -> list[list[Span]]:
    texts = []
    if dodge := suggestions.late_dodge(battle, figure):
        words = (
            _("A late dodge rolls {pool}, and puts later rolls at {penalty}.")
            if dodge[1]
            else _("A dodge rolls {pool}.")
        )
        texts.append(words.format(pool=dodge[0], penalty=dodge[1]))
    if reactions := figure.actions().reactions:
        words = ngettext("The penalty includes {count} reaction.", "The penalty includes {count} reactions.", reactions)
        texts.append(words.format(count=reactions))
    return paragraphs(texts, width, "dim")


def _free_play_page(screen: BattleScreen, figure: Figure, width: int) -> Page:
    """Describe what a figure can do while no rounds are counted. It leads with talk and skills, and offers no shot."""
    talk = [] if figure.is_craft else entry("k", _("Talk: persuade, bluff, haggle or threaten"), do("open_talk"), width)
    lines = [*_highlighted(talk), *entry("r", _("Roll a skill"), do("open_rolls"), width)]
    if screen.is_gm:
        lines += entry("p", _("Call for a roll from the party"), opening_line("roll party "), width)
    if figure.sheet.powers:
        lines += entry("F", _("Use a power"), do("open_powers"), width)
    lines += entry("i", _("Items, loot and money"), do("open_inventory"), width)
    lines += _move_lines(screen, screen.battle, figure, width)
    lines += _other_actions(screen.battle, figure, width)
    if screen.is_gm:
        lines += entry("n", _("Start a fight: roll initiative"), do("move_on"), width, "dim")
    return Page(turn_title(screen, figure), lines)
