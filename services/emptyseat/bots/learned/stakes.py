"""What a bot plays for: its lead over its opponents in each round, and above all the match."""

from collections.abc import Sequence

import msgspec

from emptyseat.games.game import AnyGame

_SHARE = {"won": 1.0, "drawn": 0.5, "lost": 0.0}
_MOST_GAIN = 2**53
"""A sampled state starts from a view's numbers, which may be too large for a float."""


class Stakes(msgspec.Struct, frozen=True):
    a_point: float
    """The worth of a point of lead. It is negative in a game that the lowest score wins."""
    the_match: float

    def rewards(self, game: AnyGame, before: Sequence[int], after: Sequence[int]) -> list[float]:
        """Each seat's reward for a change in the scores."""
        return [self.a_point * lead for lead in leads(game, before, after)]

    def prizes(self, game: AnyGame, scores: Sequence[int]) -> list[float]:
        """Each seat's reward for a match that ends on these scores. They add up to nothing."""
        shares = [_SHARE[verdict] for verdict in game.verdicts(scores)]
        mean = sum(shares) / len(shares)
        return [self.the_match * (share - mean) for share in shares]


def leads(game: AnyGame, before: Sequence[int], after: Sequence[int]) -> list[float]:
    """What each seat has gained, less the mean of what its opponents have."""
    pairs = zip(after, before, strict=True)
    gains = [min(max(now - then, -_MOST_GAIN), _MOST_GAIN) for now, then in pairs]
    rivals = ([gains[n] for n in game.opponents(seat, len(gains))] for seat in range(len(gains)))
    return [own - sum(each) / max(1, len(each)) for own, each in zip(gains, rivals, strict=True)]
