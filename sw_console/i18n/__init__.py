"""Translation by explicit domain, typed keywords in other languages, and cleaning users' text."""
