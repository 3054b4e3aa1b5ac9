"""The galaxy between scenes, as data and pure rules: systems, routes, new planets, ports, yards, trade and debts."""
