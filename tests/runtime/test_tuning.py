import resource
import subprocess
import sys
from resource import RLIM_INFINITY

import pytest

from emptyseat.runtime.tuning import tune_process

LIFT = """
from resource import RLIMIT_NOFILE, getrlimit, setrlimit
from emptyseat.runtime.tuning import tune_process

setrlimit(RLIMIT_NOFILE, (256, 1000))
tune_process()
print(*getrlimit(RLIMIT_NOFILE))
"""


def test_open_files_are_lifted_to_the_hard_limit():
    assert subprocess.check_output([sys.executable, "-c", LIFT], text=True) == "1000 1000\n"


@pytest.mark.parametrize("ceiling", [256, 10_240, 61_440])
def test_open_files_come_near_a_ceiling_that_the_system_does_not_report(monkeypatch, ceiling):
    limits = [256, RLIM_INFINITY]

    def set_as_a_mac_does(_, asked):
        if asked[0] == RLIM_INFINITY or asked[0] > ceiling:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = asked

    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", set_as_a_mac_does)
    tune_process()
    assert limits[0] >= max(256, ceiling * 3 // 4)
    assert limits[1] == RLIM_INFINITY
