"""Reading a running process's metrics."""

import re
from collections.abc import Iterable

from prometheus_client import CollectorRegistry, Metric
from prometheus_client.parser import text_string_to_metric_families

from emptyseat.tools.stack.process import Process, fetch


class Readings:
    """The metrics of some pages, or of registries in this process, which is much quicker."""

    def __init__(self, *pages: str, registries: Iterable[CollectorRegistry] = ()) -> None:
        self._pages = pages
        self._collected = [family for registry in registries for family in registry.collect()]

    def total(self, name: str, **labels: str) -> float:
        """The sum of a metric's series that have these labels. Raises KeyError for a wrong name."""
        families = [*self._collected, *self._parsed(name)]
        series = [s for family in families for s in family.samples if s.name == name]
        # A counter with labels has no series until its first rise, but its page declares it.
        if not series and not any(f"{family.name}_total" == name for family in families):
            raise KeyError(name)
        return sum(s.value for s in series if labels == {key: s.labels[key] for key in labels})

    def _parsed(self, name: str) -> Iterable[Metric]:
        """Only the lines about this name. Parsing them all takes longer than a poll's wait."""
        stem = re.sub("_(total|count|sum|bucket)$", "", name)
        lines = (line for page in self._pages for line in page.splitlines() if stem in line)
        return text_string_to_metric_families("\n".join(lines))


async def read_metrics(*processes: Process) -> Readings:
    """The metrics of those processes that answer."""
    return Readings(*[await fetch(f"{each.ops_url}/metrics") or "" for each in processes])
