"""Shows that each scenario can fail, on the TypeScript client with a fault put back."""

import shutil

import pytest

from tests.clients.check_typescript import DRIVER
from tests.clients.scenarios import SCENARIOS, failures
from tests.support import ROOT

# By the first words of the scenario that must catch it: a built file, its text, and the fault.
FAULTS = {
    "a reconnect never": ("seat", "since_turn, resume }", "since_turn }"),
    "it backs off": ("gateways", "lasted > STEADY_MS", "ever()"),
    "a seat that is away": ("connection", "this.close.bind(this)", "() => {}"),
    "neither a ping": ("connection", '{ type: "ping" }', '{ type: "probe", id: 9999 }'),
    "a slow network": ("connection", "this.#heartbeatMs / 2", "100"),
    "a feed": ("feed", "if (listening)", "if (listening) return; if (false)"),
    "an app that was frozen": ("seat", "() => this.#latest !== undefined", "() => false"),
    "good game": ("seat", "LINGER_MS = 60_000", "LINGER_MS = 0"),
    "a finished table's": ("seat", "sent.revision > seen", "!before.record"),
    "requests whose": ("requests", "request_id: `${this.#prefix}-${id}`", ""),
    "a request made with": ("seat", "of this.#requests.unanswered)", "of [])"),
    "a request that gets": ("seat", ' || error.code === "unavailable"', ""),
    "through lost answers": ("updates", "(before && sent.before_missed) ?? [], ", ""),
    "it salts": ("seat", "if (isPerson &&", "if (false &&"),
    "a player who drops in": ("fairness/evidence", " && !seats[update.seat ?? -1]?.watching", ""),
    "a device whose clock": ("updates", 'typeof left === "number"', "false"),
    "it follows a table": ("seat", "sent.revision !== seen", "sent.revision > seen"),
    "it passes over": ("connection", "readObject(data)", "JSON.parse(data)"),
    "an oversized request": ("requests", "64 << 10", "Infinity"),
    "leaving a lobby": ("seat", "return this.#leaving &&", "return false &&"),
    "a wrong token": ("errors", 'problem.code === "unavailable"', "true"),
}


def with_its_fault(scenario, folder):
    [(name, right, wrong)] = [v for k, v in FAULTS.items() if scenario["name"].startswith(k)]
    shutil.copytree(ROOT / "clients/typescript", folder)
    file = folder / f"dist/{name}.js"
    assert file.read_text().count(right) == 1, f"{name}.js has changed: {right}"
    file.write_text(file.read_text().replace(right, wrong))
    return [*DRIVER, folder / "dist/index.js"]


@pytest.mark.timeout(300)
async def test_each_scenario_fails_on_a_client_with_its_fault(rig, tmp_path):
    cases = [(each, with_its_fault(each, tmp_path / str(n))) for n, each in enumerate(SCENARIOS)]
    found = await failures(rig, cases)
    for name, (step, why) in found.items():
        print(f"{name}\n    {step}: {why}")
    assert list(found) == [scenario["name"] for scenario in SCENARIOS]
    # Only these faults show as early as the opening. Anything else that fails there is our mistake.
    too_soon = [name for name, (step, _) in found.items() if step[1] in ("open", "follow")]
    assert [name for name in too_soon if not name.startswith(("it passes", "a wrong"))] == []
