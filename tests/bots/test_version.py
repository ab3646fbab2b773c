import json
import shutil
import sys
from importlib import metadata
from pathlib import Path

import pytest

from emptyseat.bots import Ask, Bot, bots_of, sources, version
from emptyseat.games import find_game
from emptyseat.games.registry import built_in_games
from emptyseat.testing import positions
from tests.extensions.commands import python
from tests.extensions.test_your_own_game import install

[OURS] = sources.places_of("emptyseat")
NEW_CODE = "\nLIMIT = 3\n"


@pytest.fixture
def changed_by(tmp_path, monkeypatch):
    """Which of Thulla's levels get a new version when a file in a copy of the package is edited."""
    copy, places_of = tmp_path / "emptyseat", sources.places_of
    shutil.copytree(OURS, copy, ignore=shutil.ignore_patterns("*.so", "__pycache__"))

    def versions():
        sources._sources_of.cache_clear()
        return {level: version.version_of(bot) for level, bot in bots_of("thulla").items()}

    def changed(name, old, new):
        text, before = (copy / name).read_text(), dict(latest)
        assert old in text
        (copy / name).write_text(text.replace(old, new, 1) if old else text + new)
        latest.update(versions())
        return {level for level in latest if latest[level] != before[level]}

    latest = versions()
    monkeypatch.setattr(sources, "places_of", lambda n: [copy] if n == OURS.name else places_of(n))
    assert versions() == latest, "wherever it is installed, and compiled or not"
    yield changed
    sources._sources_of.cache_clear()


def test_what_cannot_alter_play_changes_no_version(changed_by):
    edits = [
        ("builtin/thulla/bots/hard.py", "", "\n# A comment.\n"),
        ("builtin/thulla/bots/tuning.py", '"""', '"""Reworded. '),
        ("builtin/thulla/bots/expert.py", "(view: ThullaView,", "(\n    view: ThullaView,\n"),
        ("bots/sampler_kernel.pxd", "", "\n# A comment.\n"),
        ("games/record.py", "", NEW_CODE),
        ("bots/registry.py", "", NEW_CODE),
        ("builtin/euchre/rules.py", "", NEW_CODE),
    ]
    assert [edit for edit in edits if changed_by(*edit)] == []


def test_code_changes_the_versions_of_the_levels_that_can_run_it(changed_by):
    every = set(bots_of("thulla"))
    assert changed_by("builtin/thulla/rules.py", "", NEW_CODE) == every
    assert changed_by("games/cards/pack.py", "", NEW_CODE) == every
    assert changed_by("builtin/thulla/bots/rated.py", "950", "951") == {"rated"}
    for edit in [
        ("bots/search.py", "", NEW_CODE),
        ("builtin/thulla/bots/expert_kernel.pxd", " int ", " long "),
        ("builtin/thulla/bots/expert_kernel.py", '"""', '# cython: cdivision=False\n"""'),
    ]:
        assert {"expert", "rated"} <= changed_by(*edit) <= every - {"easy", "medium", "hard"}


@pytest.mark.parametrize("declared", ["weights", "weights/thulla.bin"])
def test_weights_change_the_version_and_may_be_missing(tmp_path, declared):
    bot = Bot("thulla", "learned", print, depends_on=(tmp_path / declared,))
    versions = [version.version_of(bot)]
    (tmp_path / "weights").mkdir()
    for content in ("one", "other", "one"):
        (tmp_path / "weights/thulla.bin").write_text(content)
        versions.append(version.version_of(bot))
    assert (len(set(versions)), versions[1]) == (3, versions[3])


def test_only_the_levels_that_read_the_weights_depend_on_them():
    reading = {name for name, bot in bots_of("tarot").items() if version._code_and_files(bot)[1]}
    assert reading == {"master", "rated"}


@pytest.mark.parametrize("depends_on", [("weights.bin",), ("./model",), ("",), "json", Path("a")])
def test_a_dependency_that_would_cover_nothing_is_refused(depends_on):
    with pytest.raises((TypeError, ValueError), match="depends_on"):
        Bot("thulla", "learned", print, depends_on=depends_on)


@pytest.mark.parametrize("game", built_in_games())
def test_each_levels_version_covers_the_code_that_it_runs(game):
    states = (match.state for match in positions(find_game(game), 0))
    views = [s.view(s.to_move) for s in states if s.to_move is not None and len(s.legal()) != 1]
    for bot in bots_of(game).values():
        ran = set()
        sys.setprofile(lambda frame, *_, ran=ran: ran.add(frame.f_globals.get("__name__", "")))
        try:
            for view in views[:12:3]:
                bot.choose(view, Ask(budget_ms=1))
        finally:
            sys.setprofile(None)
        code, _ = version._code_and_files(bot)
        assert {name for name in ran if name.startswith("emptyseat.")} <= set(code), bot.level


