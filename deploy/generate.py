"""Writes the files that follow from the installed games and levels, and from the rules.

It needs only emptyseat, so a studio can run it in its own image, with its plug-ins and weights.
"""

import re
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from string import Template
from textwrap import indent

from emptyseat.bots import Bot, bots_of
from emptyseat.games import game_names
from emptyseat.tools.stack import accounts

DEPLOY = Path(__file__).parent
KUBERNETES = DEPLOY / "kubernetes"


@dataclass(frozen=True)
class Size:
    """docs/deploy.md has the measurements behind these."""

    cpu: str
    most: int
    busy_share: float
    """The share of its time that KEDA lets a worker spend thinking."""
    fewest: int = 2


SEARCHING = Size(cpu="250m", most=20, busy_share=0.5)
# Much of such a worker's time goes to the bus, so it is full at a smaller share.
RULES_OF_THUMB = Size(cpu="50m", most=6, busy_share=0.25)

_LONGEST_NAME = 49
"""Of a label's 63 characters, this leaves room for what KEDA and a ReplicaSet add."""
_HEADER = "# Made by `make deploy-files`, from {}. Don't edit it.\n"
_COMPOSE_WORKER = """\
  $name:
    <<: *worker
    command: [worker, --game, "$game", --level, "$level"]
    environment:
      <<: *settings
      EMPTYSEAT_NATS_USER: $user
      EMPTYSEAT_NATS_PASSWORD: $${$password:?}
"""
_PROMETHEUS_RULE = """\
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: emptyseat
spec:
"""


def generated_files() -> dict[Path, str]:
    per_game = [_worker(deployment_name(game), game, "all", SEARCHING) for game in game_names()]
    per_level = [_level_worker(bot) for game in game_names() for bot in bots_of(game).values()]
    deployment, scaling = "workers/deployment.template.yaml", "workers/scaling.template.yaml"
    scaled_object = "components/keda/scaled-object.template.yaml"
    files = {
        "base/nats/accounts.conf": accounts.accounts_config(accounts.users(game_names())),
        "workers/per-game/generated.yaml": _fill(per_game, deployment),
        "workers/per-level/generated.yaml": _fill(per_level, deployment, scaling),
        "components/keda/generated.yaml": _fill(per_level, scaled_object),
        "components/prometheus-operator/generated.yaml": _prometheus_rule(),
    }
    compose = {DEPLOY / "compose.yaml": _compose(per_game)}
    return {KUBERNETES / name: text for name, text in files.items()} | compose


def deployment_name(*game_and_level: str) -> str:
    """A worker's name. One that Kubernetes would refuse is cut short, and ends in a digest."""
    name = "-".join(["worker", *game_and_level])
    if len(name) <= _LONGEST_NAME and not name.endswith("-"):
        return name
    return f"{name[: _LONGEST_NAME - 7]}-{sha256(name.encode()).hexdigest()[:6]}"


def _level_worker(bot: Bot) -> dict[str, object]:
    size = SEARCHING if bot.budget_ms else RULES_OF_THUMB
    return _worker(deployment_name(bot.game, bot.level), bot.game, bot.level, size)


def _worker(name: str, game: str, level: str, size: Size) -> dict[str, object]:
    user = next(each for each in accounts.users([game]) if each.name == accounts.worker_user(game))
    login = {"user": user.name, "password": user.password_variable}
    return {"name": name, "game": game, "level": level, **login, **asdict(size)}


def _fill(workers: list[dict[str, object]], *templates: str) -> str:
    forms = [Template((KUBERNETES / name).read_text()) for name in templates]
    documents = (form.substitute(worker) for worker in workers for form in forms)
    return _HEADER.format("the *.template.yaml files") + "---\n".join(documents)


def _compose(workers: list[dict[str, object]]) -> str:
    """compose.yaml, with its two marked parts written again."""
    passwords = (user.password_variable for user in accounts.users(game_names()))
    parts = {
        "passwords": "".join(f"      {name}: ${{{name}:?}}\n" for name in passwords),
        "workers": "\n".join(map(Template(_COMPOSE_WORKER).substitute, workers)),
    }
    marked = re.compile(r"(# The (\w+), made by [^\n]*\n).*?( +# The end of the \2)", re.DOTALL)
    text = (DEPLOY / "compose.yaml").read_text()
    return marked.sub(lambda found: found[1] + parts[found[2]] + found[3], text)


def _prometheus_rule() -> str:
    source = "prometheus/rules.yaml"
    return _HEADER.format(source) + _PROMETHEUS_RULE + indent((DEPLOY / source).read_text(), "  ")


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text)
