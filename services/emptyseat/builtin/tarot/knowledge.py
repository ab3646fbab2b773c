"""What a view proves about the cards that its seat can't see."""

from emptyseat.builtin.tarot.cards import EXCUSE, KINGS, PACK, PLAIN, RANKING, RANKS, TRUMPS
from emptyseat.builtin.tarot.view import CHIEN_SIZE, HAND_SIZE, TarotView
from emptyseat.games.cards.tricks import Knowledge, walk_tricks


def knowledge_of(view: TarotView) -> Knowledge:
    """What the seat knows for certain. After the seats comes the chien, or the discards."""
    seats = view.seats
    took_the_chien = view.chien and view.seat == view.taker
    aside = len(view.discards) if took_the_chien else CHIEN_SIZE[seats]
    sizes, known = [*[HAND_SIZE[seats]] * seats, aside], [*[0] * seats, PACK.mask(view.discards)]
    return walk_tricks(view, RANKING, sizes, known, _allowed_before_the_play(view))


def _allowed_before_the_play(view: TarotView) -> list[int]:
    aside = view.seats
    allowed = [PACK.all] * (aside + 1)
    if view.taker is None:
        return allowed

    def confine(cards: int, *places: int) -> None:
        for place in range(aside + 1):
            if place not in places:
                allowed[place] &= ~cards

    if view.chien:
        confine(PACK.mask(view.chien), view.taker, aside)
        allowed[aside] &= PLAIN & ~KINGS
    if PACK.mask(view.discards) & TRUMPS:
        allowed[view.taker] &= ~PLAIN | KINGS
    if view.called is not None:
        # A lower honour can be called only from a hand with all the honours that outrank it.
        outranking = _ranks_above(PACK.index[view.called])
        confine(outranking, view.taker, *([aside] if view.chien else []))
    for seat, names in enumerate(view.handfuls):
        if shown := PACK.mask(names):
            confine(shown, seat)
            if shown >> EXCUSE:
                allowed[seat] &= ~TRUMPS | shown
    return allowed


def _ranks_above(honour: int) -> int:
    higher_clubs = RANKING.above[honour % RANKS]
    return sum(higher_clubs << RANKS * suit for suit in range(len(PACK.suits)))


def known_partner(view: TarotView) -> int | None:
    """The holder of the called card, if this seat knows: the taker itself when it is alone."""
    if view.called is None or view.called in view.chien or view.called in view.discards:
        return view.taker
    if view.called in view.hand:
        return view.seat
    for trick in (*view.tricks, view.trick):
        for seat, name in trick:
            if name == view.called:
                return seat
    return None
