"""The log's phrase for each type of event, by subject."""
