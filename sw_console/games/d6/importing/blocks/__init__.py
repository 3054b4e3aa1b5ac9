"""The third step: fields are split into blocks, one for each character, craft or weapon."""
