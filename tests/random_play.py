"""Random commands for any game and any seat, built from the completions that the console itself offers."""

from sw_console.table.commands.basic import commands_of, completions
from tests.support import SCENARIOS

LOOSE_WORDS = (
    *("0", "1", "2", "3", "7", "40", "-1", "+2", "+100", "-300", "=5", "+1D", "-1D", "4D", "4D + 2", "12D", "vs 15"),
    *("yes", "no", "none", "all", "2r6", "8u8", "o", "4>2", "3^1", "x", "Peña", "# why", "<b>[/]*a*", "a: b"),
)
LEFT_OUT = ("auto", "force", "plan", "help", "scene", "simulate", "quit", "session")
"""These are slow, end the play, or have a line of their own below."""
FREQUENT = ("set", "set", "set", "add", "hide", "bots", "side", "seat", "remove", "undo", "undo", "redo", "takeback")
SMALL_SCENARIOS = [path.stem for path in SCENARIOS if path.stem != "trafalgar"]


def random_square(context, luck):
    """Return a square near some figure, or anywhere if the game has no map."""
    members = list(context.game.members(context.view))
    at = context.game.describe(context.view, luck.choice(members)).data.get("at") if members else None
    x, y = at if isinstance(at, list | tuple) else (10, 10)
    return f"{x + luck.randint(-3, 3)},{y + luck.randint(-3, 3)}"


def random_command(context, luck):
    """Return a command word and up to five arguments, most of them from among those on offer."""
    known = [word for word in commands_of(context.game) if word not in LEFT_OUT]
    frequent = [word for word in FREQUENT if word in known]
    legal = [word for word in context.game.legal_commands(context.view, context.seat) if word in known]
    words = [luck.choice(luck.choices([frequent, legal or known, known], [3, 2, 5])[0])]
    for _ in range(luck.choice([0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 5])):
        offered = completions(" ".join(words) + " ", context)
        if offered and luck.random() < 0.88:
            word = luck.choice(offered[: luck.choice([3, 999])])
        else:
            word = luck.choice([random_square(context, luck), luck.choice(LOOSE_WORDS)])
        words.append(word + luck.choice(["yes", "2", *LOOSE_WORDS[:4]]) if word.endswith("=") else word)
    return " ".join(words)


def random_scene_command(campaign, luck):
    """Return a line that begins, prepares, enters or drops a scene of any game."""
    party = luck.choice(["", "", " --party"])
    scenario, scene = luck.choice(SMALL_SCENARIOS), luck.choice(list(campaign.scenes))
    lines = (f"{scenario}{party}", f"{scenario}{party}", f"prepare {scenario}", f"go {scene}{party}", f"drop {scene}")
    return f"scene {luck.choice(lines)}"


def random_turn(table, luck, scene_changes=0.012):
    """Return a seat and a line for it. Most lines are the GM's, and many are refused."""
    campaign, game = table.campaign, table.game
    if luck.random() < (0.4 if campaign.pause else 0.06):
        return "gm", luck.choice(["auto", "auto", "auto 3"])
    if luck.random() < scene_changes:
        return "gm", random_scene_command(campaign, luck)
    state = campaign.scene.state
    seat = luck.choice(["table", *game.sides(state), *game.members(state)]) if luck.random() < 0.25 else "gm"
    forced = "force " if seat == "gm" and luck.random() < 0.3 else ""
    return seat, forced + random_command(table.context(seat, bot=False), luck)
