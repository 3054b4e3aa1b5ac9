"""The second step: lines become fields, each a label with all that follows it."""
