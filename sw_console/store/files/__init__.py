"""Reading and writing text and TOML files."""
