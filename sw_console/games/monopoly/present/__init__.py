"""What a seat sees of a match, as models. It shows what the rules work out, and builds commands."""
