"""The masters of Thulla and euchre, which join a trained network to expert's search."""

from functools import partial
from importlib import import_module

import pytest

from emptyseat.bots import Ask, bots_of
from emptyseat.bots.learned.levels import Trained
from emptyseat.bots.learned.play import looks_best
from emptyseat.errors import Unavailable
from emptyseat.games import find_game
from emptyseat.testing import positions
from emptyseat.training.contest import Contest
from emptyseat.training.rounds import Setting

each_master = pytest.mark.parametrize(
    ("name", "module"),
    [
        (name, import_module(f"emptyseat.builtin.{name}.bots.master"))
        for name in ("thulla", "euchre")
    ],
    ids=["thulla", "euchre"],
)


@each_master
def test_the_network_alone_beats_medium(name, module):
    game, mind = find_game(name), module.NETWORK.load()
    assert mind.weights.seat_counts == tuple(game.seat_counts)
    contest = Contest(game, Setting(4, {}), lowest_wins=False, jobs=1)
    lead = contest.lead(partial(looks_best, mind), bots_of(name)["medium"].choose, rounds=400)
    assert lead.mean > lead.ci95


@each_master
def test_without_its_weights_master_is_named_and_the_top_rating_plays_as_expert(
    name, module, monkeypatch, tmp_path
):
    monkeypatch.setattr(module, "NETWORK", Trained(name, "master", tmp_path / "lost.weights"))
    states = (match.state for match in positions(find_game(name), seed=0))
    view = next(state.view(state.to_move) for state in states if len(state.legal()) > 2)
    bots = bots_of(name)
    with pytest.raises(Unavailable, match=f"{name}'s master can't play: .*lost.weights"):
        bots["master"].choose(view, Ask())
    assert bots["rated"].choose(view, Ask(character="1600")) == bots["expert"].choose(view, Ask())
