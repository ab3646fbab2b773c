"""NATS and every service as local processes, for `up`, `demo`, `load` and the tests."""
