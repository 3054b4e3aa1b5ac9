"""The rules, as functions on plain values. T1-T72 name the rulings of the manual."""
