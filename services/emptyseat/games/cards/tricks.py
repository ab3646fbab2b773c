"""The rules of a trick, and what the tricks so far prove about the hidden cards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from emptyseat.errors import BadView
from emptyseat.games.cards.pack import Pack, Play, each, mask_of


class Ranking:
    """The usual rules of a trick: follow suit, and the best trump or card of the suit led wins.

    `trumps` are named from low to high, and leave their printed suits. A subclass that changes
    `playable` must change `rules_out` to match.
    """

    def __init__(self, pack: Pack, trumps: Sequence[str] = ()) -> None:
        self.pack = pack
        self.trumps = pack.mask(trumps)
        self.side_suits = [suit & ~self.trumps for suit in pack.suits if suit & ~self.trumps]
        self.suit_with = [0] * len(pack.names)
        """For each card, the whole suit that it belongs to."""
        self.above = [0] * len(pack.names)
        """For each card, the higher ones of its suit. Of twins, the first to be played wins."""
        self.beaters = [pack.all] * len(pack.names)
        """For each card, those that take a trick from it: any, if it has no suit."""
        in_order = [list(each(suit)) for suit in self.side_suits]
        for suit in (*in_order, [pack.index[name] for name in trumps]):
            for place, card in enumerate(suit, start=1):
                self.suit_with[card] = mask_of(suit)
                self.above[card] = mask_of(suit[place:]) & ~pack.alike[pack.face[pack.names[card]]]
                self.beaters[card] = self.above[card] | self.trumps & ~self.suit_with[card]

    def led(self, trick: Sequence[Play]) -> int:
        """The suit to follow, or 0 while no card has set one."""
        for _, name in trick:
            if suit := self.suit_with[self.pack.index[name]]:
                return suit
        return 0

    def playable(self, hand: int, trick: Sequence[Play]) -> int:
        """The cards of a hand that may go next to this trick."""
        return hand & self.suit_with[self.pack.index[trick[0][1]]] or hand if trick else hand

    def winning(self, trick: Sequence[Play]) -> Play:
        """The best card so far of a trick that has begun, with its seat."""
        index, beaters = self.pack.index, self.pack.all
        for play in trick:
            if beaters >> (card := index[play[1]]) & 1:
                best, beaters = play, self.beaters[card]
        return best

    def rules_out(self, trick: Sequence[Play]) -> Iterator[tuple[int, int]]:
        """Seats, each with cards that it can't hold, given what it played to this trick."""
        index, led = self.pack.index, self.led(trick)
        return ((seat, led) for seat, name in trick if not led >> index[name] & 1)


class Knowledge(NamedTuple):
    """What one seat knows for certain of where the cards are.

    Each list has an entry a place: the seats, and then any piles, such as a kitty.
    """

    unseen: int
    counts: list[int]
    """How many of the unseen cards are there."""
    allowed: list[int]
    """The cards that nothing rules out there, seen or not."""
    known: list[int]
    """The cards that are surely there, such as the seat's own hand."""
    played: list[int]

    def may_hold(self, place: int) -> int:
        """The unseen cards that can be there."""
        return self.unseen & self.allowed[place] if self.counts[place] else 0

    def can_be_dealt(self) -> bool:
        """Whether some deal of the unseen cards fits, given counts that add up to them.

        This is Hall's condition: no group of places needs more cards than it may hold.
        """
        groups, unseen = [(0, 0)], self.unseen
        for count, allowed in zip(self.counts, self.allowed, strict=True):
            if count and unseen & ~allowed:  # A group with a free place always has enough.
                for needed, cards in groups[:]:
                    if needed + count > (possible := cards | allowed & unseen).bit_count():
                        return False
                    groups.append((needed + count, possible))
        return True


class TrickView(Protocol):
    """A view that shows the hand's finished `tricks`, and the `trick` on the table."""

    @property
    def seat(self) -> int: ...
    @property
    def hand(self) -> Sequence[str]: ...
    @property
    def tricks(self) -> Sequence[Sequence[Play]]: ...
    @property
    def trick(self) -> Sequence[Play]: ...


def walk_tricks(
    view: TrickView, ranking: Ranking, sizes: list[int], known: list[int], allowed: list[int]
) -> Knowledge:
    """What a seat knows now, from what it knew when the play began. Raises BadView.

    By place, `sizes` is how many cards were there, `known` those seen to go there, and `allowed`
    those that could. The view's cards and seats must have been checked.
    """
    pack, index, played, allowed = ranking.pack, ranking.pack.index, [0] * len(sizes), list(allowed)
    for field, tricks in (("tricks", view.tricks), ("trick", [view.trick])):
        for trick in tricks:
            for seat, name in trick:
                if not (card := allowed[seat] & 1 << index[name]):
                    raise BadView(field, f"seat {seat} played a card that it can't have held")
                played[seat] |= card
            for seat, cards in ranking.rules_out(trick):
                allowed[seat] &= ~cards
    known = [cards & ~gone for cards, gone in zip(known, played, strict=True)]
    known[view.seat] = pack.mask(view.hand)
    if known[view.seat] & ~allowed[view.seat]:
        raise BadView("hand", "holds a card that the play so far rules out")
    unseen, counts = pack.all, []
    for place, size in enumerate(sizes):
        seen = known[place] | played[place]
        unseen &= ~seen
        counts.append(0 if place == view.seat else size - seen.bit_count())
    return Knowledge(unseen, counts, allowed, known, played)
