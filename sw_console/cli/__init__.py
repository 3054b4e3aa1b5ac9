"""The program. Each subcommand has a module, which is imported only when it runs."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from sw_console.cli.flags import editing, records, sharing
from sw_console.cli.flags import importing as import_flags
from sw_console.cli.usage import translate_argparse
from sw_console.engine.errors import LoadError
from sw_console.engine.user_settings import Active
from sw_console.i18n.language import LANGUAGES
from sw_console.i18n.text import clean
from sw_console.i18n.translate import _
from sw_console.store.settings import use_settings

CANNOT_START = 2
GC_THRESHOLDS = 250_000, 10, 10
"""Start-up and playouts make many objects but hardly any cycles, so most collections would find nothing."""


def _seed(text: str) -> int:
    try:
        if abs(seed := int(text)) < 2**63:
            return seed
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(_("a seed is a whole number of up to 18 digits"))


def _option(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(_("write an option as KEY=VALUE"))
    return key, value


def _level(text: str) -> tuple[str, str]:
    side, equals, level = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(_("write a level as SIDE=easy, SIDE=normal or SIDE=hard"))
    return side, level


def _language_parser(summary: str = "") -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sw-console", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES, help=summary or _("the language (default: the locale's)"))
    return parser


def _own_language(arguments: Sequence[str]) -> str | None:
    """Return the language that the flags choose for this program. After `invite`, --lang is the guest's instead."""
    chosen, others = _language_parser().parse_known_args(arguments)
    if others[:1] == ["invite"] and not {"--list", "--revoke", "--help", "-h"} & set(others):
        chosen, _others = _language_parser().parse_known_args(arguments[: arguments.index("invite")])
    language: str | None = chosen.lang
    return language


def _parser() -> argparse.ArgumentParser:
    language = _language_parser()
    parser = argparse.ArgumentParser(
        prog="sw-console",
        description=_("A terminal console for tabletop campaigns. With no subcommand, it opens the launcher."),
        parents=[language],
    )
    parser.add_argument("--version", action="store_true", help=_("print the version"))
    choices = parser.add_subparsers(dest="module", metavar="SUBCOMMAND")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        parent = language
        if name == "invite":
            parent = _language_parser(_("the guest's language; for your own, put --lang before invite"))
        return choices.add_parser(name, help=summary, description=summary, parents=[parent])

    play = add("play", _("open the console on a scenario or a campaign; it always saves"))
    run = add("run", _("take commands from standard input, with no screen"))
    show = add("show", _("print a campaign's position"))
    listing = add("list", _("list the scenarios, campaigns, games and templates"))
    check = add("check", _("report every fault in scenarios or files of templates"))
    simulate = add("simulate", _("have bots play a scenario, or a campaign's present position, many times"))
    for each in (play, run, simulate):
        each.add_argument("source", metavar="SCENARIO|CAMPAIGN", help=_("a name, a TOML file or a campaign's folder"))
        each.add_argument("--seed", metavar="N", type=_seed, help=_("the same seed gives the same dice"))
        each.add_argument(
            "--option", metavar="K=V", type=_option, action="append", default=[], help=_("set a game's option")
        )
        each.add_argument(
            "--level",
            metavar="SIDE=LEVEL",
            type=_level,
            action="append",
            default=[],
            help=_("how well the bot plays a side: easy, normal (default) or hard"),
        )
    for each in (play, run):
        each.add_argument("--save", metavar="DIR", help=_("the folder to keep the campaign in"))
        each.add_argument("--bots", metavar="SIDES|none", help=_("the sides that the bot plays, with commas"))
    sharing.add_web_flags(play)
    simulate.add_argument("--games", metavar="N", type=int, help=_("how many to play (default: 200)"))
    simulate.add_argument("--jobs", metavar="N", type=int, help=_("how many processes (default: one for each core)"))
    simulate.add_argument("--rounds", metavar="N", type=int, help=_("stop a game after this many (default: 200)"))
    simulate.add_argument("--progress", action="store_true", help=_("print the totals so far, as lines of JSON"))
    show.add_argument("source", metavar="CAMPAIGN", help=_("a folder, or a name in the saves folder"))
    show.add_argument("--at", metavar="N", type=int, help=_("the position after journal entry N"))
    show.add_argument("--map", action="store_true", help=_("draw the map or the board too, as text"))
    for each in (run, show):
        each.add_argument("--seat", metavar="S", default="gm", help=_("gm (default), table, a side or a figure"))
    for each in (run, show, listing, simulate):
        each.add_argument("--json", action="store_true", help=_("print JSON"))
    check.add_argument("files", metavar="FILE", nargs="+", help=_("a TOML file, or a shipped scenario's name"))
    for group in (sharing, records, import_flags, editing):
        group.add_to(add)
    return parser


def complain(message: object) -> None:
    """Print a message on standard error, cleaned of control characters."""
    print(clean(str(message), lines=True), file=sys.stderr)


def _run(options: argparse.Namespace) -> int:
    module = {None: "launcher", "list": "listing", "import": "importing"}.get(options.module, options.module)
    sys.setswitchinterval(0.0005)  # or each key waits for the Table's thread, 5 ms at a time, while that writes
    was_on_screen = Active.on_screen
    Active.on_screen = module in ("host", "share") or (module == "run" and not (options.json or options.save))
    try:
        status: int = importlib.import_module(f"sw_console.cli.subcommands.{module}").main(options)
    finally:
        Active.on_screen = was_on_screen
    return status


def run_subcommand(arguments: Sequence[str]) -> int:
    """Run a subcommand for the launcher, and return its exit status. Raises LoadError."""
    return _run(_parser().parse_args(arguments))


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the program on these arguments, or else the process's own, and return the exit status."""
    translate_argparse()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    arguments = sys.argv[1:] if arguments is None else arguments
    warning = use_settings(_own_language(arguments))
    if warning and "--guest" not in arguments:  # the file is the GM's, not a guest's
        complain(warning)
    options = _parser().parse_args(arguments)
    if options.version:
        from importlib.metadata import version

        print(f"sw-console {version('sw-console')}")
        return 0
    try:
        status = _run(options)
        sys.stdout.flush()
    except LoadError as error:
        complain(error)
        return CANNOT_START
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return 141
    except OSError as error:
        complain(": ".join(filter(None, (str(error.filename or ""), f"{_(error.strerror or str(error))}."))))
        return CANNOT_START
    except Exception as error:
        from sw_console.store.crash_report import report_crash

        complain(report_crash(error))
        return CANNOT_START
    return status


def console_script() -> int:
    """Run `main` in a process that is the program's own, with the garbage collector tuned for it."""
    gc.set_threshold(*GC_THRESHOLDS)
    try:
        return main()
    finally:
        gc.freeze()  # or Python looks through every object again as it exits
