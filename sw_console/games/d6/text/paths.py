"""A path in words, such as "8 ahead, then left"."""

from sw_console.games.d6.rules.movement.path import RUN, PathStep, read_path
from sw_console.games.d6.translation import _, pgettext


def _step_words(step: PathStep) -> str:
    if step.kind != RUN:
        manoeuvres = {"l": pgettext("turning", "left"), "r": pgettext("turning", "right"), "u": _("a half-loop")}
        return (manoeuvres | {"o": _("a loop"), "s": _("a spin"), "j": _("a jump")})[step.kind]
    parts = (
        (step.ahead, _("{count} ahead")),
        (step.right, _("{count} to the right") if step.right > 0 else _("{count} to the left")),
        (step.up, _("{count} up") if step.up > 0 else _("{count} down")),
    )
    first, *rest = (phrase.format(count=abs(count)) for count, phrase in parts if count)
    return _("{most} and {last}").format(most=", ".join([first, *rest[:-1]]), last=rest[-1]) if rest else first


def path_words(typed: str) -> str:
    """Return a path, as an event stores it, in words. One that goes nowhere gives ""."""
    steps = [_step_words(step) for step in read_path(typed)]
    if len(steps) < 2:
        return "".join(steps)
    return _("{most}, then {last}").format(most=", ".join(steps[:-1]), last=steps[-1])
