"""A module for each subcommand, with a `main` that takes the parsed flags and returns the exit status."""
