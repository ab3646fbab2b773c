"""What a served move with a roll of the dice costs, against a move with a card: about 2 minutes.

Both are plug-ins whose matches run to hundreds of moves, played flat out by four people a table.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.figures import at_most, judged, show

EXAMPLES = Path(__file__).parent.parent / "examples"
ROUNDS, SECONDS, TABLES = 3, 15, 30


def microseconds_a_move(game: str, env: dict[str, str]) -> float:
    load = f"load --game {game} --people 4 --tables {TABLES} --seconds {SECONDS} --pace-ms 0 --json"
    output = subprocess.check_output([sys.executable, "-m", "emptyseat", *load.split()], env=env)
    return 1e6 / json.loads(output)["moves_per_cpu_second"]


def main() -> None:
    sys.path += map(str, EXAMPLES.iterdir())  # The next import needs them.
    from tests.extensions.plug_ins import install

    with TemporaryDirectory() as folder:
        env = os.environ | install(Path(folder))
        rounds = [[microseconds_a_move(g, env) for g in ("ludo", "hearts")] for _ in range(ROUNDS)]
    dice, card = map(fmean, zip(*rounds, strict=True))
    show("a Ludo move, with its roll", dice, "µs")
    show("a Hearts move", card, "µs")
    at_most("Ludo's against Hearts'", dice / card, 1.2, "times")


if __name__ == "__main__":
    with judged():
        main()
