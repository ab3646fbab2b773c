"""Settings of the whole process, for one that holds thousands of tables or connections."""

import gc
import resource
from contextlib import suppress

# The default of 700 has the collector walk thousands of live tables many times a second.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


def space_out_garbage_collections() -> None:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


def lift_open_file_limit() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
