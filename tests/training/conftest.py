import pytest

from emptyseat.bots import bots_of
from emptyseat.games import registry
from tests.training.toys import TOYS


@pytest.fixture(autouse=True)
def _toys_are_installed(monkeypatch, tmp_path):
    for game in TOYS:
        monkeypatch.setitem(registry._plugged_in(), game.name, game)
    monkeypatch.setenv("EMPTYSEAT_WEIGHTS", str(tmp_path))
    bots_of.cache_clear()
    yield
    bots_of.cache_clear()
    registry.find_game.cache_clear()
