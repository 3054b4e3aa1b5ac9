import tempfile

import pytest


@pytest.fixture(autouse=True)
def own_sockets(tmp_path, monkeypatch):
    """No test reaches the user's own sockets, tmux or keys. pytest's own folders are too long for a socket."""
    with tempfile.TemporaryDirectory(prefix="sw", dir="/tmp") as folder:
        monkeypatch.setenv("SW_CONSOLE_SOCKETS", folder)
        monkeypatch.setenv("TMUX_TMPDIR", folder)
        (tmp_path / "home").mkdir()
        monkeypatch.setenv("HOME", str(tmp_path / "home"))
        for name in ("TMUX", "SSH_CONNECTION", "SSH_AUTH_SOCK"):
            monkeypatch.delenv(name, raising=False)
        yield
