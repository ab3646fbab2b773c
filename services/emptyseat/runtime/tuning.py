"""Settings of the whole process, for one that holds thousands of tables or connections."""

import gc
import resource
from contextlib import suppress

# The default of 700 has the collector walk thousands of live tables many times a second.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
# With collections so rare, the default of 10 would keep a closed socket's cycles for hours.
_COLLECTIONS_BETWEEN_DEEPER_ONES = 1
_MOST_OPEN_FILES = 1 << 20


def tune_process() -> None:
    """Spaces out garbage collections, and lifts the limit on open files."""
    space_out_collections()
    _lift_open_files()


def space_out_collections() -> None:
    deeper = _COLLECTIONS_BETWEEN_DEEPER_ONES
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS, deeper, deeper)


def _lift_open_files() -> None:
    """Asks for less until it is granted. A Mac reports no hard limit, yet refuses a high one."""
    current, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    while current != resource.RLIM_INFINITY and wanted > current:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return
        wanted = wanted * 3 // 4
