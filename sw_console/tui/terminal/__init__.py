"""The link to a real terminal: keys, pastes, colours and signals."""
