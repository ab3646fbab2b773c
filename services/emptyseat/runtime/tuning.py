"""Settings of the whole process, for one that holds thousands of tables or connections."""

import gc
import resource
from contextlib import suppress

# The default of 700 has the collector walk thousands of live tables many times a second.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


def tune_process() -> None:
    """Spaces out garbage collections, and lifts the limit on open files."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
