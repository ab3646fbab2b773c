import math
import os

import pytest

from emptyseat.worker.cpus import usable_cpus
from emptyseat.worker.pacing import thinking_ms


@pytest.mark.parametrize(
    ("files", "cpus"),
    [
        ({"cpu.max": "200000 100000"}, 2),
        ({"cpu.max": "250000 100000"}, 2),
        ({"cpu.max": "50000 100000"}, 1),
        ({"cpu.max": "max 100000"}, 64),
        ({"cpu/cpu.cfs_quota_us": "300000", "cpu/cpu.cfs_period_us": "100000"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
        ({}, 64),
    ],
)
def test_threads_follow_the_containers_limit_on_a_big_host(tmp_path, monkeypatch, files, cpus):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(f"{text}\n")
    assert usable_cpus(tmp_path) == cpus


def test_the_budget_is_shared_with_those_waiting():
    assert thinking_ms(10, waiting=0, threads=2, seconds_left=math.inf) == 10
    assert thinking_ms(10, waiting=6, threads=2, seconds_left=math.inf) == 2.5


def test_a_near_deadline_leaves_time_for_the_answer_to_travel():
    assert thinking_ms(50, waiting=0, threads=1, seconds_left=0.02) == 10
