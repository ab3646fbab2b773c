"""A turn to play a card, in the terms that habits are written in."""

from collections.abc import Iterable

from emptyseat.builtin.euchre.bidding import SEATS, TRICKS, partner
from emptyseat.builtin.euchre.bots.memory import Memory
from emptyseat.builtin.euchre.cards import PACK, RANKINGS
from emptyseat.builtin.euchre.knowledge import contract_of
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.games.cards import each, mask_of


class Position:
    def __init__(self, view: EuchreView, memory: Memory, entropy: int) -> None:
        contract = contract_of(view)
        assert contract is not None
        seat = view.seat
        self.entropy = entropy
        self.memory = memory
        self.ranking = RANKINGS[contract.trump]
        self.hand = PACK.mask(view.hand)
        self.playable = PACK.mask(view.legal)
        self.trumps = self.hand & self.ranking.trumps
        self.side_cards = self.hand & ~self.trumps

        self.makers = contract.maker % 2 == seat % 2
        self.alone = contract.alone and self.makers
        self.taken = view.taken[seat % 2]
        self.tricks_left = TRICKS - len(view.tricks)
        self.partner = None if self.alone else partner(seat)
        self.opponents = [
            s for s in range(SEATS) if s % 2 != seat % 2 and s != contract.sitting_out
        ]

        self.trick = [PACK.index[card] for _, card in view.trick]
        seats = [player for player, _ in view.trick]
        self.to_come = [opponent for opponent in self.opponents if opponent not in seats]
        """The opponents who have yet to play to this trick."""
        self.best = self.trick[self.ranking.winning(self.trick)] if self.trick else None
        self.partner_is_winning = (
            bool(seats) and seats[self.ranking.winning(self.trick)] == self.partner
        )

    def might_hold(self, seats: Iterable[int]) -> int:
        cards = 0
        for seat in seats:
            cards |= self.memory.might_hold[seat]
        return cards

    def known_right_against_us(self) -> bool:
        """Whether an opponent who has yet to play surely holds the right bower."""
        return any(self.memory.holds[seat] >> self.ranking.right_bower & 1 for seat in self.to_come)

    def bosses(self, cards: int, against: Iterable[int]) -> int:
        """Those that none of these seats can top in their own suit."""
        theirs = self.might_hold(against)
        return mask_of(card for card in each(cards) if not self.ranking.above[card] & theirs)

    def would_ruff(self, seat: int, card: int) -> bool:
        """Whether a seat is surely out of this side card's suit, and may have a trump."""
        theirs = self.memory.might_hold[seat]
        return not theirs & self.ranking.suit_with(card) and bool(theirs & self.ranking.trumps)

    def length(self, card: int) -> int:
        """How many cards of its suit the hand has."""
        return (self.hand & self.ranking.suit_with(card)).bit_count()

    def winners(self) -> int:
        """The playable cards that beat the trick so far."""
        assert self.best is not None
        return self.playable & self.ranking.beaters[self.best]
