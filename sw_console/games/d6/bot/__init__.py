"""The D6 bots. Each sees only its side's view, keeps no memory, and gives only commands that it has found legal."""
