"""The subcommands' flags. These modules import nothing heavy, since every start reads them all."""

import argparse
from collections.abc import Callable

Add = Callable[[str, str], argparse.ArgumentParser]
"""Adds a subcommand, given its name and summary. The module `cli.NAME` has its `main(flags) -> int`."""
