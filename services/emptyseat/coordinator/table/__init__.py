"""One table's logic, as a machine with no I/O, clock or randomness of its own.

Start at `machine.py`. The coordinator's actor, offline practice and the tests all drive it.
"""
