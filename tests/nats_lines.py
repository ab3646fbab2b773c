"""The lines of nats-server that the tests run on.

As a program, it prints the path of the line that is named, or else makes sure that any is there.
"""

import sys

from emptyseat.errors import BadInput, Unavailable, unknown
from emptyseat.tools.stack.nats_binary import (
    OLDEST,
    Build,
    cache_folder,
    fetch_build,
    nats_server,
    version_of,
)

NEWEST = Build("2.15.1", "forky")
"""The version of the images in deploy/."""
TESTED = {"2.10": OLDEST, "2.15": NEWEST}


def nats_server_of(line):
    """Finds or fetches a server of one of the TESTED lines, whatever is installed."""
    if line not in TESTED:
        raise unknown("line of NATS", line, TESTED)
    wanted, cached = tuple(map(int, line.split("."))), cache_folder() / f"nats-server-{line}"
    if version_of(cached)[:2] == wanted:
        return cached
    print(f"Fetching {cached}", file=sys.stderr)
    return fetch_build(TESTED[line], cached, lambda version: version[:2] == wanted)


if __name__ == "__main__":
    try:
        if sys.argv[1:]:
            print(nats_server_of(sys.argv[1]))
        else:
            nats_server()
    except (BadInput, Unavailable) as error:
        sys.exit(str(error))
