"""What a seat hears, and what it may do only with consent."""
