"""The free bots, on the example plug-in and on a roll of a die."""

from collections import Counter
from contextvars import copy_context
from statistics import fmean

import pytest
from hearts.game import GAME as HEARTS
from msgspec.structs import replace

from emptyseat.arena import Arena, Player, run
from emptyseat.bots import Ask
from emptyseat.bots.free import free_bots
from emptyseat.bots.search import must_give_way
from emptyseat.games import BadView, Chance, Game, State, View, find_game
from emptyseat.testing import Setup, check_bot, check_partial_legal, positions
from tests.strength import assert_scores_over

BOTS = {bot.level: bot for bot in free_bots(HEARTS)}
OPENING = next(positions(HEARTS, seed=0)).state.view(0)


class Gamble(State):
    """For one seat: take 2, roll a die for its number, or stall for ever."""

    def __init__(self):
        self.to_move, self.chance, self.score, self.moves = 0, None, 0, ("take", "roll", "stall")

    def legal(self):
        return self.moves

    def play(self, move):
        self.moves = ("stall",)
        if move != "stall":
            self.to_move, self.score = None, 2
            self.chance = Chance(6, new_round=False) if move == "roll" else None
        return move

    def shuffled(self, order):
        self.chance, self.score = None, order[0] + 1

    def view(self, seat):
        return View(seat=seat, to_move=self.to_move, legal=self.moves)

    def events(self):
        return []

    def scores(self):
        return [self.score]


class Gambling(Game):
    name = "gambling"
    start = check_view = sketch = None

    def sample_state(self, view, entropy):
        return Gamble()


def trials(decision):
    return sum(candidate.detail["samples"] for candidate in decision.candidates)


def test_only_a_game_that_can_sample_a_state_gets_the_searches():
    assert list(BOTS) == ["random", "easy", "medium", "hard", "expert"]
    assert [bot.level for bot in free_bots(find_game("thulla"))] == ["random"]


@pytest.mark.parametrize("check", [check_bot, check_partial_legal])
@pytest.mark.parametrize("level", ["random", "easy", "medium"])
def test_a_free_bot_conforms(level, check):
    check(BOTS[level], Setup(HEARTS, 4, matches=1, samples=5))


def test_the_random_bot_plays_every_move_about_as_often():
    moves = Counter(BOTS["random"].choose(OPENING, Ask(turn=turn)).move for turn in range(1300))
    assert set(moves) == set(OPENING.legal)
    assert max(moves.values()) < 2 * min(moves.values())


@pytest.mark.parametrize("level", ["random", "easy"])
def test_the_order_of_legal_makes_no_difference(level):
    backwards = replace(OPENING, legal=OPENING.legal[::-1])
    assert BOTS[level].choose(backwards, Ask()) == BOTS[level].choose(OPENING, Ask())


def test_a_view_with_no_listed_moves_is_refused():
    with pytest.raises(BadView, match="listed moves"):
        BOTS["random"].choose(replace(OPENING, legal=()), Ask())


def test_a_weaker_level_does_no_more_work_with_more_time():
    fixed = BOTS["medium"].choose(OPENING, Ask())
    timed = BOTS["medium"].choose(OPENING, Ask(budget_ms=60_000))
    assert (timed.move, trials(timed)) == (fixed.move, trials(fixed))


def test_a_search_gives_way_after_one_playout():
    context = copy_context()
    context.run(must_give_way.set, lambda: True)
    assert trials(context.run(BOTS["expert"].choose, OPENING, Ask(budget_ms=60_000))) == 1


def test_playouts_take_shuffles_within_a_round_and_cut_endless_play_short():
    decision = free_bots(Gambling())[-1].choose(Gamble().view(0), Ask())
    values = {candidate.move: candidate.value for candidate in decision.candidates}
    assert (decision.move, decision.reason) == ("roll", "best_in_playouts")
    assert values == {"roll": pytest.approx(3.5, abs=0.5), "take": 2, "stall": 0}


def test_a_search_takes_fewer_points_than_random_play():
    players = [Player(BOTS[level]) for level in ("easy", "random", "random", "random")]
    bots = run(Arena(HEARTS, players, rounds=4 * 15)).bots
    assert_scores_over(fmean(bot.mean_score for bot in bots), bots[0], 15)
