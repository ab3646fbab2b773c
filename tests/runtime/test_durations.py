import pytest
from prometheus_client import Histogram, generate_latest

from emptyseat.runtime.durations import SECONDS_BUCKETS
from emptyseat.runtime.ops import Registry


@pytest.mark.parametrize("labels", [{}, {"game": "tarot", "level": 'a "hard" one'}])
def test_the_page_is_the_one_that_prometheuss_own_histogram_gives(labels):
    ours, theirs = Registry(), Registry()
    series = ours.seconds("wait", "How long.", *labels).labels(*labels.values())
    name = "emptyseat_wait_seconds"
    usual = Histogram(name, "How long.", labels, buckets=SECONDS_BUCKETS, registry=theirs)
    for seconds in (0, 0.001, 0.0011, 0.3, 0.3, 10, 99):
        series.observe(seconds)
        (usual.labels(**labels) if labels else usual).observe(seconds)
    pages = (generate_latest(each).decode().splitlines() for each in (ours, theirs))
    our_lines, their_lines = ([line for line in page if name in line] for page in pages)
    assert our_lines == their_lines
    assert len(our_lines) > len(SECONDS_BUCKETS)
