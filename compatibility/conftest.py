import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from compatibility.builds import RELEASES, Failed, installed
from compatibility.servers import up

# The first run compiles each release, or waits for another checkout that is doing so.
_TIMEOUT_SECONDS = 1200


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.timeout(_TIMEOUT_SECONDS))


@dataclass(frozen=True)
class Stored:
    folder: Path
    """The data of a stopped `up`, and the studio's notes. Copy it before use."""
    salt: str
    tables: list[dict]


@pytest.fixture(scope="session", params=RELEASES)
def release(request):
    try:
        return installed(request.param)
    except Failed as failure:
        pytest.exit(f"can't install release {request.param}: {failure}", returncode=1)


@pytest.fixture(scope="session")
def stored(release, tmp_path_factory):
    """Tables of every game, at every stage, as the release left them."""
    folder = tmp_path_factory.mktemp("stored")
    with up(release, folder) as stack:
        release.program("studio", "store", folder, env=stack.env)
    notes = json.loads((folder / "studio.json").read_text())
    assert notes["tables"]
    return Stored(folder, notes["salt"], notes["tables"])
