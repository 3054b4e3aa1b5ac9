"""Making scenarios in the editor."""
