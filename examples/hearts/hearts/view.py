"""The cards, and what one seat may know. A set of cards is a bitmask."""

from emptyseat.games import Knowledge, Notation, Pack, Play, Ranking, View, walk_tricks

PACK = Pack("2 3 4 5 6 7 8 9 10 J Q K A")
RANKING = Ranking(PACK)
NOTATION = Notation([*PACK.names, *(f"pass {card}" for card in PACK.names)], PACK)


class HeartsView(View, frozen=True, kw_only=True):
    scores: tuple[int, int, int, int]  # Minus the points of the finished hands.
    taken: tuple[int, int, int, int]  # The points of this hand.
    pass_to: int  # How many seats to the left this hand's passed cards go.
    passing: bool
    hand: tuple[str, ...]
    passed: tuple[str, ...]  # These stay in the hand until every seat has chosen.
    tricks: tuple[tuple[Play, ...], ...]
    trick: tuple[Play, ...]


def knowledge_of(view: HeartsView) -> Knowledge:
    """Where the cards can be: the tricks show voids, and a seat knows where its pass went."""
    known = [0] * 4
    known[(view.seat + view.pass_to) % 4] = 0 if view.passing else PACK.mask(view.passed)
    return walk_tricks(view, RANKING, sizes=[13] * 4, known=known, allowed=[PACK.all] * 4)
