from pathlib import Path

import pytest

from compatibility.builds import RELEASES, Failed, check_out, installed

# The first run compiles each release, or waits for another checkout that is doing so.
_TIMEOUT_SECONDS = 1200


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.timeout(_TIMEOUT_SECONDS))


@pytest.fixture(scope="session", params=RELEASES)
def release(request):
    try:
        return installed(request.param)
    except Failed as failure:
        pytest.exit(f"can't install release {request.param}: {failure}", returncode=1)


@pytest.fixture(scope="session")
def source(release, tmp_path_factory):
    """The release's own tree, with its docs and examples."""
    return check_out(release.name, tmp_path_factory.mktemp("release") / "source")
