"""The browser example in a real Chromium, driven over its DevTools socket."""

import asyncio
import os
import runpy
import shutil
import signal
from contextlib import asynccontextmanager

import aiohttp
import pytest

from emptyseat.runtime.ops import listening
from emptyseat.tools.stack.process import LOOPBACK, fetch
from tests.rig import API_KEY, PORTS, eventually
from tests.support import ROOT

FLAGS = [
    "--headless",
    "--no-sandbox",  # CI runs as root.
    "--no-first-run",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
]
CLICK_UNLESS_OVER = """
    document.querySelector("#choices:not([inert]) button:last-child")?.click();
    document.body.innerText.startsWith("Game over") && document.body.innerText
"""


@pytest.fixture
def chromium():
    found = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    return found


@asynccontextmanager
async def browser_tab(chromium, folder, url):
    port = PORTS.take()
    flags = [*FLAGS, f"--remote-debugging-port={port}", f"--user-data-dir={folder}", "about:blank"]
    quiet = asyncio.subprocess.DEVNULL
    browser = await asyncio.create_subprocess_exec(
        chromium, *flags, stdout=quiet, stderr=quiet, start_new_session=True
    )
    try:
        tabs = f"http://{LOOPBACK}:{port}/json"
        await eventually(lambda: fetch(tabs), timeout=90)
        async with aiohttp.ClientSession() as session:
            tab = await (await session.put(f"{tabs}/new?{url}")).json()
            async with session.ws_connect(tab["webSocketDebuggerUrl"]) as socket:
                yield socket
    finally:
        os.killpg(browser.pid, signal.SIGKILL)
        await browser.wait()


async def evaluate(tab, expression):
    """None if it fails, as it may while the page loads."""
    await tab.send_json(
        {"id": 1, "method": "Runtime.evaluate", "params": {"expression": expression}}
    )
    return (await tab.receive_json()).get("result", {}).get("result", {}).get("value")


async def test_the_page_plays_a_whole_game(chromium, rig, tmp_path):
    await rig.everything(["thulla"])
    backend = runpy.run_path(str(ROOT / "examples/browser/backend.py"))["backend"]
    app, port = backend(rig.gateway_urls[0], API_KEY, "thulla", pace_ms=0), PORTS.take()
    async with (
        listening(app, LOOPBACK, port, "the backend's port"),
        browser_tab(chromium, tmp_path / "profile", f"http://{LOOPBACK}:{port}/") as tab,
    ):
        page = await eventually(lambda: evaluate(tab, CLICK_UNLESS_OVER), timeout=90)
    assert "The seed matches the dealer's commitment." in page
    assert " loses." in page
    assert "Refused" not in page
    assert rig.readings().total("emptyseat_people_moves_total") > 0
