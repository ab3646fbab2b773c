"""The coordinator: referees tables, and keeps their seats and clocks.

`table` is the logic, `hosting` its I/O, `cluster` decides which tables are ours, and `players`
finds people a table. `service.py` puts them together, and `router.py` takes the requests.
"""
