"""The built-in games. Each is found by entry point, like anyone else's."""
