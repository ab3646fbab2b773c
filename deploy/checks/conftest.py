import os
import tempfile
from pathlib import Path

import pytest

from deploy.checks import image
from deploy.checks.manifests import render
from deploy.checks.pods import Cluster


@pytest.fixture(scope="session")
def public_folder():
    """Unlike pytest's own, this one is open to the pods' user."""
    mask = os.umask(0o022)
    with tempfile.TemporaryDirectory(prefix="emptyseat-checks-") as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)
    os.umask(mask)


@pytest.fixture(scope="session")
def programs(public_folder):
    return image.build(public_folder)


@pytest.fixture(scope="session")
def new_cluster(programs, public_folder):
    def new(overlay):
        folder = Path(tempfile.mkdtemp(dir=public_folder))
        folder.chmod(0o755)
        return Cluster(render(f"overlays/{overlay}"), programs, folder)

    return new
