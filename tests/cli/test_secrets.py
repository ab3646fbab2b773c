import json
import re

from click.testing import CliRunner

from emptyseat.cli import main
from emptyseat.cli.settings import read_secret


def printed(*arguments):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def secrets(*arguments):
    return dict(line.split("=") for line in printed("secrets", *arguments).splitlines())


def test_every_secret_is_new_and_is_one_that_the_services_accept():
    values = [*secrets().values(), *secrets().values()]
    assert len(set(values)) == len(values) > 0
    assert [read_secret(value) for value in values] == values


def test_every_nats_user_gets_a_password_an_outside_bot_included():
    outside = ("--outside-bot", "thulla/mine")
    wanted = set(re.findall(r"password: \$(\w+)", printed("nats-config", *outside)))
    assert "NATS_PASSWORD_BOT_THULLA_MINE" in wanted
    assert wanted <= secrets(*outside).keys()


def test_the_kubernetes_secret_that_nats_reads_holds_only_its_passwords():
    items = json.loads(printed("secrets", "--kubernetes"))["items"]
    keys = {item["metadata"]["name"]: list(item["stringData"]) for item in items}
    assert all(key.startswith("NATS_PASSWORD_") for key in keys["nats-passwords"])
    assert [*keys["emptyseat"], *keys["nats-passwords"]] == list(secrets())
