"""Deployments that share a Prometheus are alerted on, drawn and scaled apart."""

import json
import re
import shutil

import pytest
import yaml

from deploy.checks import manifests as m
from deploy.checks.prometheus import RULES
from deploy.checks.tools import DEPLOY, bare_environment, run, tool

UNIT_TESTS = yaml.safe_load(RULES.with_name("rules.test.yaml").read_text())["tests"]
ANY_SERVICE = "emptyseat_event_loop_lag_seconds_count"
HARD = 'game="thulla",level="hard"'
# Busy enough to drown another deployment's trouble in any sum or ratio.
HEALTHY = {
    ANY_SERVICE: "0+60x160",
    f'emptyseat_move_latency_seconds_bucket{{{HARD},le="0.025"}}': "0+100000x160",
    f'emptyseat_move_latency_seconds_bucket{{{HARD},le="0.25"}}': "0+100000x160",
    f'emptyseat_move_latency_seconds_bucket{{{HARD},le="+Inf"}}': "0+100000x160",
    f"emptyseat_move_latency_seconds_count{{{HARD}}}": "0+100000x160",
    f"emptyseat_bot_budget_seconds{{{HARD}}}": "5x160",
    f"emptyseat_worker_serving{{{HARD}}}": "1x160",
    f"emptyseat_worker_busy_seconds_total{{{HARD}}}": "0+1500x160",
    f"emptyseat_worker_forgone_seconds_total{{{HARD}}}": "0x160",
    'emptyseat_dealer_calls_total{method="Open",status="OK"}': "0+100000x160",
    "emptyseat_archive_database_up": "1x160",
    "emptyseat_store_used_bytes": "0x160",
    "emptyseat_store_limit_bytes": "1000000x160",
    "emptyseat_store_has_room": "1x160",
    "emptyseat_store_synced": "1x160",
    "emptyseat_shards": "64x160",
    "emptyseat_shards_owned": "64x160",
    "emptyseat_live_tables": "0x160",
    "emptyseat_table_limit": "10000x160",
    "emptyseat_gateway_connections": "0x160",
}


def series_in(namespace, values):
    def labelled(series):
        name, _, labels = series.removesuffix("}").partition("{")
        return f'{name}{{namespace="{namespace}",{labels}}}'

    return [{"series": labelled(series), "values": each} for series, each in values.items()]


def in_production(case):
    label = {"namespace": "production"}
    alerts = [each | {"exp_labels": each["exp_labels"] | label} for each in case["exp_alerts"]]
    return case | {"exp_alerts": alerts}


@pytest.mark.parametrize("test", UNIT_TESTS, ids=lambda test: test["name"])
def test_a_healthy_staging_silences_no_alert_of_production(test, tmp_path):
    # The last word from production comes early, as when it vanishes whole.
    values = {ANY_SERVICE: "0+60x20 stale"} | {
        s["series"]: s["values"] for s in test["input_series"]
    }
    shared = {
        "interval": test["interval"],
        "input_series": series_in("production", values) + series_in("staging", HEALTHY),
        "alert_rule_test": list(map(in_production, test["alert_rule_test"])),
    }
    file = tmp_path / "shared.test.yaml"
    file.write_text(yaml.safe_dump({"rule_files": [str(RULES)], "tests": [shared]}))
    assert "SUCCESS" in run(tool("promtool"), "test", "rules", file)


def test_every_series_of_the_dashboard_is_from_the_chosen_namespace():
    dashboard = json.loads((DEPLOY / "grafana/emptyseat.json").read_text())
    queries = [each["expr"] for panel in dashboard["panels"] for each in panel.get("targets", [])]
    menus = {each["name"]: each["query"] for each in dashboard["templating"]["list"]}
    assert menus.pop("namespace").endswith(", namespace)")
    series = re.findall(
        r"((?:emptyseat|process)_[\w:]+)(\{.*?\})?", " ".join([*queries, *menus.values()])
    )
    assert series
    assert [name for name, labels in series if 'namespace="$namespace"' not in labels] == []


def test_keda_asks_about_the_namespace_of_an_overlay_that_builds_on_ours(tmp_path):
    overlays = shutil.copytree(DEPLOY, tmp_path / "deploy") / "kubernetes/overlays"
    production = overlays / "production/kustomization.yaml"
    keda = "- ../../components/keda"
    production.write_text(production.read_text().replace(f"# {keda}", keda))
    (overlays / "kustomization.yaml").write_text("{namespace: staging, resources: [production]}")
    rendered = run(tool("kubectl"), "kustomize", overlays, env=bare_environment(tmp_path))
    scalers = m.of_kind(yaml.safe_load_all(rendered), "ScaledObject")
    assert scalers
    for scaler in scalers:
        assert 'namespace="staging"' in scaler["spec"]["triggers"][0]["metadata"]["query"]
