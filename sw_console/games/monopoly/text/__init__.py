"""Events and players in words."""
