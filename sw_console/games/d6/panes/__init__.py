"""The screen for a battle. It shows what the rules work out, and builds commands."""
