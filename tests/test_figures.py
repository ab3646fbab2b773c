"""A benchmark that misses a target fails."""

import re

import pytest

from benchmarks import figures
from benchmarks.figures import at_least, at_most, judged
from tests.support import ROOT


@pytest.fixture(autouse=True)
def _nothing_missed_yet(monkeypatch):
    monkeypatch.setattr(figures, "_missed", [])


def benchmark(judge, value):
    with judged():
        judge("speed", value, 2)
        at_most("memory", 1, 1)


@pytest.mark.parametrize(("judge", "value"), [(at_least, 1), (at_most, 3), (at_most, float("nan"))])
def test_a_miss_fails_the_benchmark_once_every_figure_is_printed(judge, value, capsys):
    benchmark(judge, 2)
    capsys.readouterr()
    with pytest.raises(SystemExit, match=f"speed: {value}, and should be at"):
        benchmark(judge, value)
    assert re.findall("MISSED|met", capsys.readouterr().out) == ["MISSED", "met"]


def test_every_benchmark_with_a_target_is_judged():
    sources = {path.name: path.read_text() for path in ROOT.glob("benchmarks/bench_*.py")}
    with_targets = {name for name, text in sources.items() if re.search("at_(least|most)", text)}
    assert with_targets
    assert {name for name in with_targets if "with judged()" not in sources[name]} == set()
