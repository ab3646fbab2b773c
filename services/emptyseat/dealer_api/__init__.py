"""The dealer's gRPC contract, generated from proto/ by `make proto`, and its client."""

MAX_BATCH = 1000
