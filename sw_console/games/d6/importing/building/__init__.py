"""The last step: what a block states becomes a template, or an entry of the compendium."""
