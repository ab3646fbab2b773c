"""Reading a running process's metrics."""

import re

from prometheus_client.parser import text_string_to_metric_families

from emptyseat.tools.stack.process import Process, fetch


class Readings:
    def __init__(self, *pages: str) -> None:
        self._pages = pages

    def total(self, name: str, **labels: str) -> float:
        """The sum of a metric's series that have these labels. Raises KeyError for a wrong name."""
        # Parsing every line would take longer than the wait between polls.
        stem = re.sub("_(total|count|sum|bucket)$", "", name)
        kept = (line for page in self._pages for line in page.splitlines(True) if stem in line)
        families = list(text_string_to_metric_families("".join(kept)))
        series = [s for family in families for s in family.samples if s.name == name]
        # A counter with labels has no series until its first rise, but its page declares it.
        if not series and not any(f"{family.name}_total" == name for family in families):
            raise KeyError(name)
        return sum(s.value for s in series if labels == {key: s.labels[key] for key in labels})


async def read_metrics(*processes: Process) -> Readings:
    """The metrics of those processes that answer."""
    return Readings(*[await fetch(f"{each.ops_url}/metrics") or "" for each in processes])
