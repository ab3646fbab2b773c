"""A view as a player reads it at a glance, without counting cards."""

from collections.abc import Sequence
from functools import cached_property

from emptyseat.builtin.tarot.cards import (
    EXCUSE,
    KINGS,
    PACK,
    PETIT,
    PLAIN,
    RANKING,
    TRUMPS,
    TWENTY_ONE,
    lowest,
)
from emptyseat.builtin.tarot.knowledge import known_partner
from emptyseat.builtin.tarot.notation import Move, read_move
from emptyseat.builtin.tarot.turn import Turn
from emptyseat.builtin.tarot.view import TarotView
from emptyseat.games.cards.pack import names_in

THE_PETIT = 1 << PETIT


class Position:
    def __init__(self, view: TarotView) -> None:
        self.view = view
        self.turn = Turn.of(view)
        self.hand = self.turn.hand
        self.trumps = self.hand & TRUMPS
        self.offered, listed = _read_legal(view.legal)
        """The cards to call, discard or play. A server may list only some."""
        self.handfuls = [*listed, *filter(None, map(self._without_the_petit, listed))]
        """A listed one permits any other of its size."""
        self.excuse = EXCUSE if self.offered >> EXCUSE else None
        self.playable = self.offered & ~(1 << EXCUSE)
        """Leaving out the Excuse, which follows no rule of the trick."""
        self.called = 0 if self.turn.called is None else 1 << self.turn.called
        self.tricks_left = len(view.hand)
        self.led = RANKING.led(view.trick)
        holder, best = RANKING.winning(view.trick) if self.led else (None, "EX")
        self.holder = holder
        """The seat that is winning the trick."""
        self.best = PACK.index[best]
        """Its card. Until a suit is led it is the Excuse, which any card beats."""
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
        return self.playable & RANKING.beaters[self.best]

    @cached_property
    def gone(self) -> int:
        """The cards of earlier tricks."""
        return PACK.mask(names_in(*self.view.tricks))

    def will_hold(self, card: int) -> bool:
        """Whether this card, once it tops the trick, is likely to win it."""
        if self.is_sure(card):
            return True
        led = self.led or RANKING.suit_with[card]
        first_round = led & PLAIN and (led & self.gone).bit_count() < self.view.seats - 1
        return bool(first_round and (KINGS | TRUMPS) >> card & 1)

    def is_sure(self, card: int) -> bool:
        """Whether it is safe enough to stake the petit on this card winning the trick."""
        return not self.later_foes or card == TWENTY_ONE

    def _is_cleared(self, seat: int) -> bool:
        """Whether a seat is above suspicion of being the hidden partner."""
        return self.partner is not None

    def _without_the_petit(self, handful: str) -> str | None:
        """The same with the lowest hidden trump in the petit's place, if the rules allow."""
        shown = read_move(handful).cards
        hidden = self.turn.showable() & TRUMPS & ~shown
        if not shown & THE_PETIT or not hidden or shown >> EXCUSE:
            return None
        return str(Move("handful", shown ^ THE_PETIT | 1 << lowest(hidden)))


def _read_legal(legal: Sequence[str]) -> tuple[int, list[str]]:
    cards, handfuls = 0, []
    for move in legal:
        word, named = read_move(move)
        if word == "handful":
            handfuls.append(move)
        else:
            cards |= named
    return cards, handfuls
