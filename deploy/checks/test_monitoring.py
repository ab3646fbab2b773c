"""A real Prometheus watches the production overlay's pods while bots play."""

import json
import re
from string import Template
from urllib.request import Request

import pytest
from prometheus_client.parser import text_string_to_metric_families

from deploy.checks import manifests as m
from deploy.checks.processes import fetch
from deploy.checks.prometheus import prometheus, rules
from deploy.checks.tools import DEPLOY, ROOT, run, tool, wait_for
from emptyseat.bots import bots_of
from emptyseat.games import find_game, game_names

LEVELS = {(game, level) for game in game_names() for level in bots_of(game)}
BOUNDED_LABELS = {"game", "level", "phase", "cause", "outcome", "reason", "method", "status"}
BOUNDED_LABELS |= {"route", "le", "bucket", "request"}
METRIC = re.compile(r"[\w:]*(?:emptyseat|process)_[\w:]+")
PACE_MS = 1000


@pytest.fixture(scope="module")
def cluster(new_cluster):
    with new_cluster("production") as cluster:
        for pod in services(cluster):
            # So that a slow machine causes no fallbacks of its own.
            pod.env["EMPTYSEAT_DEADLINE_MS"] = "all/all=20000"
        cluster.start()
        yield cluster


@pytest.fixture(scope="module")
def watcher(cluster, tmp_path_factory):
    """Prometheus, once it has seen every level move."""
    with prometheus(cluster.pods.values(), tmp_path_factory.mktemp("prometheus")) as watcher:
        wait_for(lambda: len(watcher.query("up == 1")) == len(services(cluster)), "every scrape")
        for level in LEVELS:
            start_table(cluster, *level)
        wait_for(lambda: watcher.levels("level:emptyseat_moves:rate5m > 0") == LEVELS, "moves")
        yield watcher


@pytest.fixture(scope="module")
def pages(cluster, watcher):
    """One /metrics page of each kind of service."""
    pods = {pod.container["args"][0]: pod for pod in services(cluster)}
    return [fetch(pod.url("ops", "/metrics")) for pod in pods.values()]


def services(cluster):
    return [pod for pod in cluster.pods.values() if pod.workload["kind"] == "Deployment"]


def start_table(cluster, game, level):
    gateway = cluster.pods["gateway-0"]
    order = {
        "game": game,
        "bots": [level] * find_game(game).usual_seats,
        "settings": {"pace_ms": PACE_MS},
    }
    key = gateway.env["EMPTYSEAT_API_KEY"]
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    fetch(Request(gateway.url("http", "/v1/tables"), json.dumps(order).encode(), headers))


def dashboard_queries():
    dashboard = json.loads((DEPLOY / "grafana/emptyseat.json").read_text())
    panels = [each["expr"] for panel in dashboard["panels"] for each in panel.get("targets", [])]
    menus = [each["query"] for each in dashboard["templating"]["list"] if each["type"] == "query"]
    queries = [*panels, *(re.fullmatch(r"label_values\((.*), \w+\)", q)[1] for q in menus)]
    chosen = {"namespace": m.NAMESPACE, "game": ".+", "level": ".+", "__rate_interval": "5m"}
    return [Template(query).substitute(chosen) for query in queries]


def keda_queries():
    scalers = m.of_kind(m.render("overlays/production", "keda"), "ScaledObject")
    return [each["spec"]["triggers"][0]["metadata"]["query"] for each in scalers]


def unknown_metrics(watcher, query):
    watcher.query(query)
    return set(METRIC.findall(query)) - set(watcher.get("label/__name__/values"))


def test_promtool_finds_no_fault_in_any_services_metrics(pages):
    assert len(pages) == 5
    for page in pages:
        run(tool("promtool"), "check", "metrics", input=page)


def test_every_label_is_bounded_and_every_metric_is_in_the_manual(pages):
    manual = (ROOT / "docs/monitoring.md").read_text()
    families = [family for page in pages for family in text_string_to_metric_families(page)]
    assert {name for f in families for each in f.samples for name in each.labels} <= BOUNDED_LABELS
    ours = set(re.findall(r"^# TYPE emptyseat_(\w+)", "".join(pages), re.MULTILINE))
    assert "live_tables" in ours
    assert {name for name in ours if f"`{name}`" not in manual} == set()


def test_every_query_parses_and_names_metrics_that_exist(watcher):
    records = {rule["record"] for rule in rules() if "record" in rule}
    wait_for(lambda: records <= set(watcher.get("label/__name__/values")), "the recording rules")
    for query in (*dashboard_queries(), *keda_queries(), *(rule["expr"] for rule in rules())):
        assert METRIC.search(query)
        assert not unknown_metrics(watcher, query), query
    for record in records:
        assert watcher.query(f'{record}{{namespace="{m.NAMESPACE}"}}'), record
    health = {rule["health"] for group in watcher.get("rules")["groups"] for rule in group["rules"]}
    assert "ok" in health
    assert health <= {"ok", "unknown"}  # Until a rule's first turn.


def test_a_misspelt_metric_or_broken_query_is_noticed(watcher):
    assert unknown_metrics(watcher, "sum(emptyseat_live_table)") == {"emptyseat_live_table"}
    with pytest.raises(OSError, match="400"):
        unknown_metrics(watcher, "sum(emptyseat_live_tables")


def test_every_panel_has_data_and_keda_gets_one_number_for_each_level(watcher):
    for query in dashboard_queries():
        wait_for(lambda q=query: watcher.query(q.removesuffix(" > 0")), query)
    assert [len(watcher.query(query)) for query in keda_queries()] == [1] * len(LEVELS)


def test_stopping_one_levels_workers_raises_its_fallbacks_and_no_others(cluster, watcher):
    stopped = ("thulla", "hard")

    def by_level(metric):
        rows = watcher.query(f"sum by (game, level) (emptyseat_{metric})")
        return {(r["metric"]["game"], r["metric"]["level"]): float(r["value"][1]) for r in rows}

    def risen(metric, before):
        return {level for level, count in by_level(metric).items() if count > before[level]}

    no_worker = 'ALERTS{alertname="EmptyseatLevelHasNoWorker"}'
    assert not watcher.query(no_worker)
    fallbacks, moves = by_level("fallback_moves_total"), by_level("move_latency_seconds_count")
    assert cluster.pods["worker-thulla-hard-0"].terminate() == 0
    for level in LEVELS:
        start_table(cluster, *level)

    wait_for(lambda: stopped in risen("fallback_moves_total", fallbacks), "fallbacks")
    wait_for(lambda: risen("move_latency_seconds_count", moves) == LEVELS, "moves at every level")
    assert risen("fallback_moves_total", fallbacks) == {stopped}
    assert wait_for(lambda: watcher.levels(no_worker), "the alert") == {stopped}
