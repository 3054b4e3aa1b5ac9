"""A campaign has one socket and one list of invitations, however its folder is spelled. tmux is found and checked."""

import os
import shlex
from hashlib import blake2b
from pathlib import Path

import pytest

from sw_console.engine.errors import LoadError
from sw_console.i18n.text import folded
from sw_console.net import ssh, tmux
from sw_console.net.public_keys import read_key
from sw_console.net.socket_address import socket_path
from tests.net.test_invite import public_key


@pytest.fixture
def ignoring_case(monkeypatch):
    """Look names up as macOS does, whatever their case and the encoding of their accents."""
    lstat = os.lstat

    def lenient(path, **more):
        path = Path(path)
        names = os.listdir(path.parent)  # noqa: PTH208
        return lstat(path.parent / next((each for each in names if folded(each) == folded(path.name)), path.name))

    monkeypatch.setattr(os, "lstat", lenient)


def test_other_case_and_accents_name_the_same_socket_and_invitations(tmp_path, ignoring_case):
    folder = tmp_path / "Saves" / "Sábado"
    folder.mkdir(parents=True)
    other = tmp_path / "saves" / "sa\u0301bado"
    assert socket_path(other) == socket_path(folder)
    keys = ssh.KeysFile(tmp_path / "keys")
    keys.install(ssh.Invitation(other, "han", read_key(public_key())))
    assert [each.seat for each in keys.revoke(folder, lambda each: True)] == ["han"]
    assert keys.path.read_text() == ""


def test_links_and_relative_paths_name_the_same_socket_and_other_folders_do_not(tmp_path, monkeypatch):
    folder = tmp_path.resolve() / "friday"
    folder.mkdir()
    (tmp_path / "monday").mkdir()
    (tmp_path / "link").symlink_to(folder)
    monkeypatch.chdir(tmp_path)
    assert {socket_path(Path(each)) for each in ("link", "friday/", "monday/../friday")} == {socket_path(folder)}
    assert len({socket_path(Path(each)) for each in ("friday", "monday", "not/made/yet")}) == 3
    assert socket_path(folder).stem == blake2b(bytes(folder), digest_size=8).hexdigest()


def install_tmux(folder, monkeypatch, version):
    program = folder / "my bin" / "tmux"
    program.parent.mkdir()
    program.write_text(f"#!/bin/sh\necho tmux {version}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent))
    return str(program)


@pytest.mark.parametrize("version", ["3.2", "3.3a", "3.10", "next-3.6", "openbsd-7.4", "master"])
def test_the_lines_that_attach_have_the_path_of_tmux(tmp_path, monkeypatch, version):
    program = install_tmux(tmp_path, monkeypatch, version)
    here, afar = tmux.Tmux(tmp_path, tmux.CONSOLE).ways_in()
    assert shlex.split(here)[0] == shlex.split(shlex.split(afar)[-1])[0] == program


@pytest.mark.parametrize("version", ["3.1c", "2.9a", "next-3.1"])
def test_an_old_tmux_is_refused_with_both_versions(tmp_path, monkeypatch, version):
    install_tmux(tmp_path, monkeypatch, version)
    with pytest.raises(LoadError, match=f"This tmux is {version}. Install 3.2 or later"):
        tmux.require_tmux()


def test_a_missing_tmux_is_refused_with_the_version_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LoadError, match=r"not installed\. Install 3\.2 or later"):
        tmux.require_tmux()
