"""The campaign's notebook: pages of Markdown, and the steps, tables and links that are read from them."""
