"""A wheel works outside the checkout, with its scenarios and data."""

import json
import os
import subprocess
import sys
import zipfile

from tests.support import ROOT, SCENARIOS


def test_a_wheel_plays_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    code = (
        "import sys, sw_console.cli, sw_console.store.scenarios.scenario_paths as files\n"
        "print(sw_console.__file__, *(each.path for each in files.shipped()))\n"
        "sys.exit(sw_console.cli.main(['run', 'dogfight', '--json']))"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run(
        [sys.executable, "-c", code], input="auto 20\n", cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    paths, reply = done.stdout.splitlines()
    assert paths.count(str(tmp_path / "site")) == len(SCENARIOS) + 1
    assert json.loads(reply)["ok"]
