"""A campaign's past as a timeline, and as recaps in Markdown and HTML."""
