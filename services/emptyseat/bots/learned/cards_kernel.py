# cython: initializedcheck=False, auto_pickle=False
"""What a card player notices: the hand, the cards still out, the trick, and what fits with what.

Seats are counted from the viewer's, which is 0. A set of cards is a mask for each suit in play,
with a card at its place from the bottom of that suit.

A zone is anywhere else that the view shows cards. An anchor is a card or a suit that the view
singles out, such as an upcard, and that other cards are seen in relation to.
"""

import cython
from cython import address
from cython.cimports.emptyseat.bots.learned.position_kernel import (
    MOST_SEATS,
    NO_SUIT,
    SECRET,
    SUITS,
    Position,
    feature,
)
from cython.cimports.emptyseat.bots.sampler_kernel import highest, lowest, popcount

from emptyseat.bots.learned import deck as decks
from emptyseat.bots.learned.memory import zeros
from emptyseat.games.cards.tricks import Ranking

if not cython.compiled:  # Compiled, these are the .pxd's constants.
    NO_CARD, MOST_ZONES, MOST_ANCHORS = -1, 64, 8
    # A zone's cards may be in a hand, were played to tricks, lie on the table, or are only out
    # of the way. A zone that is MARKED holds no cards, but says something of whole suits.
    LIVE, PLAYED, LAID, WASTE, MARKED = range(5)

_TRUMPS = cython.declare(cython.int, decks.TRUMPS)
_ODD_CARDS = cython.declare(cython.int, decks.ODD_CARDS)
_ONE = cython.declare(cython.ulonglong, 1)


class Order:
    """Each card's suit in play and its place there, under one ranking."""

    def __init__(self, deck: decks.Deck, ranking: Ranking | None) -> None:
        suit: cython.int
        place: cython.int
        card: cython.int
        self.suit, self.place, self.rank, self.printed_suit, self.printed_rank = [
            zeros("i", decks.MOST_CARDS) for _ in range(5)
        ]
        self.card, self.cards = zeros("i", SUITS, decks.MOST_IN_A_SUIT), zeros("Q", SUITS)
        self.same_rank = zeros("Q", decks.MOST_CARDS, SUITS)
        """By printed rank."""
        for suit, cards in enumerate(deck.suits_under(ranking)):
            for place, card in enumerate(cards):
                self.suit[card], self.place[card], self.card[suit, place] = suit, place, card
                self.printed_suit[card], self.printed_rank[card] = deck.suit[card], deck.rank[card]
                self.rank[card] = -1 - place if suit == _TRUMPS else deck.rank[card]
                self.cards[suit] |= _ONE << place
                self.same_rank[self.printed_rank[card], suit] |= _ONE << place

    def beats(self, card: cython.int, best: cython.int) -> cython.bint:
        if self.suit[card] == self.suit[best]:
            return cython.cast(cython.bint, self.place[card] > self.place[best])
        return cython.cast(cython.bint, self.suit[card] == _TRUMPS or self.suit[best] == _ODD_CARDS)

    def in_play(self, printed_suit: cython.int) -> cython.int:
        return printed_suit if self.cards[printed_suit] else _TRUMPS


