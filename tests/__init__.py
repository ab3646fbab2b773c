import os

# Tests start processes while gRPC runs in theirs. Every fork goes straight to an exec.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
# Without cached bytecode, each of those processes takes twice the CPU to start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
