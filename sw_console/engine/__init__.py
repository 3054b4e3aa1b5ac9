"""What every game is built from: state, commands, events, roles, dice and the plugin protocol."""
