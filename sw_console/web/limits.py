"""What the web server allows. Past a limit, that one connection is refused. docs/browser.md lists them."""

MOST_PAGES = 64
MOST_PAGES_A_SEAT = 16
MOST_UNGREETED = 64
"""Connections that have yet to give a token. They are counted apart, so they cannot take a player's place."""
GREETING_SECONDS = 10.0
HEARTBEAT_SECONDS = 20.0
LONGEST_MESSAGE = 256 * 1024
"""In bytes. It holds the longest page of the notebook, in any alphabet."""
MESSAGE_BURST, MESSAGE_RATE = 200, 50
"""A page may send this many messages at once, and this many a second from then on."""
REQUEST_BURST, REQUEST_RATE = 3, 0.1
"""The same, for a page's requests for a seat."""
MOST_WAITING = 12
LONGEST_NAME = 32
