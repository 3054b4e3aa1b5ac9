"""Reading and checking scenarios and templates."""
