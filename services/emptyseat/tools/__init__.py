"""Tools for people: `play` in a terminal, the load generator, and the local stack."""
