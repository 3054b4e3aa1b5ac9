"""Random commands for any game and any seat.

A random line seldom gets far: nobody delivers a cargo without a ship, a port and a job. So the files in `episodes/`
hold short scripts that between them use every command. `RandomPlay` follows them, with random lines mixed in.

In such a file `## title` starts an episode. A line is the GM's, unless it starts with a seat, as in `kessa> takeback`.
"""

import re
from collections import deque
from pathlib import Path
from typing import NamedTuple

from sw_console.engine.parsing.grammar import arguments
from sw_console.table.commands.basic import commands_of, completions
from tests.support import SCENARIOS

EPISODES_FOLDER = Path(__file__).with_name("episodes")
NUMBERS = ("0", "1", "1", "2", "2", "3", "7", "40", "999", "-1", "+2", "+100", "-300", "=5")
LOOSE_WORDS = (
    *NUMBERS,
    *("+1D", "-1D", "4D", "4D + 2", "12D", "vs 15", "2h", "3d"),
    *("yes", "no", "none", "all", "2r6", "8u8", "o", "4>2", "3^1", "x", "Peña", "# why", "<b>[/]*a*", "a: b"),
)
ONLY_IN_EPISODES = ("auto", "force", "plan", "help", "scene", "quit", "session")
"""With random arguments these are slow or end the play. Some have a line of their own below."""
FREQUENT = ("set", "set", "set", "add", "hide", "bots", "side", "seat", "remove", "undo", "undo", "redo", "takeback")
SMALL_SCENARIOS = [path.stem for path in SCENARIOS if path.stem != "trafalgar"]


class Turn(NamedTuple):
    seat: str
    line: str

    @property
    def word(self):
        """Return the command's word, which may follow `force`."""
        return self.line.removeprefix("force ").split()[0]


def read_episodes():
    """Return each episode's turns, by its title."""
    episodes = {}
    for path in sorted(EPISODES_FOLDER.glob("*.txt")):
        script = path.read_text(encoding="utf-8").replace("{episodes}", str(EPISODES_FOLDER))
        for episode in f"\n{script}".split("\n## ")[1:]:
            title, *lines = filter(None, episode.splitlines())
            episodes[title] = [Turn(*re.fullmatch(r"(?:(\w+)> )?(.*)", line).groups("gm")) for line in lines]
    return episodes


EPISODES = read_episodes()
SCRIPTED = [turn for turns in EPISODES.values() for turn in turns]


def joined_seats(turns):
    """Return the players' seats that speak in an episode. They count as joined while it lasts."""
    return tuple(dict.fromkeys(turn.seat for turn in turns if turn.seat != "gm"))


def random_square(context, luck):
    """Return a square near some figure, or anywhere if the game has no map."""
    members = list(context.game.members(context.view))
    at = context.game.describe(context.view, luck.choice(members)).data.get("at") if members else None
    x, y = at if isinstance(at, list | tuple) else (10, 10)
    return f"{x + luck.randint(-3, 3)},{y + luck.randint(-3, 3)}"


def random_option(words, context, luck):
    """Return a `key=value` that the command takes, or "" if it takes none."""
    options = [(key, kind) for key, kind in arguments(commands_of(context.game)[words[0]]) if key]
    if not options:
        return ""
    key, kind = luck.choice(options)
    return f"{key}={luck.choice(list(kind.offer(context, words[1:])) or NUMBERS)}"


def random_word(words, context, luck):
    """Return a word to follow these, most often from among those on offer."""
    offered = completions(" ".join(words) + " ", context)
    if not offered or luck.random() < 0.12:
        return luck.choice([random_square(context, luck), luck.choice(LOOSE_WORDS)])
    word = luck.choice(offered[: luck.choice([3, 999])])
    return random_option(words, context, luck) if word.endswith("=") else word


