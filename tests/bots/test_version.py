import shutil

import pytest

from emptyseat.bots import find_bot, version


@pytest.fixture
def version_after(tmp_path, monkeypatch):
    """Thulla's version in a copy of the package, once some file there has been written to."""
    ours = tmp_path / "emptyseat"
    for folder in ("bots", "games", "builtin/thulla"):
        skipped = shutil.ignore_patterns("*.so", "__pycache__")
        shutil.copytree(version._OURS / folder, ours / folder, ignore=skipped)
    monkeypatch.setattr(version, "_OURS", ours)

    def after(name):
        (ours / name).parent.mkdir(parents=True, exist_ok=True)
        with (ours / name).open("a") as file:
            file.write("\n")
        version._digest.cache_clear()
        return version.version_of(find_bot("thulla", "hard")[0])

    return after


USUAL = version.version_of(find_bot("thulla", "hard")[0])


def test_it_is_the_same_elsewhere_whatever_was_built_or_changed_around_the_bots(version_after):
    others = ["bots/sampler_kernel.so", "bots/__pycache__/bot.pyc", "builtin/euchre/rules.py"]
    assert {version_after(name) for name in [*others, "gateway/http.py"]} == {USUAL}


def test_it_changes_with_every_file_that_a_move_can_depend_on(version_after):
    names = [
        "bots/search.py",
        "bots/sampler_kernel.pxd",
        "games/cards/tricks.py",
        "builtin/thulla/knowledge.py",
        "builtin/thulla/bots/tuning.py",
        "builtin/thulla/bots/weights.bin",
    ]
    assert len({USUAL, *map(version_after, names)}) == 1 + len(names)
