"""The frozen state of a battle, and the values that it is made of."""
