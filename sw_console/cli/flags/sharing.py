"""The flags of the remote table."""

import argparse

from sw_console.cli.flags import Add
from sw_console.i18n.translate import _


def _web_address(text: str) -> object:
    from sw_console.net.web_address import read_address

    try:
        return read_address(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _tunnel(text: str) -> str:
    from sw_console.net.web_address import read_tunnel

    try:
        return read_tunnel(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _add_tunnel(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tunnel", metavar="URL", type=_tunnel, help=_("the address of a tunnel that leads to --web"))


def add_web_flags(parser: argparse.ArgumentParser) -> None:
    summary = _("serve seats to browsers; with no HOST, to this machine only")
    parser.add_argument("--web", metavar="[HOST:]PORT", type=_web_address, help=summary)
    _add_tunnel(parser)


def add_to(add: Add) -> None:
    host = add("host", _("serve a campaign to its seats, with no screen"))
    join = add("join", _("take a seat at a campaign that is being played or hosted"))
    share = add("share", _("keep a campaign's host, the GM's console and the players' screen open in tmux"))
    invite = add("invite", _("give one seat to a link, or to an SSH key"))
    for each in (host, share):
        each.add_argument("source", metavar="CAMPAIGN", help=_("a campaign, or a scenario to begin one from"))
        each.add_argument("--save", metavar="DIR", help=_("the folder to keep the campaign in"))
        each.add_argument("--bots", metavar="SIDES|none", help=_("the sides that the bot plays, with commas"))
        each.set_defaults(seed=None, option=[], level=[])
        add_web_flags(each)
    for each in (join, invite):
        each.add_argument("source", metavar="CAMPAIGN", help=_("a folder, or a name in the saves folder"))

    join.add_argument("--seat", metavar="S", default="table", help=_("gm, table (default), a side or a figure"))
    join.add_argument("--guest", action="store_true", help=_("for somebody who must not reach this machine's files"))
    join.add_argument("--in-tmux", action="store_true", help=argparse.SUPPRESS)

    what = share.add_mutually_exclusive_group(required=True)
    what.add_argument("--tmux", action="store_true", help=_("start them, and print how to attach to each"))
    what.add_argument("--t", dest="tmux", action="store_true", help=argparse.SUPPRESS)  # release 0.1 took it for short
    what.add_argument("--stop", action="store_true", help=_("end them"))
    share.add_argument("--seat", metavar="SIDE", help=_("let the players' screen move this side"))

    invite.add_argument("--seat", metavar="S", help=_("gm, table, a side or a figure"))
    invite.add_argument("--key", metavar="FILE", help=_("the player's public key, or - for standard input"))
    what = invite.add_mutually_exclusive_group()
    what.add_argument("--install", action="store_true", help=_("add the line to authorized_keys"))
    what.add_argument("--link", action="store_true", help=_("print the seat's link; with no seat, the whole table's"))
    what.add_argument("--list", action="store_true", help=_("list this campaign's invitations"))
    what.add_argument("--li", dest="list", action="store_true", help=argparse.SUPPRESS)  # release 0.1 took it for short
    what.add_argument("--revoke", action="store_true", help=_("remove those of the seat or the key"))
    _add_tunnel(invite)
    invite.add_argument("--authorized-keys", metavar="FILE", help=_("in place of ~/.ssh/authorized_keys"))
