"""`make fuzz` runs this once a target: harness TARGET FOLDER [libFuzzer's flags]."""

import subprocess
import sys
from collections import Counter
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["emptyseat"], enable_loader_override=False):
    from emptyseat.bots import bots_of
    from tests.fuzz.mutate import Mutator
    from tests.fuzz.seeds import GAMES, SEEDS
    from tests.fuzz.targets import try_on

    for game in GAMES:
        bots_of(game.name)

# A kernel's table has room for six seats.
OUT_OF_RANGE = """
from msgspec.structs import replace
from emptyseat.builtin.thulla.bots.table_kernel import ThullaTable
from emptyseat.games import find_game
view = find_game("thulla").start(6, find_game("thulla").read_options({})).view(0)
ThullaTable(replace(view, counts=(0,) * 7, known=((),) * 7, lacks=("",) * 7, away=(False,) * 7))
"""


def check_that_kernels_trap():
    trial = subprocess.run([sys.executable, "-c", OUT_OF_RANGE], capture_output=True, text=True)
    if not (trial.returncode and "index 6 out of bounds" in trial.stderr):
        sys.exit(f"The kernels have no bounds checks: use `make fuzz`.\n{trial.stderr}")


def main(target, folder, *flags):
    check_that_kernels_trap()
    seeds, corpus = SEEDS[target](), Path(folder, target)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    accepted = Counter()

    def run(data):
        accepted[try_on(target, data)] += 1
        if accepted.total().bit_count() == 1:
            print(f"{accepted[True]} of {accepted.total()} inputs accepted", file=sys.stderr)

    mutators = {}
    if target in ("records", "views", "learned"):
        mutators = {"custom_mutator": Mutator(seeds), "custom_crossover": lambda one, *_: one}
    atheris.Setup([target, f"-artifact_prefix={corpus}-", *flags, str(corpus)], run, **mutators)
    atheris.Fuzz()


main(*sys.argv[1:])