class Cards:
    """Takes in where a view shows cards, and then describes them to a position."""

    def __init__(self, position: Position, order: Order, has_tricks: cython.bint) -> None:
        self.position, self.has_tricks = position, has_tricks
        self.hands, self.out = zeros("Q", MOST_SEATS, SUITS), zeros("Q", SUITS)
        self.zone_cards = zeros("Q", MOST_ZONES, SUITS)
        self.zone_key, self.zone_use = zeros("I", MOST_ZONES), zeros("i", MOST_ZONES)
        self.anchor_key = zeros("I", MOST_ANCHORS)
        self.anchor_suit, self.anchor_card = zeros("i", MOST_ANCHORS), zeros("i", MOST_ANCHORS)
        self.clear(order)

    def clear(self, order: Order) -> cython.void:
        seat: cython.int
        suit: cython.int
        self.order = order
        self.zones = self.anchors = self.laid = self.best_seat = 0
        self.led, self.best = NO_SUIT, NO_CARD
        for seat in range(MOST_SEATS):
            for suit in range(SUITS):
                self.hands[seat, suit] = 0

    def hold(self, seat: cython.int, card: cython.int) -> cython.void:
        suit: cython.int = self.order.suit[card]
        if not seat and self.hands[0, suit] >> self.order.place[card] & 1:
            self.position.suit(suit, feature("held again", self.order.rank[card]))
        self.hands[seat, suit] |= _ONE << self.order.place[card]

    def zone(self, key: cython.uint, use: cython.int) -> cython.int:
        """The zone with this key, which is opened if it is new. The last takes any overflow."""
        zone: cython.int
        suit: cython.int
        for zone in range(self.zones):
            if self.zone_key[zone] == key or zone == MOST_ZONES - 1:
                return zone
        self.zone_key[self.zones], self.zone_use[self.zones] = key, use
        for suit in range(SUITS):
            self.zone_cards[self.zones, suit] = 0
        self.zones += 1
        return self.zones - 1

    def put(self, zone: cython.int, card: cython.int) -> cython.void:
        self.zone_cards[zone, self.order.suit[card]] |= _ONE << self.order.place[card]

    def mark(self, key: cython.uint, suit: cython.int) -> cython.void:
        self.zone_cards[self.zone(key, MARKED), suit] = 1

    def anchor(self, key: cython.uint, printed_suit: cython.int, card: cython.int) -> cython.void:
        if self.anchors < MOST_ANCHORS:
            self.anchor_key[self.anchors] = key
            self.anchor_suit[self.anchors], self.anchor_card[self.anchors] = printed_suit, card
            self.anchors += 1

    def lay(self, seat: cython.int, card: cython.int) -> cython.void:
        """Add a card to the trick on the table."""
        suit: cython.int = self.order.suit[card]
        self.position.whole(feature("on the table", card))
        self.position.whole(feature("has played", seat))
        self.position.suit(suit, feature("on the table", seat, self.order.rank[card]))
        if self.led == NO_SUIT and suit != _ODD_CARDS:
            self.led = suit
        if self.best == NO_CARD or self.order.beats(card, self.best):
            self.best, self.best_seat = card, seat
        self.laid += 1

    def describe(self) -> cython.void:
        suit: cython.int
        zone: cython.int
        anchor: cython.int
        for suit in range(SUITS):
            self.out[suit] = self.order.cards[suit] & ~self.hands[0, suit]
            for zone in range(self.zones):
                if self.zone_use[zone] != LIVE and self.zone_use[zone] != MARKED:
                    self.out[suit] &= ~self.zone_cards[zone, suit]
            if self.order.cards[suit]:
                self._describe_suit(suit)
        if self.has_tricks:
            self._describe_trick()
            return
        for anchor in range(self.anchors):
            card: cython.int = self.anchor_card[anchor]
            if card != NO_CARD:
                near: cython.int = _near(
                    self.hands[0, self.order.suit[card]], self.order.place[card]
                )
                like: cython.int = self._of_rank(address(self.hands[0, 0]), card)
                self.position.whole(feature("anchor fits", self.anchor_key[anchor], like, near))

    def _describe_suit(self, suit: cython.int) -> cython.void:
        i: cython.int
        held: cython.ulonglong = self.hands[0, suit]
        out: cython.ulonglong = self.out[suit]
        self.position.suit(suit, feature("suit", suit))
        self.position.suit(suit, feature("number held", popcount(held)))
        self.position.suit(suit, feature("number out", popcount(out)))
        while held:
            self._describe_held(self.order.card[suit, lowest(held)])
            held &= held - 1
        while out:
            self.position.suit(suit, feature("out", self.order.card[suit, lowest(out)]))
            out &= out - 1
        for i in range(self.anchors):
            # In the usual order of suits, this is 0 for the same suit and 3 for the same colour.
            kinship: cython.int = suit ^ self.anchor_suit[i] if suit < _TRUMPS else -suit
            self.position.suit(suit, feature("anchor's kin", self.anchor_key[i], kinship))
        for i in range(self.zones):
            if self.zone_cards[i, suit]:
                self._describe_zone(i, suit)

    def _describe_held(self, card: cython.int) -> cython.void:
        anchor: cython.int
        suit: cython.int = self.order.suit[card]
        place: cython.int = self.order.place[card]
        rank: cython.int = self.order.printed_rank[card]
        held: cython.ulonglong = self.hands[0, suit]
        self.position.suit(suit, feature("held", card))
        self.position.suit(suit, feature("held rank", self.order.rank[card]))
        if not self.has_tricks:
            like: cython.int = self._of_rank(address(self.hands[0, 0]), card)
            self.position.suit(suit, feature("held with", like, _near(held, place)))
            self.position.suit(suit, feature("held of a rank", rank, like))
            return
        higher: cython.int = _above(held, place, 3)
        lower: cython.int = _below(held, place, 3)
        if higher < 3:
            self.position.suit(suit, feature("high card", higher, _above(self.out[suit], place, 7)))
        if lower < 3:
            self.position.suit(suit, feature("low card", lower, _below(self.out[suit], place, 7)))
        for anchor in range(self.anchors):
            kinship: cython.int = self.order.printed_suit[card] ^ self.anchor_suit[anchor]
            self.position.whole(feature("held kin", self.anchor_key[anchor], kinship, rank))

    def _describe_zone(self, zone: cython.int, suit: cython.int) -> cython.void:
        key: cython.uint = self.zone_key[zone]
        use: cython.int = self.zone_use[zone]
        cards: cython.ulonglong = self.zone_cards[zone, suit]
        held: cython.ulonglong = self.hands[0, suit]
        if use == MARKED:
            self.position.suit(suit, feature("marked", key))
            if suit == self.led:
                self.position.whole(feature("marked in the suit led", key))
        elif use == PLAYED:
            top: cython.int = self.order.rank[self.order.card[suit, highest(cards)]]
            self.position.suit(suit, feature("number played", key, popcount(cards)))
            self.position.suit(suit, feature("highest played", key, top))
        elif use != WASTE:
            if use == LIVE:
                cards &= self.out[suit] | held
            others: cython.ulonglong = cards & ~held
            if others:
                low: cython.int = lowest(others)
                under: cython.int = _below(held, low, 3)
                self.position.suit(suit, feature("number there", key, min(popcount(others), 6)))
                self.position.suit(suit, feature("lowest there", key, under, _above(held, low, 3)))
            while cards:
                rank: cython.int = self.order.rank[self.order.card[suit, lowest(cards)]]
                is_held: cython.int = held >> lowest(cards) & 1
                self.position.suit(suit, feature("there", key, rank, is_held))
                cards &= cards - 1

    def _describe_trick(self) -> cython.void:
        self.position.whole(feature("cards on the table", self.laid))
        if self.best == NO_CARD:
            return
        suit: cython.int = self.order.suit[self.best]
        place: cython.int = self.order.place[self.best]
        self.position.suit(self.led, feature("led", self.laid))
        self.position.whole(feature("led", self.led))
        self.position.whole(feature("winning seat", self.best_seat, suit == self.led))
        self.position.whole(feature("winning rank", self.order.rank[self.best]))
        self.position.whole(feature("out above the winner", _above(self.out[suit], place, 6)))
        self.position.whole(feature("out below the winner", _below(self.out[suit], place, 6)))

    def describe_secrets(self, seats: cython.int) -> cython.void:
        """Who holds what, and how each card ranks among all that are held."""
        suit: cython.int
        seat: cython.int
        for suit in range(SUITS):
            every: cython.ulonglong = 0
            for seat in range(seats):
                every |= self.hands[seat, suit]
            for seat in range(seats if every else 0):
                held: cython.ulonglong = self.hands[seat, suit]
                self.position.add(SECRET, suit, feature("number held", seat, popcount(held)))
                while held:
                    place: cython.int = lowest(held)
                    card: cython.int = self.order.card[suit, place]
                    held &= held - 1
                    if seat:
                        self.position.add(SECRET, suit, feature("held", seat, card))
                    if self.has_tricks:
                        higher: cython.int = _above(every, place, 64)
                        lower: cython.int = _below(every, place, 64)
                        standing: cython.int = higher if higher <= lower else -1 - lower
                        key: cython.uint = feature("standing", seat, standing, suit == _TRUMPS)
                    else:
                        like: cython.int = self._of_rank(address(self.hands[seat, 0]), card)
                        key = feature("held with", seat, like, _near(self.hands[seat, suit], place))
                    self.position.add(SECRET, suit, key)

    def describe_move(self, verb: cython.uint, card: cython.int) -> cython.void:
        """One card of a move."""
        i: cython.int
        suit: cython.int = self.order.suit[card]
        place: cython.int = self.order.place[card]
        rank: cython.int = self.order.printed_rank[card]
        self._describe_play(verb, card)
        if not self.has_tricks:
            self._describe_meld(verb, card)
        for i in range(self.anchors):
            kinship: cython.int = self.order.printed_suit[card] ^ self.anchor_suit[i]
            self.position.move(feature("anchor's kin", self.anchor_key[i], kinship, rank))
        for i in range(self.zones):
            if self.zone_use[i] == LIVE:
                key: cython.uint = self.zone_key[i]
                live: cython.ulonglong = self.zone_cards[i, suit] & self.out[suit]
                if self.zone_cards[i, suit] >> place & 1:
                    self.position.move(feature("was there", key))
                if live:
                    higher: cython.int = _above(live, place, 2)
                    self.position.move(feature("beside", key, higher, _below(live, place, 2)))

    def _describe_play(self, verb: cython.uint, card: cython.int) -> cython.void:
        """How high the card is, and whether it takes the trick."""
        suit: cython.int = self.order.suit[card]
        place: cython.int = self.order.place[card]
        held: cython.ulonglong = self.hands[0, suit]
        role: cython.int = 0 if self.led == NO_SUIT else 1 if suit == self.led else 2
        higher: cython.int = _above(held, place, 3)
        self.position.move(feature("card", verb, role, card))
        self.position.move(feature("rank", verb, role, self.order.rank[card]))
        self.position.move(feature("out above", verb, role, _above(self.out[suit], place, 8)))
        self.position.move(feature("out below", verb, role, _below(self.out[suit], place, 8)))
        self.position.move(feature("held around", verb, role, higher, _below(held, place, 3)))
        if self.best == NO_CARD:
            return
        wins: cython.bint = self.order.beats(card, self.best)
        closer: cython.int = 0  # Held cards that would win more cheaply, or lose more narrowly.
        while held:
            if self.order.beats(self.order.card[suit, lowest(held)], self.best) == wins:
                closer += lowest(held) < place if wins else lowest(held) > place
            held &= held - 1
        self.position.move(feature("wins", wins, role, self.laid))
        self.position.move(feature("wins by", wins, role, min(closer, 2)))

    def _describe_meld(self, verb: cython.uint, card: cython.int) -> cython.void:
        """What the card would make a set or a run with, in each place."""
        i: cython.int
        suit: cython.int = self.order.suit[card]
        place: cython.int = self.order.place[card]
        like: cython.int = self._of_rank(address(self.hands[0, 0]), card)
        like_out: cython.int = self._of_rank(address(self.out[0]), card)
        self.position.move(feature("of its rank", verb, like, like_out))
        self.position.move(feature("neighbours", verb, _near(self.hands[0, suit], place), like))
        self.position.move(feature("neighbours out", verb, _near(self.out[suit], place)))
        for i in range(self.zones):
            like = self._of_rank(address(self.zone_cards[i, 0]), card)
            near: cython.int = _near(self.zone_cards[i, suit], place)
            if (like or near) and self.zone_use[i] != MARKED:
                self.position.move(feature("fits there", self.zone_key[i], min(like, 2), near))
        for i in range(self.anchors):
            if self.anchor_card[i] != NO_CARD:
                gap: cython.int = self.order.printed_rank[card]
                gap -= self.order.printed_rank[self.anchor_card[i]]
                same: cython.bint = self.order.printed_suit[card] == self.anchor_suit[i]
                gap = min(max(gap, -4), 4)
                self.position.move(feature("from the anchor", self.anchor_key[i], gap, same))

    def describe_call(self, verb: cython.uint, printed_suit: cython.int) -> cython.void:
        """A move that names a suit: the hand, as it stands to that suit."""
        suit: cython.int
        for suit in range(SUITS):
            held: cython.ulonglong = self.hands[0, suit]
            while held:
                card: cython.int = self.order.card[suit, lowest(held)]
                kinship: cython.int = self.order.printed_suit[card] ^ printed_suit
                rank: cython.int = self.order.printed_rank[card]
                self.position.move(feature("held kin", verb, kinship, rank))
                held &= held - 1

    def _of_rank(self, cards: cython.p_ulonglong, card: cython.int) -> cython.int:
        """How many cards of a set have this card's rank."""
        suit: cython.int
        count: cython.int = 0
        rank: cython.int = self.order.printed_rank[card]
        for suit in range(SUITS):
            count += popcount(cards[suit] & self.order.same_rank[rank, suit])
        return count


@cython.cfunc
@cython.exceptval(check=False)
def _above(cards: cython.ulonglong, place: cython.int, most: cython.int) -> cython.int:
    return min(popcount(cards >> place >> 1), most)


@cython.cfunc
@cython.exceptval(check=False)
def _below(cards: cython.ulonglong, place: cython.int, most: cython.int) -> cython.int:
    return min(popcount(cards & (_ONE << place) - 1), most)


@cython.cfunc
@cython.exceptval(check=False)
def _near(cards: cython.ulonglong, place: cython.int) -> cython.int:
    """Which of the two places on either side hold a card."""
    return (cards >> place - 2 if place >= 2 else cards << 2 - place) & 0b11011
