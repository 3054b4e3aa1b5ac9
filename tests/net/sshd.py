"""A real sshd on loopback, with its own keys and configuration, for the user who runs the tests."""

import contextlib
import grp
import os
import pwd
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from tests.net.hosting import until

SSHD = shutil.which("sshd", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"]))
needs_tmux = pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
needs_sshd = pytest.mark.skipif(
    not (SSHD and shutil.which("ssh") and shutil.which("ssh-keygen")),
    reason="openssh-server or openssh-client is not installed",
)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _can_give_a_terminal():
    """sshd gives up unless a new terminal is in the group `tty`, or it can put it there."""
    ends = os.openpty()
    try:
        return os.geteuid() == 0 or grp.getgrnam("tty").gr_gid in (os.fstat(ends[1]).st_gid, *os.getgroups())
    except KeyError:
        return True
    finally:
        for end in ends:
            os.close(end)


class Sshd:
    def __init__(self, folder):
        self.folder, self.port = folder, _free_port()
        self.authorized_keys = folder / "authorized_keys"

    def key(self, name):
        """The public half's file."""
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", name, "-f", self.folder / name], check=True
        )
        return self.folder / f"{name}.pub"

    def client(self, name, *flags, program="ssh"):
        options = {
            "User": pwd.getpwuid(os.getuid()).pw_name,
            "Port": self.port,
            "IdentityFile": self.folder / name,
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": os.devnull,
            "StrictHostKeyChecking": "accept-new",
            "BatchMode": "yes",
            "LogLevel": "INFO",
            "SendEnv": "LANG",
        }
        return [program, "-F", os.devnull, *(f"-o{key}={value}" for key, value in options.items()), *flags, "127.0.0.1"]


@contextlib.contextmanager
def sshd(folder):
    if Path(pwd.getpwuid(os.getuid()).pw_shell).name in ("nologin", "false"):
        pytest.skip("this user has no login shell, so sshd can run nothing for them")
    if not _can_give_a_terminal():
        pytest.skip("an ordinary user's sshd cannot give a terminal here: /dev/pts is mounted without gid=tty")
    folder.mkdir()
    server = Sshd(folder)
    server.key("host")
    own = " ".join(f"{name}={os.environ[name]}" for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"))
    (folder / "config").write_text(
        f"ListenAddress 127.0.0.1:{server.port}\nHostKey {folder / 'host'}\nPidFile none\nUsePAM no\nStrictModes no\n"
        f"AuthorizedKeysFile {server.authorized_keys}\nAuthenticationMethods publickey\nPermitUserRC no\n"
        f"PrintMotd no\nPrintLastLog no\nAcceptEnv LANG\nSetEnv {own}\nSubsystem sftp internal-sftp\n"
    )
    if os.geteuid() == 0:  # as root it needs this empty folder, which only the system's own service would make
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
    log = folder / "log"
    log.touch()
    with subprocess.Popen([SSHD, "-D", "-f", folder / "config", "-E", log]) as process:
        try:
            until(lambda: "listening" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            yield server
        finally:
            process.terminate()
