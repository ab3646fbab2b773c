"""Reading a running process's metrics."""

from prometheus_client.parser import text_string_to_metric_families

from emptyseat.tools.stack.process import Process, fetch


class Readings:
    def __init__(self, *pages: str) -> None:
        families = (family for page in pages for family in text_string_to_metric_families(page))
        self.samples = [sample for family in families for sample in family.samples]

    def total(self, name: str, **labels: str) -> float:
        """The sum of a metric's series that have these labels."""
        wanted = labels.items()
        return sum(s.value for s in self.samples if s.name == name and wanted <= s.labels.items())


async def read_metrics(*processes: Process) -> Readings:
    """From those that answer."""
    return Readings(*[await fetch(f"{each.ops_url}/metrics") or "" for each in processes])
