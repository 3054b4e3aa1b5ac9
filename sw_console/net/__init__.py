"""Seats in other processes: the Unix socket's two ends, SSH and tmux."""
