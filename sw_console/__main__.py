import sys

from sw_console.cli import console_script

sys.exit(console_script())
