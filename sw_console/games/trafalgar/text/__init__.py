"""Events and ships in words."""
