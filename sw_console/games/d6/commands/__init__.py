"""The commands. Each reads its arguments, asks the rules for a plan, and has the rules carry it out.

A module lists its own in `COMMANDS`, and `game.all_commands` gathers them.
"""
