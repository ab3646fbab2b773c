"""How services talk over NATS: the connection, subjects, messages and buckets."""
