"""Entries of the compendium, written back as the data of a user's own file."""

from sw_console.engine.patch import plain


def as_tables(entries):
    """Return entries as the plain data of one file, which `with_own_entries` reads."""
    tables = {}
    for entry in entries:
        tables.setdefault(entry.kind, {})[entry.key] = {k: v for k, v in plain(entry).items() if k != "key"}
    return tables
