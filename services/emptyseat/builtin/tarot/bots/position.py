"""A view as a player reads it at a glance, without counting cards."""

from functools import cached_property
from itertools import chain

from emptyseat.builtin.tarot import cards
from emptyseat.builtin.tarot.cards import KINGS, PACK, PLAIN, SUIT_OF, TRUMPS
from emptyseat.builtin.tarot.knowledge import known_partner
from emptyseat.builtin.tarot.turn import Turn
from emptyseat.builtin.tarot.view import TarotView

THE_PETIT = 1 << cards.PETIT
THE_21 = 1 << cards.TWENTY_ONE
THE_EXCUSE = 1 << cards.EXCUSE


class Position:
    """Every set of cards here is a mask, and so is a single card."""

    def __init__(self, view: TarotView) -> None:
        self.view = view
        self.turn = Turn.of(view)
        self.hand = self.turn.hand
        self.trumps = self.hand & TRUMPS
        self.excuse = self.hand & THE_EXCUSE
        self.playable = self.turn.playable() & ~THE_EXCUSE
        """Leaving out the Excuse, which may always be played."""
        self.called = 0 if self.turn.called is None else 1 << self.turn.called
        self.tricks_left = len(view.hand)
        self.led = cards.led_suit(self.turn.trick)
        self.best = 1 << cards.winning_card(self.turn.trick) if self.led else 0
        self.holder = next((s for s, name in view.trick if PACK.mask([name]) == self.best), None)
        """The seat that is winning the trick."""
        still_to_play = range(view.seat + 1, view.seat + view.seats - len(view.trick))
        self.later = [seat % view.seats for seat in still_to_play]

    @cached_property
    def partner(self) -> int | None:
        """The taker's partner, which is the taker itself when it is alone. None if unknown."""
        return known_partner(self.view)

    @cached_property
    def attacking(self) -> bool:
        return self.view.seat in (self.view.taker, self.partner)

    @cached_property
    def friends(self) -> set[int]:
        """The seats taken to be on this one's side."""
        attack = {self.view.taker, self.partner}
        seats = range(self.view.seats)
        if self.attacking:
            return {seat for seat in seats if seat in attack}
        return {seat for seat in seats if seat not in attack and self._is_cleared(seat)}

    @cached_property
    def later_foes(self) -> list[int]:
        return [seat for seat in self.later if seat not in self.friends]

    @cached_property
    def winners(self) -> int:
        """The playable cards that would top the trick so far."""
        return self.playable & (self.led | TRUMPS) & -self.best if self.led else self.playable

    @cached_property
    def gone(self) -> int:
        """The cards of earlier tricks."""
        return PACK.mask(name for _, name in chain(*self.view.tricks))

    def will_hold(self, card: int) -> bool:
        """Whether this card, once it tops the trick, is likely to win it."""
        if self.is_sure(card):
            return True
        led = self.led or suit_of(card)
        first_round = led & PLAIN and (led & self.gone).bit_count() < self.view.seats - 1
        return bool(first_round and card & (KINGS | TRUMPS))

    def is_sure(self, card: int) -> bool:
        """Whether it is safe enough to stake the petit on this card winning the trick."""
        return not self.later_foes or card == THE_21

    def _is_cleared(self, seat: int) -> bool:
        """Whether a seat is above suspicion of being the hidden partner."""
        return self.partner is not None


def suit_of(card: int) -> int:
    return SUIT_OF[cards.highest(card)]
