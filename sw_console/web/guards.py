"""The checks that aiohttp leaves to its user: a request's Host and Origin, and the headers that confine the page."""

import ipaddress
import socket
from urllib.parse import urlsplit

SECURITY_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Server": "sw-console",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
}


def is_own_host(header: str, listening_on: str, tunnel: str) -> bool:
    """Return whether a Host header names this server. Another site's name that was pointed here does not."""
    try:
        name = urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return False
    machine = socket.gethostname().lower()
    if name in ("localhost", listening_on, machine, f"{machine}.local", urlsplit(tunnel).hostname):
        return True
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def is_own_origin(origin: str | None, host: str, tunnel: str) -> bool:
    """Return whether a WebSocket is opened by this server's own page. Only a program that is no browser gives none."""
    return origin is None or origin.lower() in (f"http://{host.lower()}", tunnel or None)
