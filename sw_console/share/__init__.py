"""The remote table: the socket, tmux and SSH."""
