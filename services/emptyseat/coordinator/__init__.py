"""The coordinator: referees tables, and keeps their seats and clocks.

`table`, `lobby`, `actions` and `roster` are the logic, with no I/O and the time passed in.
`runner` drives one table, `desk` routes requests to tables, and `shards` decides which
tables are ours.
"""