def changed_line(line, context, luck):
    """Return a scripted line with some of its arguments changed for others of their kind, and perhaps an option."""
    first, *rest = line.removeprefix("force ").split()
    words = [first]
    for word in rest:
        offered = [each for each in completions(" ".join(words) + " ", context) if not each.endswith("=")]
        is_absent = offered and word not in offered and len(words) == 1  # as a figure of another scene is
        if luck.random() > (0.9 if is_absent else 0.3):
            words.append(word)
        elif re.fullmatch(r"\d+,\d+", word):
            words.append(random_square(context, luck))
        elif re.fullmatch(r"[-+]?\d+", word):
            words.append(luck.choice(NUMBERS))
        else:
            words.append(random_word(words, context, luck))
    return " ".join([*words, random_option(words, context, luck) if luck.random() < 0.3 else ""]).strip()


def random_command(context, luck, models=SCRIPTED):
    """Return a line like one of the models, or else a command word and up to five random arguments."""
    known = [word for word in commands_of(context.game) if word not in ONLY_IN_EPISODES]
    if luck.random() < 0.5 and (lines := [turn.line for turn in models if turn.word in known]):
        return changed_line(luck.choice(lines), context, luck)
    frequent = [word for word in FREQUENT if word in known]
    legal = [word for word in context.game.legal_commands(context.view, context.seat) if word in known]
    words = [luck.choice(luck.choices([frequent, legal or known, known], [3, 2, 5])[0])]
    for _ in range(luck.choice([0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 5])):
        words.append(random_word(words, context, luck))
    return " ".join(words)


def random_scene_command(campaign, luck):
    """Return a line that begins, prepares, enters or drops a scene of any game."""
    party = luck.choice(["", "", " --party"])
    scenario, scene = luck.choice(SMALL_SCENARIOS), luck.choice(list(campaign.scenes))
    lines = (f"{scenario}{party}", f"{scenario}{party}", f"prepare {scenario}", f"go {scene}{party}", f"drop {scene}")
    return f"scene {luck.choice([*lines, 'blank'])}"


def random_answer(question, luck):
    """Return any answer that one of the open questions allows, from the seat that is asked or from the GM."""
    question = luck.choice([question, *(question.others or ())])
    answer = luck.choice([*question.choices, *(question.numbers or ())])
    return Turn(luck.choice(["gm", question.seat]), f"answer {answer}")


def random_turn(table, luck, scene_changes=0.012, models=SCRIPTED):
    """Return a seat and a line for it. Most lines are the GM's, and many are refused."""
    campaign, game = table.campaign, table.game
    if campaign.pause and luck.random() < 0.4:
        return random_answer(campaign.pause.question, luck)
    if luck.random() < (0.4 if campaign.pause else 0.06):
        return Turn("gm", luck.choice(["auto", "auto", "auto 3"]))
    if luck.random() < scene_changes:
        return Turn("gm", random_scene_command(campaign, luck))
    state = campaign.scene.state
    seat = luck.choice(["table", *game.sides(state), *game.members(state)]) if luck.random() < 0.25 else "gm"
    forced = "force " if seat == "gm" and luck.random() < 0.3 else ""
    return Turn(seat, forced + random_command(table.context(seat, bot=False), luck, models))


class RandomPlay:
    """An endless game: each episode in turn, in a random order, with random lines among its own and after them."""

    def __init__(self, table, luck):
        self.table, self.luck = table, luck
        self.titles, self.episode, self.waiting = [], [], deque()

    def next_turn(self):
        """Return the turn to play now. The caller sends it before asking for another."""
        if not self.waiting:
            self._begin_episode()
        if self.table.campaign.pause:
            return random_turn(self.table, self.luck, 0)
        if turn := self.waiting.popleft():
            return turn
        is_over = not any(self.waiting)
        models = self.luck.choice([self.episode, SCRIPTED])
        return random_turn(self.table, self.luck, 0.05 if is_over else 0, models)

    def _begin_episode(self):
        """Queue an episode's turns, with None wherever a random one is to come."""
        self.titles = self.titles or self.luck.sample(list(EPISODES), len(EPISODES))
        self.episode = EPISODES[self.titles.pop()]
        self.table.joined = joined_seats(self.episode)
        noise = self.luck.choice([0, 0.2, 0.5])
        for turn in self.episode:
            self.waiting.append(turn)
            while self.luck.random() < noise:
                self.waiting.append(None)
        self.waiting += [None] * len(self.episode)
