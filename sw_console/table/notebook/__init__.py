"""The commands of the notebook, which every game has: pages, tables, saved rolls, steps and adventures."""
