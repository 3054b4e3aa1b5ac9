"""Items and money: what a figure carries, how it changes hands, and what it does."""
