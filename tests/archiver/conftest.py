from contextlib import AsyncExitStack

import pytest

from tests.archiver.receiver import Receiver


@pytest.fixture(scope="session")
def postgresql_server():
    from tests.postgresql import postgresql  # Slow, and usually not wanted.

    with postgresql() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgresql)])
def database(request, tmp_path):
    """The URL of a new, empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/archive.db"
    return request.getfixturevalue("postgresql_server").new_database()


@pytest.fixture
async def receiver():
    async with AsyncExitStack() as running:
        yield Receiver(running)
