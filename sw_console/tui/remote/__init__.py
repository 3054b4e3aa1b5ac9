"""The console's features for seats in other processes."""
