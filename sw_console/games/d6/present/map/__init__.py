"""The map as a seat sees it: ground, figures, features, overlays and the readout."""
