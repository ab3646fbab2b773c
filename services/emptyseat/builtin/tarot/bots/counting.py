"""A view as read by a player who remembers every card."""

from collections.abc import Iterable
from functools import cached_property
from math import prod

from emptyseat.builtin.tarot.bots.partner import partner_odds
from emptyseat.builtin.tarot.bots.position import Position
from emptyseat.builtin.tarot.bots.tuning import TUNING
from emptyseat.builtin.tarot.cards import RANKING, TRUMPS
from emptyseat.builtin.tarot.knowledge import knowledge_of, known_partner
from emptyseat.games.cards.tricks import Knowledge


class CountedPosition(Position):
    @cached_property
    def knowledge(self) -> Knowledge:
        return knowledge_of(self.view)

    @cached_property
    def partner_odds(self) -> list[float]:
        return partner_odds(self.view, self.knowledge)

    @cached_property
    def partner(self) -> int | None:
        """Guessed from the play while the called card is hidden."""
        known = known_partner(self.view)
        if known is not None:
            return known
        odds = self.partner_odds
        likeliest = max(range(len(odds)), key=odds.__getitem__)
        if odds[likeliest] < TUNING.partner_certainty * sum(odds):
            return None
        return likeliest if likeliest < self.view.seats else self.view.taker

    @cached_property
    def foes(self) -> list[int]:
        others = (seat for seat in range(self.view.seats) if seat != self.view.seat)
        return [seat for seat in others if seat not in self.friends]

    @cached_property
    def foes_trumps(self) -> int:
        """The trumps that some foe may still hold."""
        trumps = 0
        for seat in self.foes:
            trumps |= self.knowledge.may_hold(seat) & TRUMPS
        return trumps

    def will_hold(self, card: int) -> bool:
        return self._risk(card) <= (TUNING.attack_risk if self.attacking else TUNING.defence_risk)

    def is_sure(self, card: int) -> bool:
        return self._risk(card) <= TUNING.petit_risk

    def chance_to_ruff(self, seat: int, suit: int) -> float:
        return self._chance_of_void(seat, suit) * self._chance_to_hold(seat, TRUMPS)

    def chance_to_lose(self, card: int) -> float:
        """The chance that the trick goes to a foe, if this seat plays this card to it."""
        tops = self.winners >> card & 1
        best = card if tops else self.best
        beaten = self._risk(best) if tops or self.holder in self.friends else 1
        rescuers = (seat for seat in self.later if seat in self.friends)
        return beaten * self._chance_to_stand(best, rescuers)

    def _risk(self, card: int) -> float:
        """The chance that a foe who has yet to play can beat this card."""
        return 1 - self._chance_to_stand(card, self.later_foes)

    def _chance_to_stand(self, card: int, seats: Iterable[int]) -> float:
        return prod(1 - self._chance_to_beat(seat, card) for seat in seats)

    def _chance_to_hold(self, seat: int, cards: int) -> float:
        """The chance that a seat has at least one of these cards."""
        possible = self.knowledge.may_hold(seat)
        if not possible:
            return 0
        share = self.knowledge.counts[seat] / possible.bit_count()
        return 1 - (1 - share) ** (possible & cards).bit_count()

    def _is_cleared(self, seat: int) -> bool:
        if self.partner is not None:
            return True
        return self.partner_odds[seat] <= TUNING.defender_doubt * sum(self.partner_odds)

    def _chance_to_beat(self, seat: int, card: int) -> float:
        led = self.led or RANKING.suit_with[card]
        higher = self._chance_to_hold(seat, RANKING.above[card])
        if led == TRUMPS:
            return higher
        if TRUMPS >> card & 1:
            return higher * self._chance_of_void(seat, led)
        return min(1, higher + self.chance_to_ruff(seat, led))

    def _chance_of_void(self, seat: int, suit: int) -> float:
        chance = 1 - self._chance_to_hold(seat, suit)
        discarded = seat == self.view.taker and self.view.chien
        if discarded and not suit & (self.knowledge.played[seat] | self.called):
            return max(chance, TUNING.takers_void)
        return chance
