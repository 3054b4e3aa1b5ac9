"""Finding, loading and rewriting scenario files."""
