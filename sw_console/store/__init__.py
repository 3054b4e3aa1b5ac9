"""Everything that touches the disk or cattrs: scenarios, the journal, the snapshot and migrations."""
