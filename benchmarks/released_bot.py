"""A level of a release as an opponent, in a process of its own.

That process runs this file with the release's package, so it imports only public names.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from emptyseat.bots import Ask, Bot, Decision, bots_of
from emptyseat.games import View, find_game


@contextmanager
def released(python: Path, game: str, level: str) -> Iterator[Bot]:
    """The bot answers one request at a time, so its arena must have one job."""
    command = [python, "-I", __file__, game, level]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def choose(view: View, ask: Ask) -> Decision:
            process.stdin.write(b"%d %d %s\n" % (ask.entropy, ask.turn, msgspec.json.encode(view)))
            process.stdin.flush()
            return Decision(process.stdout.readline().decode().strip(), "released")

        yield Bot(game, f"the released {level}", choose)


def _answer(name: str, level: str) -> None:
    game, bot = find_game(name), bots_of(name)[level]
    for line in sys.stdin.buffer:
        entropy, turn, view = line.split(maxsplit=2)
        ask = Ask(entropy=int(entropy), turn=int(turn))
        print(bot.choose(game.read_view(view), ask).move, flush=True)


if __name__ == "__main__":
    _answer(*sys.argv[1:])
