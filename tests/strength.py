"""Checks of strength that a bot which is no better would fail 39 times in 40, or more."""

from math import comb

from emptyseat.arena import Arena, Player, run

_LUCK = 0.025
_FEWEST_DEALS = 15
"""With fewer, the arena's interval is too narrow to trust."""


def one_among(game, stronger, weaker, seats, rounds):
    """The stronger level's standing. In a game of two sides it has a partner of its kind."""
    sides = [Player.named(game.name, level) for level in (stronger, weaker)]
    players = sides * (seats // 2) if game.two_sides else [sides[0], *[sides[1]] * (seats - 1)]
    return run(Arena(game, players, rounds)).bots[0]


def assert_scores_over(even, standing, deals):
    assert deals >= _FEWEST_DEALS
    assert standing.mean_score - standing.mean_score_ci95 > even, standing


def assert_more_often(share, even, rounds):
    """That something happened in a `share` of the rounds, and its chance is over `even`."""
    as_many = range(round(share * rounds), rounds + 1)
    luck = sum(comb(rounds, k) * even**k * (1 - even) ** (rounds - k) for k in as_many)
    assert luck < _LUCK, f"{share:.0%} of {rounds} rounds has a chance of {luck:.3f} by luck"
