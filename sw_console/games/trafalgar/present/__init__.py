"""What a seat sees of a sea battle, as models. It shows what the rules work out, and builds commands."""
