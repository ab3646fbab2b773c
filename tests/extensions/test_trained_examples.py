"""The weights that each example carries."""

import pytest
from msgspec.structs import replace

from benchmarks.examples import EXAMPLES, HEARTS, SPADES, trained
from benchmarks.train_shipped import ROUNDS
from emptyseat.bots import Ask
from emptyseat.bots.free import at_random
from emptyseat.bots.learned.mind import Mind
from emptyseat.bots.learned.play import at_its_best, looks_best
from emptyseat.testing import Setup, check_bot, check_partial_legal, positions
from emptyseat.training.contest import Contest
from emptyseat.training.recipe import RECIPE
from emptyseat.training.rounds import Setting
from emptyseat.training.survey import survey
from emptyseat.training.trainer import Trainer

each_example = pytest.mark.parametrize("game", EXAMPLES.values(), ids=EXAMPLES)


@each_example
@pytest.mark.parametrize("check", [check_bot, check_partial_legal])
def test_its_levels_conform(game, check):
    for level in ("easy", "master"):
        check(trained(game)[level], Setup(game, game.seat_counts[0], matches=1, samples=5))


@each_example
def test_make_weights_trains_it_for_as_long_as_it_was_trained(game):
    assert trained(game)["master"].prepare().weights.rounds == ROUNDS[game.name]


@each_example
def test_expert_beats_random_play(game):
    contest = Contest(game, Setting(game.seat_counts[0], {}), lowest_wins=False, jobs=1)
    lead = contest.lead(trained(game)["expert"].choose, at_random, rounds=80)
    assert lead.mean > lead.ci95


@pytest.mark.parametrize("name", ["spades", "gin-rummy", "ludo"])
def test_it_plays_whichever_seat_moves_first(name):
    game = EXAMPLES[name]
    setup = Setup(game, game.seat_counts[0], {"first_seat": 1}, matches=1, samples=5)
    check_bot(trained(game)["hard"], setup)


def test_masters_search_bears_a_score_that_is_too_large_for_a_float():
    states = (match.state for seed in range(3) for match in positions(SPADES, seed))
    views = (state.view(state.to_move) for state in states if len(state.legal()) == 2)
    late = [replace(view, scores=(10**400, 0, 0, 0)) for view in views if len(view.hand) == 2]
    reasons = {trained(SPADES)["master"].choose(view, Ask()).reason for view in late}
    assert "best_in_playouts" in reasons


def test_master_searches_only_with_a_critic():
    settings = [Setting(4, {})]
    trainer = Trainer(HEARTS, settings, survey(HEARTS, settings, RECIPE), RECIPE, seed=0)
    view = next(positions(HEARTS, seed=0)).state.view(0)
    plain, searching = (Mind(HEARTS, trainer.weights(with_critic=each)) for each in (False, True))
    assert at_its_best(plain, view, Ask()) == looks_best(plain, view, Ask())
    searched = at_its_best(searching, view, Ask())
    assert (searched.reason, len(searched.candidates)) == ("best_in_playouts", 3)
