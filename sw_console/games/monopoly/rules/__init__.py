"""The rules. They read the box for every number, and make no text but refusals."""
