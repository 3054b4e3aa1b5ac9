"""Public keys: reading them as people send them, and refusing those that are unsafe or that sshd would not take."""

import base64
import binascii
import hashlib
import re
from typing import NamedTuple

from sw_console.i18n.text import clean
from sw_console.i18n.translate import _

LONGEST_KEY = 1 << 16
FEWEST_RSA_BITS, MOST_RSA_BITS = 2048, 16384
_POINT_BYTES = {b"nistp256": 65, b"nistp384": 97, b"nistp521": 133}
_ED25519_BYTES = 32
_TYPE = r"(?:ssh-(?:ed25519|rsa)|ecdsa-sha2-nistp(?:256|384|521)|sk-(?:ssh-ed25519|ecdsa-sha2-nistp256)@openssh\.com)"
_KEY = re.compile(rf"({_TYPE})\s+([A-Za-z0-9+/]+=*)(?:[ \t]+([^\n]*))?")
_RFC_4716 = re.compile(r"-+ BEGIN SSH2 PUBLIC KEY -+\n(.*)\n-+ END SSH2 PUBLIC KEY -+", re.DOTALL)


class PublicKey(NamedTuple):
    type: str
    blob: str
    comment: str = ""

    @property
    def fingerprint(self) -> str:
        """Return the fingerprint as `ssh-keygen -l` prints it."""
        digest = hashlib.sha256(base64.b64decode(self.blob)).digest()
        return "SHA256:" + base64.b64encode(digest).decode().rstrip("=")


def _fields(blob: str) -> list[bytes]:
    """Return a key's fields, of which the first is its type. The list is empty if the key is cut short."""
    try:
        data = base64.b64decode(blob, validate=True)
    except (binascii.Error, ValueError):
        return []
    fields, end = [], 0
    while end < len(data):
        start = end + 4
        end = start + int.from_bytes(data[end:start])
        fields.append(data[start:end])
    return fields if len(fields) > 1 and end == len(data) else []


def _type_within(blob: str) -> str:
    return b"".join(_fields(blob)[:1]).decode("latin-1")


def _with_advice(reason: str) -> ValueError:
    advice = _("Ask for a new key, made with: {command}").format(command="ssh-keygen -t ed25519")
    return ValueError(f"{reason} {advice}")


def _damaged() -> ValueError:
    return ValueError(_("This key is damaged or cut short. Ask for it again."))


def read_key(text: str) -> PublicKey:
    """Read one key, in OpenSSH's form or the one that PuTTY saves, and nothing else. Raises ValueError."""
    text = "\n".join(line.strip() for line in text.splitlines() if line.strip() and not line.startswith("#"))
    if "PRIVATE KEY" in text or text.startswith("PuTTY-User-Key-File"):
        raise ValueError(_("This is a private key, which its owner must keep. Ask for the one that ends in .pub."))
    if len(text) <= LONGEST_KEY and (saved := _RFC_4716.fullmatch(text)):
        blob = "".join(line for line in saved[1].replace("\\\n", "").split("\n") if ":" not in line)
        text = f"{_type_within(blob)} {blob}"
    if text.startswith("ssh-dss"):
        raise _with_advice(_("This is a DSA key, which is unsafe and which sshd refuses."))
    if re.match(r"\S+-cert-v01@openssh\.com\s", text):
        raise ValueError(_("This is a certificate. Ask for the key itself, whose name ends in .pub without -cert."))
    if len(text) > LONGEST_KEY or not (found := _KEY.fullmatch(text)):
        raise ValueError(_('This is not one public key. One is a single line, which starts like "ssh-ed25519 AAAA".'))
    if _type_within(found[2]) != found[1]:
        raise _damaged()
    return PublicKey(found[1], found[2], clean(found[3] or "")[:100].strip())


def _is_well_formed(key: PublicKey) -> bool:
    """Return whether the key has the fields of its type (RFC 4253, 5656 and 8709), at their sizes."""
    _type, *fields = _fields(key.blob)
    if key.type.startswith("sk-"):
        fields.pop()  # a security key ends with the name of its application
    if "ed25519" in key.type:
        return [len(each) for each in fields] == [_ED25519_BYTES]
    if len(fields) != 2:
        return False
    if key.type == "ssh-rsa":
        numbers = [int.from_bytes(each, signed=True) for each in fields]
        return all(each > 1 and each % 2 for each in numbers)
    curve, point = fields
    return curve in key.type.encode() and len(point) == _POINT_BYTES.get(curve) and point.startswith(b"\x04")


def require_usable(key: PublicKey) -> PublicKey:
    """Return the key if it is fit for a new invitation. Raises ValueError with the reason if it is not."""
    if not _is_well_formed(key):
        raise _damaged()
    if key.type == "ssh-rsa":
        bits = int.from_bytes(_fields(key.blob)[-1]).bit_length()
        if bits < FEWEST_RSA_BITS:
            reason = _("This RSA key is too weak: it has {bits} bits, and needs at least {fewest}.")
            raise _with_advice(reason.format(bits=bits, fewest=FEWEST_RSA_BITS))
        if bits > MOST_RSA_BITS:
            reason = _("This RSA key has {bits} bits, and sshd takes at most {most}.")
            raise _with_advice(reason.format(bits=bits, most=MOST_RSA_BITS))
    return key
