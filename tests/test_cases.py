"""The transcripts in `cases/`: a scenario, a line `---`, then cases that each start afresh.

`> command` must be accepted, unless the next line is `refused KIND`. `key = JSON` is a field of the reply's `data`.
"""

import json
from pathlib import Path

import pytest

from tests.support import Game


def read_cases():
    for path in sorted(Path(__file__).with_name("cases").rglob("*.case")):
        scenario, _, script = path.read_text(encoding="utf-8").partition("\n---\n")
        script = "\n".join(line for line in script.splitlines() if not line.startswith("# "))
        for case in f"\n{script}".split("\n## ")[1:]:
            title, *steps = case.split("\n> ")
            yield pytest.param(scenario, steps, id=f"{path.stem}: {title.strip()}")


@pytest.mark.parametrize(("scenario", "steps"), list(read_cases()))
def test_case(scenario, steps):
    game = Game(scenario)
    for step in steps:
        command, *expected = filter(None, map(str.strip, step.splitlines()))
        if expected and expected[0].startswith("refused "):
            game.refused(command, expected[0].split()[1])
            continue
        data = game.do(command)
        for key, _, text in (line.partition(" = ") for line in expected):
            wanted = json.loads(text)
            assert data[key] == (pytest.approx(wanted, abs=1e-6) if isinstance(wanted, float) else wanted), command
