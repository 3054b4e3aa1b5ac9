import os

import pytest


@pytest.fixture(autouse=True)
def own_home(own_surroundings, tmp_path, monkeypatch):
    """No test reaches the user's own tmux or keys."""
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TMUX_TMPDIR", os.environ["SW_CONSOLE_SOCKETS"])
    for name in ("TMUX", "SSH_CONNECTION", "SSH_AUTH_SOCK"):
        monkeypatch.delenv(name, raising=False)
