import asyncio
import re
import sys
from typing import get_args

from emptyseat.api.problems import Code
from emptyseat.api.seat import Action
from emptyseat.api.tables import TableSettings
from emptyseat.gateway.routes import ROUTES
from tests.rig import API_KEY
from tests.support import ROOT

PAGE = (ROOT / "docs/api.md").read_text()
TABLES_PAGE = (ROOT / "docs/tables.md").read_text()


def test_the_pages_list_every_route_setting_message_and_code():
    names = [
        *(f"{route.method} {route.path}" for route in ROUTES),
        *TableSettings.__struct_fields__,
        *(action.__struct_config__.tag for action in get_args(Action)),
        *get_args(Code),
    ]
    assert [name for name in names if f"`{name}`" not in PAGE + TABLES_PAGE] == []


async def test_the_pages_example_plays_a_game(rig, monkeypatch):
    await rig.everything(["thulla"])
    monkeypatch.setenv("GATEWAY", rig.gateway_urls[0])
    monkeypatch.setenv("EMPTYSEAT_API_KEY", API_KEY)
    [example] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    python = await asyncio.create_subprocess_exec(
        sys.executable, "-c", example, stdout=asyncio.subprocess.PIPE
    )
    printed, _ = await python.communicate()
    assert re.search(r" loses\.\nThe seed was [0-9a-f]{64}\n$", printed.decode())
