import gc
import inspect
import os
import random
import tempfile

import pytest
from hypothesis import settings

from sw_console.cli import GC_THRESHOLDS
from sw_console.table.table import Table
from tests.declared_events import entry_faults

FUZZ = os.environ.get("FUZZ")
"""A word that gives every property test other seeds, and leaves the rest out. The same word repeats a run."""

settings.register_profile(
    "seeded", derandomize=not FUZZ, deadline=None, max_examples=200 if FUZZ else 40, database=None
)
settings.load_profile("seeded")
gc.set_threshold(*GC_THRESHOLDS)  # as the program does; with Python's own, collections take a sixth of the time


class Salted(random.Random):
    def __init__(self, seed=None):
        super().__init__(f"{FUZZ} {seed}")


def pytest_collection_modifyitems(items):
    def is_random(item):
        source = inspect.getsource(item.function)
        return "seed" in item.fixturenames or any(word in source for word in ("Random(", "@given", "monkey("))

    if FUZZ:
        random.Random = Salted
        items[:] = filter(is_random, items)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def own_surroundings(tmp_path, monkeypatch):
    """No test reads the user's saves, language or colour settings."""
    monkeypatch.setenv("SW_CONSOLE_SAVES", str(tmp_path / "saves"))
    for kind in ("DATA", "CONFIG", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind.lower()))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)
    with tempfile.TemporaryDirectory(prefix="sw", dir="/tmp") as sockets:  # a socket's path must be short
        monkeypatch.setenv("SW_CONSOLE_SOCKETS", sockets)
        yield


@pytest.fixture(autouse=True)
def only_declared_events(monkeypatch):
    """Fail a test in which a Table records an event or a question whose type or keys are not declared."""
    faults, append = set(), Table._append

    def checked_append(table, entry, campaign):
        faults.update(entry_faults(entry, campaign))
        return append(table, entry, campaign)

    monkeypatch.setattr(Table, "_append", checked_append)
    yield
    assert not faults, "declare these in a file of event_keys/"
