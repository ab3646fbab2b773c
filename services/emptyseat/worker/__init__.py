"""The worker: a view comes in and a move goes out. It keeps nothing between requests."""
