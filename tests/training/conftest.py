import pytest

from emptyseat.bots import bots_of
from emptyseat.games import registry
from emptyseat.training import checkpoint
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


@pytest.fixture
def at_each_save(monkeypatch):
    """Gives a list that fills with what `look(trainer, spent)` finds as a run is saved."""

    def watch(look, every_seconds):
        found, save = [], checkpoint.save

        def look_and_save(path, trainer, spent):
            found.append(look(trainer, spent))
            save(path, trainer, spent)

        monkeypatch.setattr("emptyseat.training.run._SAVE_SECONDS", every_seconds)
        monkeypatch.setattr(checkpoint, "save", look_and_save)
        return found

    return watch
