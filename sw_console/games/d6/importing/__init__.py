"""Reading the stat blocks, lists and maps that a GM already has.

`importer.py` is the way in. A text goes through these steps, which `reading.py` calls in order:

    text
      lines/     Markup, tables and web sheets become plain `Line`s, and a scanner's slips are corrected.
      fields/    Each label is found, and starts a `Field` that runs to the next label.
      blocks/    The fields are split into a `Block` for each character, craft or weapon.
      values/    Each field is read by the type of its value: dice, a length, a list of skills, a weapon.
      building/  The values become a template, or an entry of the compendium. What is missing is filled in.

`documents/` makes blocks of spreadsheets, YAML and Foundry's files, `maps/` reads maps, and `printing.py` goes the
other way. The words of both languages are in `labels.toml` and `vocabulary.toml`, the shapes of codes and numbers are
in `notation.py`, and `matching.py` finds names in the compendium. `values/dispatch.py` says which reader has a label.

Nothing may be misread in silence, and three things see to that:

1. A reader takes what it understands out of a `Phrase`, and `Block.report_rest` keeps or reports whatever it left.
2. A note is made with `Block.keep`, which reports any dice or other value of the game in it.
3. `building/audit.py` then compares the whole block with its template, and catches what a reader let slip.
"""
