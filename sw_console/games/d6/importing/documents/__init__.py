"""Files that hold statistics as data: Foundry's documents, spreadsheets, YAML and JSON."""
