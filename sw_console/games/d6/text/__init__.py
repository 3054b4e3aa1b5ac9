"""Events, sums and sheets in words."""
