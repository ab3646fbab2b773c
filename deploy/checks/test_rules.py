import yaml

from deploy.checks.prometheus import CONFIG, RULES, rules
from deploy.checks.tools import ROOT, run, tool

UNIT_TESTS = RULES.with_name("rules.test.yaml")
ALERTS = {rule["alert"]: rule for rule in rules() if "alert" in rule}


def test_promtool_accepts_the_configuration_and_its_rules():
    checked = run(tool("promtool"), "check", "config", "--lint=all", "--lint-fatal", CONFIG)
    assert f"{len(rules())} rules found" in checked


def test_the_rules_pass_their_unit_tests():
    assert "SUCCESS" in run(tool("promtool"), "test", "rules", UNIT_TESTS)


def test_the_unit_tests_make_each_alert_fire_and_stay_quiet():
    tests = yaml.safe_load(UNIT_TESTS.read_text())["tests"]
    cases = [case for test in tests for case in test.get("alert_rule_test", [])]
    assert {case["alertname"] for case in cases if case["exp_alerts"]} == ALERTS.keys()
    assert {case["alertname"] for case in cases if not case["exp_alerts"]} == ALERTS.keys()


def test_each_alert_points_to_its_entry_in_the_runbook():
    for name, rule in ALERTS.items():
        page, anchor = rule["annotations"]["runbook"].split("#")
        assert anchor == name.lower()
        assert f"\n### {name}\n" in (ROOT / page).read_text()
