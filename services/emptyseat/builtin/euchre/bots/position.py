"""A turn to play a card, in the terms that habits are written in."""

from collections.abc import Iterable

from emptyseat.builtin.euchre.bidding import TRICKS, TRICKS_TO_MAKE, partner
from emptyseat.builtin.euchre.bots.memory import Memory
from emptyseat.builtin.euchre.cards import PACK, RANKINGS
from emptyseat.builtin.euchre.knowledge import contract_of
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.games.cards.pack import each, mask_of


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
        # Another server may bar some leads, and the habits then lead as if from the rest.
        cards = self.hand if view.trick else self.playable
        self.trumps = cards & self.ranking.trumps
        self.side_cards = cards & ~self.trumps

        self.makers = contract.maker % 2 == seat % 2
        self.alone = contract.alone and self.makers
        self.against_a_loner = contract.alone and not self.makers
        self.partner_made_trump = contract.maker == partner(seat)
        self.trump_was_led = any(self.ranking.led(t) == self.ranking.trumps for t in view.tricks)
        self.taken = view.taken[seat % 2]
        self.tricks_left = TRICKS - len(view.tricks)
        self.partner = partner(seat) if partner(seat) in contract.seats else None
        self.opponents = [other for other in contract.seats if other % 2 != seat % 2]

        self.led = self.ranking.led(view.trick)
        seats = [player for player, _ in view.trick]
        self.to_come = [opponent for opponent in self.opponents if opponent not in seats]
        """The opponents who have yet to play to this trick."""
        self.partner_to_come = self.partner is not None and self.partner not in seats
        holder, best = self.ranking.winning(view.trick) if view.trick else (None, "")
        self.best = PACK.index.get(best)
        self.partner_is_winning = bool(seats) and holder == self.partner

    @property
    def needs_every_trick(self) -> bool:
        """To reach three."""
        return self.taken + self.tricks_left == TRICKS_TO_MAKE

    @property
    def may_march(self) -> bool:
        return self.makers and self.taken + self.tricks_left == TRICKS

    @property
    def boss_trumps(self) -> int:
        return self.bosses(self.trumps, self.opponents)

    @property
    def side_winners(self) -> int:
        """The side cards that only a ruff can beat."""
        return self.bosses(self.side_cards, self.opponents)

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

    def sure_tricks(self, trumps: int) -> int:
        """How many of these trumps win, even if one opponent leads all the higher ones at them."""
        theirs, above = self.might_hold(self.opponents), self.ranking.above
        higher = sorted((above[card] & theirs).bit_count() for card in each(trumps))
        # Our best so many win, as long as enough others are left to fall under the higher ones.
        return max([0, *(min(best, len(higher) - over) for best, over in enumerate(higher, 1))])

    def ruffed_by(self, seats: Iterable[int]) -> int:
        """The side suits that one of these seats is surely out of, while it may have a trump."""
        trumps, ruffed = self.ranking.trumps, 0
        for theirs in (self.memory.might_hold[seat] for seat in seats):
            if theirs & trumps:
                ruffed |= sum(suit for suit in self.ranking.side_suits if not suit & theirs)
        return ruffed

    def length(self, card: int) -> int:
        """How many cards of its suit the hand has."""
        return (self.hand & self.ranking.suit_with[card]).bit_count()

    def winners(self) -> int:
        """The playable cards that beat the trick so far."""
        assert self.best is not None
        return self.playable & self.ranking.beaters[self.best]
