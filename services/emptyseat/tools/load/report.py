"""A run as one HTML page that loads nothing else."""

from collections.abc import Callable, Iterator, Sequence
from html import escape

from emptyseat.tools.load.plot import Points, plot
from emptyseat.tools.load.results import Result, Sample
from emptyseat.tools.load.summary import Section, headline, sections

_STYLE = """
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 900px; margin: 2rem auto; padding: 0 1rem }
h1 { margin: 0 }
h2 { font-size: 1.05rem; margin: 0 auto 0 0 }
.passed, .failed, .warning { border-left: 4px solid; padding: .3rem .8rem; background: #8881 }
.passed { border-color: #009e73 }
.failed { border-color: #d55e00 }
.warning { border-color: #e69f00 }
figure { margin: 1.5rem 0 }
figcaption, section { display: flex; flex-wrap: wrap; gap: 0 1rem }
figcaption span::before { content: "━ "; color: var(--line) }
figcaption .kills::before { content: "┃"; color: #d55e00 }
svg text { font-size: 12px; fill: currentColor; opacity: .7 }
svg line { stroke: #8884 }
svg .kill { stroke: #d55e00; stroke-width: 2 }
svg path { fill: none; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round }
section { gap: 1.5rem 2rem; align-items: start; overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .15rem 0 .15rem 1.2rem; text-align: right; border-bottom: 1px solid #8884 }
tr > :first-child { text-align: left; padding-left: 0 }
"""


def report(result: Result, failures: Sequence[str]) -> str:
    verdicts = [("failed", f"Failed: {failure}.") for failure in failures]
    notices = [
        *(verdicts or [("passed", "Every check passed.")]),
        *(("warning", warning) for warning in result.warnings),
    ]
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width">',
            f"<title>emptyseat load test</title><style>{_STYLE}</style>",
            f"<h1>Load test</h1><p>{escape(headline(result))}</p>",
            *(f'<p class="{kind}">{escape(text)}</p>' for kind, text in notices),
            *_plots(result),
            f"<section>{''.join(map(_table, sections(result)))}</section>",
            "</html>\n",
        ]
    )


def _plots(result: Result) -> Iterator[str]:
    def line(read: Callable[[Sample], float | None]) -> Points:
        return [(sample.second, read(sample)) for sample in result.timeline]

    def latency(rank: str) -> Points:
        return line(lambda sample: getattr(sample.move_latency_ms, rank, None))

    def memory(service: str) -> Points:
        return line(lambda sample: (sample.rss_mb or {}).get(service))

    run = result.seconds, result.killed
    latencies = {rank: latency(rank) for rank in ("p50", "p99", "max")}
    yield plot("Move latency, ms", latencies, *run, logarithmic=True)
    yield plot("Moves a second", {"stored": line(lambda sample: sample.moves_per_second)}, *run)
    memories = {service: memory(service) for service in result.rss_mb or {}}
    memories["generator"] = line(lambda sample: sample.generator_rss_mb)
    yield plot("Resident memory, MB", memories, *run)


def _table(section: Section) -> str:
    def row(cells: list[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "".join(row(cells, "td") for cells in section.rows)
    return f"<table>{row(section.headings, 'th')}{body}</table>"
