"""Commands, events, seats, dice and the Table: everything that needs neither a screen nor a disk."""
