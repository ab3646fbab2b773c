"""A bad setting stops a service at start, naming its variable."""

import pytest

from emptyseat.cli import main
from tests.support import run

SECRET = "long-enough-to-be-a-secret"
GOOD = {
    "DEALER_TOKEN": SECRET,
    "API_KEY": SECRET,
    "TOKEN_SECRET": SECRET,
    "GAME": "all",
    "LEVEL": "all",
}


@pytest.mark.parametrize(
    ("service", "name", "value"),
    [
        ("dealer", "DEALER_TOKEN", ""),
        ("dealer", "DEALER_TOKEN", "hunter2"),
        ("dealer", "DEALER_PORT", "70000"),
        ("dealer", "TLS_CERT", __file__),
        ("dealer", "RETENTION_SECONDS", "nan"),
        ("coordinator", "DEALER_TOKEN", ""),
        ("coordinator", "DEALER_CA", __file__),
        ("coordinator", "BUDGET_MS", "thulla/expert=soon"),
        ("coordinator", "BUDGET_MS", "thulla/wizard=5"),
        ("coordinator", "DEADLINE_MS", "thulla/expert=5"),
        ("coordinator", "OUTSIDE_BOT", "thulla/hard"),
        ("coordinator", "OUTSIDE_BOT", "thulla/a.>"),
        ("coordinator", "MAX_TABLES", "0"),
        ("gateway", "API_KEY", ""),
        ("gateway", "TOKEN_SECRET", ""),
        ("gateway", "NATS_URL", "http://127.0.0.1:1"),
        ("gateway", "NATS_URL", "nats://me:hunter2@127.0.0.1:port"),
        ("worker", "GAME", "chess"),
        ("worker", "LEVEL", "wizard"),
        ("worker", "NATS_USER", "without-a-password"),
        ("worker", "LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, service, name, value):
    monkeypatch.setattr("uvloop.run", lambda _: pytest.fail("the service started"))
    for each, text in (GOOD | {name: value}).items():
        monkeypatch.setenv(f"EMPTYSEAT_{each}", text)
    result = run(service)
    assert result.exit_code == 2
    assert f"EMPTYSEAT_{name}" in result.stderr
    assert "hunter2" not in result.output


@pytest.mark.parametrize("command", main.list_commands(None))
def test_every_commands_help_has_an_example(command):
    words = " ".join(run(command, "--help").stdout.split())
    assert f"emptyseat {command}" in words.partition("Example")[2]
