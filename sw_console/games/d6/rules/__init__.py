"""The rules, as functions on plain values. D1-D28 and § name the rules of the manual."""
