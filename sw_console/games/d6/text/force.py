"""The labels that the tracker shows for the Force: powers kept up, their effects, and the dark side."""

from collections.abc import Iterator

from sw_console.games.d6.rules.force.boosts import is_fallen
from sw_console.games.d6.state.battle import Battle, Figure
from sw_console.games.d6.state.force import NO_FORCE, Gift, PowerEffect
from sw_console.games.d6.translation import _, ngettext

_ROUNDS_SHOWN = 24


def _effect_label(battle: Battle, effect: PowerEffect) -> str:
    name = _(effect.name)
    if Gift.BARRED in effect.gifts:
        return _("no {power}").format(power=name)
    if not effect.power and (Gift.TRANCE in effect.gifts or Gift.HELPLESS in effect.gifts):
        return _("motionless")
    if effect.left is None:
        return name
    if effect.left > _ROUNDS_SHOWN:
        return f"{name} " + _("{count} min").format(count=-(-effect.left // battle.tables.rounds(1)))
    return name + ngettext(" {count} round", " {count} rounds", effect.left).format(count=effect.left)


def force_words(battle: Battle, figure: Figure) -> Iterator[str]:
    """Yield a label for each power in use or at work on a figure, and for its standing with the dark side."""
    force, points = figure.force, figure.sheet.dark_side_points
    if force is not NO_FORCE:
        for active in force.active:
            yield _("{power} up").format(power=_(active.name)) if active.skills else _(active.name)
        others = (each for each in force.effects if not (each.user == figure.id and force.in_use(each.power)))
        yield from (_effect_label(battle, each) for each in others)
        if force.calling:
            yield _("calling on {power}").format(power=_(force.calling.name))
        if force.battered:
            yield _("battered will")
        if figure.doings.bolt_parry is not None:
            yield _("parrying bolts {total}").format(total=figure.doings.bolt_parry)
    if (points or figure.sheet.fallen) and is_fallen(battle, figure):
        yield _("fallen to the dark side")
    elif points:
        yield (_("dark side {count}, atoning") if force.conscience.atonement else _("dark side {count}")).format(
            count=points
        )
