import pytest

from benchmarks.readings import Readings

PAGE = """
# TYPE moves_total counter
moves_total{game="euchre"} 2
moves_total{game="tarot"} 3
# TYPE unused_total counter
"""


def test_series_are_summed_by_their_labels():
    readings = Readings(PAGE, PAGE)
    assert (readings.total("moves_total"), readings.total("moves_total", game="tarot")) == (10, 6)
    assert readings.total("unused_total") == 0


@pytest.mark.parametrize(("name", "labels"), [("move_total", {}), ("moves_total", {"gmae": "x"})])
def test_a_metric_or_a_label_that_does_not_exist_is_not_read_as_zero(name, labels):
    with pytest.raises(KeyError):
        Readings(PAGE).total(name, **labels)
