"""`invite`: reading keys as people send them, and keeping the rest of `authorized_keys` as it was."""

import base64
import contextvars
import random
import shlex
import stat

import pytest

from sw_console.cli import main
from sw_console.net import public_keys, ssh
from sw_console.net.public_keys import require_usable


def blob(number=1):
    return base64.b64encode(b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + bytes([number]) * 32).decode()


def public_key(number=1, comment="ana@laptop"):
    return f"ssh-ed25519 {blob(number)} {comment}\n"


@pytest.fixture
def invite(tmp_path, capsys, monkeypatch):
    from sw_console.cli.open_campaign import open_campaign
    from sw_console.tui.launcher.choices import Start
    from tests.support import shipped

    folder = tmp_path / 'Bob\'s "big" $(night); 100%'
    open_campaign(Start(shipped("dogfight"), folder), always_save=True).dispatcher.table.journal.close()

    def run(*flags, key=None):
        if key is not None:
            (tmp_path / "key.pub").write_bytes(key if isinstance(key, bytes) else key.encode())
        status = main(
            ["invite", str(folder), *flags, *(["--key", str(tmp_path / "key.pub")] if key is not None else ())]
        )
        return status, *capsys.readouterr()

    run.folder, run.file = folder, tmp_path / "home" / ".ssh" / "authorized_keys"
    return run


def test_it_prints_one_line_and_writes_nothing(invite):
    status, out, advice = invite("--seat", "RED1", "--lang", "es", key=public_key())
    assert (status, out.count("\n"), invite.file.exists()) == (0, 1, False)
    assert out.startswith('restrict,pty,command="/')
    assert out.endswith(f'" {public_key()}')
    words = shlex.split(out[out.index('"') + 1 : out.rindex('"')].replace('\\"', '"'))
    assert words[words.index("join") :] == ["join", f"{invite.folder}/", "--seat", "red1", "--guest", "--lang", "es"]
    assert "--install" in advice


def test_install_list_and_revoke_leave_every_other_line_alone(invite):
    others = b"# mine \xff\r\n" + public_key(9).rstrip().encode()
    invite.file.parent.mkdir()
    invite.file.write_bytes(others)
    for seat, number in (("red1", 1), ("red1", 1), ("red2", 2), ("table", 3), ("rebels", 1)):
        assert invite("--seat", seat, "--install", key=public_key(number))[0] == 0
    assert [line.split()[0] for line in invite("--list")[1].splitlines()] == ["red2", "table", "rebels"]
    assert stat.S_IMODE(invite.file.stat().st_mode) == 0o600
    assert invite("--revoke")[0] == 2
    assert invite("--revoke", "--seat", "red1")[0] == 1
    assert invite("--revoke", key=public_key(3))[1].startswith("table  SHA256:")
    assert [invite("--revoke", "--seat", seat)[0] for seat in ("red2", "rebels")] == [0, 0]
    assert invite.file.read_bytes() == others + b"\n"


def test_a_key_that_has_a_shell_already_is_refused(invite):
    invite.file.parent.mkdir()
    invite.file.write_text(f"\nno-pty {public_key()}")
    status, _out, error = invite("--seat", "red1", "--install", key=public_key())
    assert (status, "by line 2" in error, invite.file.read_text()) == (2, True, f"\nno-pty {public_key()}")


