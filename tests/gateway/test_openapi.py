import asyncio
import os
import sys
from pathlib import Path

import pytest

from emptyseat.games import game_names
from emptyseat.tools.stack.nats_binary import cache_folder
from tests.rig import API_KEY

CONFIG = Path(__file__).with_name("schemathesis.toml")
SHORT = ["--phases", "fuzzing", "--max-examples", "10", "--seed", "1"]
LONG = ["--max-examples", "50", "--max-time", "150"]


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    "extent",
    [pytest.param(SHORT, id="short"), pytest.param(LONG, id="long", marks=pytest.mark.chaos)],
)
async def test_schemathesis_finds_nothing(rig, tmp_path, extent):
    await rig.everything(game_names())
    await rig.archiver(f"sqlite:///{tmp_path}/archive.db", round_seconds=2)
    schemathesis = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "schemathesis.cli", "--config-file", CONFIG, "run", *extent),
        *(f"{rig.gateway_urls[0]}/openapi.json", "--checks", "all"),
        *("--header", f"Authorization: Bearer {API_KEY}"),
        *("--suppress-health-check", "all"),  # They time the generator, on a busy machine.
        cwd=tmp_path,
        # Hypothesis keeps its tables of Unicode there, which take seconds to make.
        env=os.environ | {"HYPOTHESIS_STORAGE_DIRECTORY": str(cache_folder() / "hypothesis")},
        stdout=asyncio.subprocess.PIPE,
    )
    report, _ = await schemathesis.communicate()
    assert schemathesis.returncode == 0, report.decode()
    assert rig.readings().total("emptyseat_tables_created_total") > 0
