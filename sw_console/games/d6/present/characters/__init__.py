"""The builder, advancement, the sheet and the inventory."""
