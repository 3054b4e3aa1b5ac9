"""The first step: any kind of text becomes plain lines."""
