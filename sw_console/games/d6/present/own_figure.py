"""What a player's screen says of their own figure: how it is, and what has happened to it since it last acted."""

from collections.abc import Iterator, Sequence
from itertools import islice

from sw_console.engine.event import Event
from sw_console.games.d6.present.map.figures import style_of
from sw_console.games.d6.present.screen import BattleScreen
from sw_console.games.d6.rules.rounds.actions import out_of_fight
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.enums import AWAY, Condition, Setting, translate_term
from sw_console.games.d6.text.recap import is_fit
from sw_console.games.d6.text.sheet import state_words
from sw_console.games.d6.translation import _, ngettext
from sw_console.present.text import Line, Span, wrapped

_DOT = Span(" · ", "faint")
_WEAPONS_COUNTED = 2
_RECORDS_SEARCHED = 2000
_NEWS_SHOWN = 4
_HITS, _MISSES = ("hit", "struck-home"), ("missed", "struck-wide")
_OWN_ACTIONS = (*_HITS, *_MISSES, "moved", "passed", "power-used", "power-failed")


def _health(battle: Battle, figure: Figure, *, is_carrier: bool = False) -> list[Span]:
    """Return how a figure is. Getting away is no harm, and is told of the craft alone if it is aboard one."""
    words = state_words(battle, figure)
    has_got_away = battle.carrier(figure).fate in AWAY and is_fit(figure)
    if not (battle.in_fight(figure) or has_got_away):
        why = ", ".join(words) or out_of_fight(battle, figure)
        return [Span(why if is_carrier else _("Out of the fight: {why}").format(why=why), "bad")]
    if figure.condition is Condition.UNHARMED:
        others = Span("".join(f", {each}" for each in words), "warn" if figure.effects else "good")
        return [Span(_("unharmed"), "good"), others]
    return [Span(", ".join(words), "warn")]


def _supplies(battle: Battle, figure: Figure) -> Iterator[str]:
    sheet = figure.sheet
    if not figure.is_craft or sheet.character_points or sheet.force_points:
        points, force = sheet.character_points, sheet.force_points
        yield ngettext("{count} Character Point", "{count} Character Points", points).format(count=points)
        yield ngettext("{count} Force Point", "{count} Force Points", force).format(count=force)
    weapons = () if figure.aboard and battle.board.setting is Setting.SPACE else sheet.weapons
    counted = ((weapon, left) for weapon in weapons if (left := figure.ammo(weapon)) is not None)
    for weapon, left in islice(counted, _WEAPONS_COUNTED):
        words = ngettext("{weapon}: {count} shot", "{weapon}: {count} shots", left)
        yield words.format(weapon=translate_term(weapon.name), count=left)


def status_line(screen: BattleScreen) -> Line:
    """Return who a player is, with their wounds, effects, points and ammunition. The GM and the table have none."""
    battle, figure = screen.battle, screen.figure or screen.own_figure
    if screen.is_gm or figure is None:
        return ()
    line = [
        Span(_("You:") + " " if figure.id in screen.placement.own else "", "key"),
        Span(f"{figure.name} ({screen.placement.labels[figure.id]})", style_of(battle, figure)),
        _DOT,
    ]
    if screen.frontend.in_browser and figure.id == screen.frontend.context.seat:
        line = []  # the page names the seat just above, and a phone has no line to spare
    line += _health(battle, figure)
    if figure.aboard:
        craft = battle.carrier(figure)
        line += [_DOT, Span(f"{craft.name}: "), *_health(battle, craft, is_carrier=True)]
    return [*line, *(span for words in _supplies(battle, figure) for span in (_DOT, Span(words)))]


def _since_last_action(log: Sequence[Event | str], name: str) -> list[Event]:
    events = []
    for event in (each for each in islice(reversed(log), _RECORDS_SEARCHED) if isinstance(each, Event)):
        if event.type in _OWN_ACTIONS and event.values.get("who") == name:
            break
        events.append(event)
    return events[::-1]


def _news(events: Sequence[Event], names: Sequence[str]) -> list[Span]:
    """Return a sentence for all the misses, and then one for each hit, other harm or healing, in order."""
    news: list[Span] = []
    missed_by: list[str] = []
    attacker = None
    for event in events:
        who, is_target = event.values.get("who"), event.values.get("target") in names
        if event.type in _MISSES and is_target:
            missed_by.append(who or _("somebody unseen"))
        elif event.type in _HITS:
            attacker = (who or _("somebody unseen")) if is_target else None
        elif event.type == "damage" and who in names:
            words = _("Hit by {name}: {result}.") if attacker else _("Damage: {result}.")
            news.append(
                Span(words.format(name=attacker, result=translate_term(event.values["result"]["term"])), "warn")
            )
            attacker = None
        elif event.type == "healed" and who in names:
            condition = translate_term(event.values["condition"]["term"])
            news.append(Span(_("Healed: now {condition}.").format(condition=condition), "good"))
    misses = [Span(_("Missed by {names}.").format(names=", ".join(dict.fromkeys(missed_by))))] if missed_by else []
    return [*misses, *news[-_NEWS_SHOWN:]]


def news_lines(screen: BattleScreen, figure: Figure, width: int) -> list[list[Span]]:
    """Return what has been done to a player's figure or its craft since it last acted, if anything has."""
    if screen.is_gm or not screen.battle.in_rounds:
        return []
    names = figure.name, screen.battle.carrier(figure).name
    news = _news(_since_last_action(screen.log, figure.name), names)
    if not news:
        return []
    heading = Span(_("Since you last acted:"), "title")
    return wrapped([heading, *(span._replace(text=f" {span.text}") for span in news)], width, 2)
