import tempfile

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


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
