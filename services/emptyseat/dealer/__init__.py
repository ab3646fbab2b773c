"""The dealer: owns seeds and shuffles, behind gRPC. It never sees a move."""
