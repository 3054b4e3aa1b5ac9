"""The commands between scenes: the calendar, journeys, ports, cargo and the ledger."""
