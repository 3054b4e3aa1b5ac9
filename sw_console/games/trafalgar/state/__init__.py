"""The frozen state of a sea battle, and the rules' tables."""
