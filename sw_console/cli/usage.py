"""argparse's own help and errors, in the reader's language."""

import argparse

from sw_console.i18n.translate import N_, _, ngettext

PHRASES = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("unrecognized arguments: %s"),
    N_("the following arguments are required: %s"),
    N_("one of the arguments %s is required"),
    N_("not allowed with argument %s"),
    N_("ignored explicit argument %r"),
    N_("expected one argument"),
    N_("expected at most one argument"),
    N_("expected at least one argument"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)
"""For the catalogue: those of argparse's phrases that this program can show."""


def translate_argparse() -> None:
    """Give argparse our `_` and `ngettext`, which it looks up each time that it words something."""
    vars(argparse).update(_=_, ngettext=ngettext)
