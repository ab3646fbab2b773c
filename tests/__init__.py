import os

# Tests start processes while gRPC runs in theirs. Every fork goes straight to an exec.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
