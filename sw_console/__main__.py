import sys

from sw_console.cli import main

sys.exit(main())
