"""The commands of a fight: rounds, moves, attacks, tactics and craft."""