def test_every_file_that_a_game_ships_is_in_some_version():
    bots = [bot for game in built_in_games() for bot in bots_of(game).values()]
    covered = {part for bot in bots for part in bot.depends_on}
    files = (path for path, _ in version._contents("emptyseat") if "builtin" in path.parts)
    shipped = {path for path in files if version._is_data(path)}
    assert shipped
    assert shipped <= covered


def test_a_meaning_is_spelled_alike_by_every_python(tmp_path):
    (file := tmp_path / "a.py").write_text('def f(x=0, *, y=""):\n    return f"{x:>{y}}é", None')
    assert sources._read(file, "").meaning == (
        "Module(body=FunctionDef(name='f';args=arguments(args=arg(arg='x');kwonlyargs=arg(arg='y'"
        ");kw_defaults='';defaults=0);body=Return(value=Tuple(elts=JoinedStr(values=FormattedValu"
        "e(value=Name(id='x';ctx=Load());conversion=-1;format_spec=JoinedStr(values='>',Formatted"
        "Value(value=Name(id='y';ctx=Load());conversion=-1))),'\\xe9'),None;ctx=Load()))))"
    )


PLUG_IN = {
    "studio/__init__.py": "",
    "studio/bold.py": """
from emptyseat.bots import Bot, find_bot
from . import habits
BOT = Bot("thulla", "bold", find_bot("thulla", "hard")[0].choose)
""",
    "studio/habits.py": "",
    "studio/plain.py": """
from emptyseat.bots import Bot
BOTS = (Bot("thulla", level, print, depends_on=("shared",)) for level in ["plain"])
""",
    "studio/by_name.py": """
from importlib import import_module
from emptyseat.bots import Bot
BOT = Bot("euchre", "by-name", print)
""",
    "studio/shop.py": "",
    "studio/README.md": "",
    "studio/data/weights.npz": "",
    "shared.py": "",
}
ENTRY_POINTS = """
[emptyseat.bots]
bold = studio.bold:BOT
plain = studio.plain:BOTS
by-name = studio.by_name:BOT
"""
EDIT_EACH_FILE = """
import json, sys
from emptyseat.bots import bots_of, sources, version

bots = [bots_of("thulla")[level] for level in ("hard", "bold", "plain")]
bots.append(bots_of("euchre")["by-name"])
changed = {}
for name, text in json.loads(sys.argv[1]):
    before = list(map(version.version_of, bots))
    with open(name, "a") as file:
        file.write(text)
    sources._sources_of.cache_clear()
    after = map(version.version_of, bots)
    changed[name] = [bot.level for bot, old, new in zip(bots, before, after) if old != new]
code, _ = version._code_and_files(bots[1])
print(json.dumps([changed, sorted(code), version.release_of(bots[1])]))
"""


async def test_a_plug_ins_version_follows_its_own_code_and_files(tmp_path):
    for name, text in PLUG_IN.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    install(tmp_path, "studio_bots", "", ENTRY_POINTS)
    expected = {
        "studio/bold.py": ("# A comment.", []),
        "studio/README.md": ("Words.", []),
        "studio/habits.py": (NEW_CODE, ["bold", "by-name"]),
        "studio/shop.py": (NEW_CODE, ["by-name"]),
        "shared.py": (NEW_CODE, ["plain", "by-name"]),
        "studio/__init__.py": (NEW_CODE, ["bold", "plain", "by-name"]),
        "studio/data/weights.npz": ("1", ["bold", "plain", "by-name"]),
    }
    edits = json.dumps([(name, text) for name, (text, _) in expected.items()])
    env = {"PYTHONPATH": str(tmp_path)}
    ended = await python("-c", EDIT_EACH_FILE, edits, env=env, cwd=tmp_path)
    changed, bolds_code, release = ended.json()
    assert changed == {name: levels for name, (_, levels) in expected.items()}
    assert "emptyseat.builtin.thulla.bots.hard" in bolds_code, "it looks up one of our bots"
    assert "emptyseat.builtin.tarot" not in bolds_code
    assert release == f"emptyseat {metadata.version('emptyseat')}, studio_bots 1"
