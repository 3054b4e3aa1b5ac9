"""Kill the program at random moments, and check that nothing that it acknowledged is lost.

    python -m tools.kills [COUNT [SEED]]

Each life opens what the last one left, so recovery is killed too. A kill leaves the system's cache as it is: this tries
the order of writing and telling, and not the disk.
"""

import contextlib
import json
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

from sw_console.cli.open_campaign import open_campaign
from sw_console.store.campaigns import saves_folder
from sw_console.store.campaigns.verify import verify
from sw_console.store.journal.disk_journal import StoredJournal
from sw_console.tui.launcher.choices import Start

SCENARIOS = ("dogfight", "frigate-duel", "monopoly")
LIVES_A_CAMPAIGN = 20
_LINES = {"auto": 12, "say " + "long " * 300: 3, "undo": 2, "redo": 1}


def _feed(process, lines):
    with contextlib.suppress(OSError), process.stdin:
        process.stdin.write("".join(f"{line}\n" for line in lines).encode())


def _one_life(folder, lines, luck):
    """Run the program and kill it. Return whether each answered command was accepted, and the moment of the kill."""
    command = [sys.executable, "-m", "sw_console", "run", str(folder), "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        (feeder := threading.Thread(target=_feed, args=(process, lines))).start()
        moment = luck.choices(["opening", "playing", "closing"], [1, 7, 2])[0]
        heard = {"opening": 0, "playing": luck.randrange(1, len(lines) // 2), "closing": len(lines)}[moment]
        output = b"".join(process.stdout.readline() for _reply in range(heard))
        time.sleep(luck.uniform(0, 0.01 if heard else 0.8))
        process.kill()
        output += process.stdout.read()
        feeder.join()
    return [json.loads(line)["ok"] for line in output.split(b"\n")[:-1]], moment


def _position(folder):
    with contextlib.closing(StoredJournal(folder)) as journal:
        return journal.head.number, journal.campaign


def kill(count, seed, root, scenarios=SCENARIOS):
    """Kill the program `count` times, and return a tally of what happened.

    A twin of the game is played in memory. After each kill, the save must be a position that the twin reaches at
    or\nafter the last command that was acknowledged.
    """
    luck, tally = random.Random(seed), Counter()
    for life in range(count):
        if life % LIVES_A_CAMPAIGN == 0:
            start = Start(
                saves_folder.find(scenarios[life // LIVES_A_CAMPAIGN % len(scenarios)]), seed=life, bots="none"
            )
            folder, twin = Path(root, f"campaign-{life}"), open_campaign(start, always_save=False).dispatcher
            open_campaign(start._replace(save=folder), always_save=True).dispatcher.table.journal.close()
        lines = luck.choices(list(_LINES), list(_LINES.values()), k=40)
        replies, moment = _one_life(folder, lines, luck)
        assert [twin.send("gm", line).refusal is None for line in lines[: len(replies)]] == replies, folder
        last, campaign = _position(folder)
        if twin.table.journal.head.number < last:  # written, and killed before it could say so
            twin.send("gm", lines[len(replies)])
            tally["written and not yet acknowledged"] += 1
        assert (twin.table.journal.head.number, twin.table.campaign) == (last, campaign), f"life {life} lost a command"
        assert not verify(folder).faults, folder
        tally.update({f"killed while {moment}": 1, "acknowledged": sum(replies)})
    return tally


if __name__ == "__main__":
    count, seed = [*map(int, sys.argv[1:]), *(500, 1)[len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as root:
        print(f"{count} kills, and nothing lost:", dict(kill(count, seed, root)))
