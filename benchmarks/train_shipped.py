"""Trains the weights that are shipped again: all of them, or those of the games named."""

import argparse
import inspect
import os
from pathlib import Path

from benchmarks.examples import EXAMPLES
from emptyseat.games import find_game
from emptyseat.training.run import Course, Progress, train

ROUNDS = {
    "hearts": 500_000,
    "spades": 200_000,
    "gin-rummy": 30_000,
    "ludo": 14_000,
    "thulla": 300_000,
    "euchre": 1_300_000,
}
"""None may take more than ten minutes on two cores. docs/training.md has each one's time."""


def tell(progress: Progress) -> None:
    if progress.news:
        print(progress.news, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=ROUNDS)
    for name in parser.parse_args().game or ROUNDS:
        game = EXAMPLES.get(name) or find_game(name)
        package = Path(inspect.getfile(type(game))).parent
        folder = package if name in EXAMPLES else package / "bots"
        report = train(Course(game, folder, rounds=ROUNDS[name], jobs=os.cpu_count() or 1), tell)
        print(f"{report.file}: {report.cpu_seconds:,.0f} CPU seconds")


if __name__ == "__main__":
    main()