def test_it_warns_of_a_seat_that_is_not_a_players(invite):
    assert "sees their secrets" in invite("--seat", "tie1", key=public_key())[2]
    assert "sees their secrets" not in invite("--seat", "red1", key=public_key())[2]
    assert 'Did you mean "red1"' in invite("--seat", "red", key=public_key())[2]


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + public_key().encode(),
        public_key().replace("\n", "\r\n").encode("utf-16"),
        f"\n  ssh-ed25519\t{blob()}  \n\n".encode(),
        public_key(comment="Iñigo \x1b[2J").encode("cp1252"),
        f'---- BEGIN SSH2 PUBLIC KEY ----\r\nComment: "a \\\r\nb"\r\n{blob()[:64]}\r\n{blob()[64:]}\r\n---- END SSH2 PUBLIC KEY ----\r\n'.encode(),  # noqa: E501
    ],
)
def test_a_key_is_read_however_it_was_saved(invite, saved):
    status, out, _advice = invite("--seat", "red1", key=saved)
    assert (status, f'" ssh-ed25519 {blob()}' in out, "\x1b" in out) == (0, True, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-----BEGIN OPENSSH PRIVATE KEY-----\nabc\n-----END OPENSSH PRIVATE KEY-----", "private key"),
        (public_key(1) + public_key(2), "not one public key"),
        (f'command="sh" {public_key()}', "not one public key"),
        ("", "not one public key"),
        (public_key(comment="x" * public_keys.LONGEST_KEY), "not one public key"),
        (f"ssh-ed25519 {blob()[:-8]}", "cut short"),
        (f"ssh-rsa {blob()}", "damaged"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_not_one_public_key_is_refused_with_the_cause(invite, text, cause):
    status, out, error = invite("--seat", "red1", "--install", key=text)
    assert (status, out, cause in error, invite.file.exists()) == (2, "", True, False)


def test_fuzzed_keys_give_one_clean_line_or_a_refusal(tmp_path):
    rng, read = random.Random(1), 0
    for _round in range(2000):
        text = list(public_key())
        for _change in range(rng.randint(1, 3)):
            text.insert(rng.randrange(len(text)), rng.choice(["\n", "\r", "\0", '"', " ", "=", "é", "\x85", "AAAA"]))
        try:
            key = public_keys.read_key("".join(text))
        except ValueError:
            continue
        read += 1
        assert ssh.line_for(ssh.Invitation(tmp_path, "han", key)).isprintable()
        assert key.fingerprint
    assert read


def key_of(kind, *fields):
    data = b"".join(len(each).to_bytes(4) + each for each in (kind.encode(), *fields))
    return f"{kind} {base64.b64encode(data).decode()}"


def rsa_key(bits, exponent=b"\x01\x00\x01"):
    return key_of("ssh-rsa", exponent, (2 ** (bits - 1) + 1).to_bytes(bits // 8 + 1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rsa_key(768), "it has 768 bits, and needs at least 2048"),
        (rsa_key(2047), "it has 2047 bits"),
        (rsa_key(16385), "sshd takes at most 16384"),
        (rsa_key(2048, exponent=b"\x01"), "damaged"),
        (key_of("ssh-dss", b"p", b"q", b"g", b"y"), "DSA key"),
        (
            f"---- BEGIN SSH2 PUBLIC KEY ----\n{key_of('ssh-dss', b'p').split()[1]}\n---- END SSH2 PUBLIC KEY ----",
            "DSA",
        ),
        (key_of("ssh-ed25519-cert-v01@openssh.com", b"x"), "certificate"),
        (key_of("ssh-ed25519", b"x" * 31), "damaged"),
        (key_of("ecdsa-sha2-nistp256", b"nistp384", b"\x04" * 97), "damaged"),
    ],
    ids=lambda value: value[:12],
)
def test_a_weak_key_or_one_that_sshd_would_refuse_is_refused_with_the_reason(invite, text, cause):
    status, out, error = invite("--seat", "red1", "--install", key=text)
    assert (status, out, cause in error, invite.file.exists()) == (2, "", True, False)


@pytest.mark.parametrize(
    "text",
    [
        rsa_key(2048),
        key_of("ecdsa-sha2-nistp521", b"nistp521", b"\x04" * 133),
        key_of("sk-ssh-ed25519@openssh.com", b"x" * 32, b"ssh:"),
        key_of("sk-ecdsa-sha2-nistp256@openssh.com", b"nistp256", b"\x04" * 65, b"ssh:"),
    ],
    ids=lambda value: value[:12],
)
def test_every_sound_type_of_key_is_accepted(text):
    assert " ".join(require_usable(public_keys.read_key(text))).strip() == text


def test_an_invitation_with_a_weak_key_can_still_be_listed_and_revoked(invite):
    ssh.KeysFile(invite.file).install(ssh.Invitation(invite.folder, "red1", public_keys.read_key(rsa_key(1024))))
    assert invite("--list")[1].startswith("red1")
    assert (invite("--revoke", key=rsa_key(1024))[0], invite.file.read_text()) == (0, "")


def test_it_says_to_turn_passwords_off_before_forwarding_a_port(invite):
    assert "PasswordAuthentication no" in invite("--seat", "red1", key=public_key())[2]


def test_lang_after_invite_is_the_guests_and_before_it_the_hosts(invite, tmp_path, capsys):
    _status, line, advice = invite("--seat", "red1", "--lang=es", key=public_key())
    assert "--lang es" in line and "The player types" in advice
    flags = [str(invite.folder), "--seat", "red1", "--key", str(tmp_path / "key.pub"), "--lang", "en"]
    assert contextvars.copy_context().run(main, ["--lang", "es", "invite", *flags]) == 0
    line, advice = capsys.readouterr()
    assert "--lang en" in line and "contraseña" in advice
    assert "Nobody" not in contextvars.copy_context().run(invite, "--list", "--lang", "es")[2]
