"""Where the web server listens, and the addresses that reach it."""

import contextlib
import fcntl
import ipaddress
import re
import socket
import struct
import sys
from typing import NamedTuple
from urllib.parse import urlsplit

from sw_console.i18n.translate import _

THIS_MACHINE, USUAL_PORT = "127.0.0.1", 8642
_LAST_PORT = 65535
_SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "bridge", "tun", "utun", "wg")
"""The beginnings of the names of interfaces that no phone is on."""


class WebAddress(NamedTuple):
    host: str = THIS_MACHINE
    port: int = USUAL_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        """Return what a browser opens. For a server on every interface, that is its address on the home network."""
        host = next(iter(home_addresses()), THIS_MACHINE) if self.host in ("0.0.0.0", "::") else self.host
        return f"http://{self._replace(host=host)}"


def read_address(text: str) -> WebAddress:
    """Read `[HOST:]PORT`. Raises ValueError."""
    found = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]:|([a-z0-9.-]*):)?([0-9]{1,5})", text.strip().lower())
    if found is None or int(found[3]) > _LAST_PORT:
        raise ValueError(_("write PORT or HOST:PORT, such as 8642 or 0.0.0.0:8642"))
    return WebAddress(found[1] or found[2] or THIS_MACHINE, int(found[3]))


def read_tunnel(text: str) -> str:
    """Return a tunnel's address as a browser's origin. A bare name is taken to be HTTPS. Raises ValueError."""
    text = text.strip().lower()
    with contextlib.suppress(ValueError):
        parts = urlsplit(text if "://" in text else f"https://{text}")
        if parts.scheme in ("http", "https") and re.fullmatch(r"[a-z0-9.-]+(:[0-9]{1,5})?", parts.netloc):
            return f"{parts.scheme}://{parts.netloc}"
    raise ValueError(_("write the tunnel's address, such as https://table.example.org"))


def home_addresses() -> list[str]:
    """Return this machine's addresses on private networks. The interfaces are asked, and nothing is sent."""
    found = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for _index, name in socket.if_nameindex():
            with contextlib.suppress(OSError):  # it has no address
                address = ipaddress.ip_address(
                    fcntl.ioctl(probe, _SIOCGIFADDR, struct.pack("32s", name.encode()))[20:24]
                )
                is_local = address.is_loopback or address.is_link_local or name.startswith(_VIRTUAL)
                if address.is_private and not is_local:
                    found.append(str(address))
    return found
