import pytest

from emptyseat.games import find_game, registry
from tests.extensions.plug_ins import GAMES


@pytest.fixture
def example_games(monkeypatch):
    """Plugs in Hearts, Ludo and the other examples."""
    monkeypatch.setattr(registry, "_plugged_in", lambda: {game.name: game for game in GAMES})
    find_game.cache_clear()
    yield
    find_game.cache_clear()
