"""The galaxy between scenes: the calendar, journeys, ports, yards, trade, debts and ledgers."""
