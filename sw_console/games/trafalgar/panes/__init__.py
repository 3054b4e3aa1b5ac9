"""The screen for a sea battle. It shows what the rules work out, and builds commands."""
