"""The editor of scenarios and maps."""
