# cython: auto_pickle=False
"""The network's inputs for a discard or a card: the position, each suit, and each choice.

They come from the mover's own cards and from what is public. Counts are scaled to about 1. Any
change to an input needs new weights.
"""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import highest, lowest, popcount
from cython.cimports.emptyseat.builtin.tarot.bots.master.memory_kernel import (
    EVERY_RANK,
    GARDE,
    JACK,
    KING,
    Memory,
    honour_points,
    masters,
)
from cython.cimports.emptyseat.builtin.tarot.bots.master.network_kernel import NO_PARENT, Sheet
from cython.cimports.emptyseat.builtin.tarot.bots.master.odds_kernel import Odds
from cython.cimports.emptyseat.builtin.tarot.bots.table_kernel import (
    EXCUSE,
    EXCUSE_SUIT,
    NONE,
    PETIT,
    RANKS,
    SUITS,
    TRUMPS,
    TWENTY_ONE,
)

CARD_INPUTS = 285
_SUIT_BLOCK = cython.declare(cython.int, 168)
_CARD_BLOCK = cython.declare(cython.int, 241)
_OTHERS = cython.declare(cython.int, 4)
_HIGH = cython.declare(cython.int, 14)
"""The rank of the lowest of the high trumps, which is the 15."""
_TOP = cython.declare(cython.int, TWENTY_ONE - PETIT)


class CardReader:
    """Describes the mover's choices: those that it is offered, or those that it finds."""

    def __init__(self, memory: Memory) -> None:
        self.memory, self.table, self.odds = memory, memory.table, Odds(memory)
        self.hand = [0 for _ in range(SUITS)]
        self.choices = [0 for _ in range(SUITS)]

    def find_choices(self) -> cython.int:
        """Take the legal cards as the offer, thin them out, and count what is left."""
        suit: cython.int
        for suit in range(SUITS):
            self.choices[suit] = self.memory.options(suit)
        return self.thin_out()

    def thin_out(self) -> cython.int:
        """Drop each card that equals the one below it, and a suit's middling small cards."""
        suit: cython.int
        count: cython.int = 0
        best: cython.int = self.table.best[self.table.ply]
        for suit in range(SUITS):
            options: cython.uint = self.choices[suit]
            upper: cython.uint = options & (options - 1)
            live: cython.uint = ~self.memory.gone[suit]
            if self.table.mover == self.table.taker and self.memory.contract <= GARDE:
                live &= ~self.table.hand[self.table.seats][suit]
            if best != NONE and self.table.suit_of[best] == suit:
                live |= self.table.bit(best)
            while upper:
                rank: cython.int = lowest(upper)
                below: cython.int = highest(live & (1 << rank) - 1)
                worth: cython.int = self.table.worth[suit * RANKS + rank]
                if options >> below & 1 and self.table.worth[suit * RANKS + below] == worth:
                    self.choices[suit] ^= 1 << rank
                upper &= upper - 1
            small: cython.uint = self.choices[suit] & (1 << JACK) - 1
            if suit < TRUMPS and small:
                self.choices[suit] ^= small ^ (1 << lowest(small) | 1 << highest(small))
            count += popcount(self.choices[suit])
        return count

    def first_choice(self) -> cython.int:
        suit: cython.int = 0
        while not self.choices[suit]:
            suit += 1
        return suit * RANKS + lowest(self.choices[suit])

    def offer(self, card: cython.int) -> cython.void:
        self.choices[self.table.suit_of[card]] |= self.table.bit(card)

    def describe(self, s: Sheet) -> cython.void:
        suit: cython.int
        self.odds.reckon()
        for suit in range(SUITS):
            self.hand[suit] = self.table.hand[self.table.mover][suit]
        s.clear()
        position: cython.int = s.open(NO_PARENT, 0)
        self._turn(s)
        self._trick(s)
        self._trumps(s)
        self._score(s)
        self._side_suits(s)
        for suit in range(SUITS):
            ranks: cython.uint = self.choices[suit]
            if not ranks:
                continue
            block: cython.int = s.open(position, _SUIT_BLOCK)
            s.one_of(max(suit - TRUMPS + 1, 0), 3)
            if suit < TRUMPS:
                self._suit(s, suit)
                self._others_in_suit(s, suit)
            while ranks:
                card: cython.int = suit * RANKS + lowest(ranks)
                s.open(block, _CARD_BLOCK)
                s.offer(card)
                if card != EXCUSE:
                    self._card(s, card)
                    self._prospects(s, card)
                ranks &= ranks - 1

    def _other(self, slot: cython.int) -> cython.int:
        """The seats after the mover, or NONE. The one just before it always has the last slot."""
        if slot == _OTHERS - 1:
            return self.odds.after(self.table.seats - 1)
        return self.odds.after(slot + 1) if slot < self.table.seats - 2 else NONE

    def _turn(self, s: Sheet) -> cython.void:
        size: cython.int
        seats: cython.int = self.table.seats
        later: cython.int = seats - 1 - self.table.on_table
        to_taker: cython.int = (self.table.taker + seats - self.table.mover) % seats
        playing: cython.bint = not self.memory.to_discard
        s.put(1)
        s.one_of(seats - 3, 3)
        for size in range(3, 6):
            s.one_of(to_taker * size + later if playing and size == seats else NONE, size * size)
        s.one_of(later if playing else NONE, 4)
        s.one_of(0 if not to_taker else 1 if self.odds.attacking else 2, 3)
        s.one_of(NONE if not to_taker else to_taker <= later, 2)
        s.put(not playing)
        s.one_of(self.memory.to_discard - 1, 6)
        s.one_of(self.memory.contract - GARDE - 1, 2)
        s.put(2.0 * self.table.trick / self.table.tricks)
        s.one_of(self.table.tricks - self.table.trick - 2, 6)
        s.put(self.table.trick == 0)
        s.put(self.memory.partner == NONE)
        s.put(self.table.called != NONE and self.memory.partner == self.table.taker)

    def _trick(self, s: Sheet) -> cython.void:
        """Also sets the `pot`, and the chances that the trick is `ours`, and that it `holds`."""
        led: cython.int = self.table.led[self.table.ply]
        best: cython.int = self.table.best[self.table.ply]
        lead: cython.int = self.table.ply - self.table.on_table
        foe: cython.double = 0
        friend: cython.double = 0
        self.pot = self.table.pot[self.table.ply]
        self.ours = self.holds = 0.0
        if best != NONE:
            self.odds.challenge(led, best)
            foe, friend = self.odds.foe_beats, self.odds.friend_beats
            self.ours = self.odds.friendly[self.memory.holder()]
            self.holds = self.ours * (1 - foe * (1 - friend / 2))
            self.holds += (1 - self.ours) * friend * (1 - foe / 2)
        if self.table.ply_of[EXCUSE] >= lead:
            self.pot -= self.table.worth[EXCUSE] - 1
        s.one_of(0 if led == NONE else 1 if led == TRUMPS else 2 if best >= PETIT else 3, 4)
        s.put(self.ours)
        s.put(1 - self.ours if best != NONE else 0)
        s.put(self.memory.holder() == self.table.taker)
        s.put(self.pot * 0.1)
        s.put(self.table.ply_of[PETIT] >= lead)
        s.put(foe)
        s.put(friend)
        s.put(self.holds)

    def _trumps(self, s: Sheet) -> cython.void:
        slot: cython.int
        own: cython.uint = self.hand[TRUMPS]
        unseen: cython.uint = self.odds.unseen[TRUMPS]
        count: cython.int = popcount(own)
        led: cython.int = self.table.led[self.table.ply]
        longest: cython.double = 0
        foes_petit: cython.double = 0
        friends_petit: cython.double = 0
        s.put(count * 0.25)
        s.one_of(count, 10)
        s.put(popcount(unseen) * 0.15)
        s.one_of(popcount(unseen), 5)
        s.put(masters(own, unseen) * 0.4)
        s.put(popcount(own >> _HIGH) * 0.4)
        s.bits(own & 1 | own >> _TOP << 1 | (self.hand[EXCUSE_SUIT] != 0) << 2, 3)
        s.bits(unseen & 1 | unseen >> _TOP << 1 | (self.odds.unseen[EXCUSE_SUIT] != 0) << 2, 3)
        s.put(count * 0.25 if own & 1 else 0)
        s.put(count == self.table.tricks - self.table.trick)
        for slot in range(_OTHERS):
            seat: cython.int = self._other(slot)
            if seat == NONE:
                s.skip(6)
                continue
            friendly: cython.double = self.odds.friendly[seat]
            petit: cython.double = self.odds.holds(seat, TRUMPS, 1)
            s.put(self.odds.length[seat][TRUMPS] * 0.3)
            s.put(self.odds.lacks[seat][TRUMPS])
            s.put(self.odds.holds(seat, TRUMPS, EVERY_RANK >> _HIGH << _HIGH))
            s.put(self.odds.lacks[seat][led] if led != NONE else 0)
            s.put(self.memory.last_lead[seat] == TRUMPS)
            s.put(friendly)
            longest = max(longest, self.odds.length[seat][TRUMPS] * min(1.0, 2 - 2 * friendly))
            foes_petit += petit * (1 - friendly)
            friends_petit += petit * friendly
        s.put(longest * 0.3)
        s.put(max(count - longest, 0.0) * 0.5)
        s.put(max(longest - count, 0.0) * 0.3)
        s.put(foes_petit)
        s.put(friends_petit)
        taker: cython.int = self.table.taker
        s.put(self.odds.lacks[taker][TRUMPS] if taker != self.table.mover else 0)
        s.put(self.odds.holds(taker, TRUMPS, 1))
        s.put(self.odds.holds(taker, TRUMPS, 1 << _TOP))
        s.put(self.memory.rounds[TRUMPS] * 0.3)
        opener: cython.int = self.memory.opener[TRUMPS]
        s.one_of(NONE if opener == NONE else opener != taker, 2)

    def _score(self, s: Sheet) -> cython.void:
        seat: cython.int
        attack: cython.double = self.table.banked[0] if self.odds.knows_the_aside else 0
        defence: cython.double = 0
        oudlers: cython.double = 0
        lost_oudlers: cython.double = 0
        for seat in range(self.table.seats):
            attacks: cython.double = self.odds.attacks[seat]
            attack += attacks * self.memory.points[seat]
            defence += (1 - attacks) * self.memory.points[seat]
            oudlers += attacks * self.memory.oudlers(seat)
            lost_oudlers += (1 - attacks) * self.memory.oudlers(seat)
        s.put(attack * 0.02)
        s.put(defence * 0.02)
        s.put(oudlers * 0.5)
        s.put(lost_oudlers * 0.5)

    def _side_suits(self, s: Sheet) -> cython.void:
        suit: cython.int
        points: cython.int = 0
        unseen_points: cython.int = 0
        voids: cython.int = 0
        singletons: cython.int = 0
        kings: cython.int = 0
        winners: cython.int = 0
        forcing: cython.int = 0
        self.longest = 0
        for suit in range(TRUMPS):
            own: cython.uint = self.hand[suit]
            points += honour_points(own)
            unseen_points += honour_points(self.odds.unseen[suit])
            voids += not own
            singletons += popcount(own) == 1
            kings += own >> KING
            winners += masters(own, self.odds.unseen[suit])
            forcing += own != 0 and self.memory.barred[self.table.taker][suit] != 0
            self.longest = max(self.longest, popcount(own))
        s.put(points * 0.05)
        s.put(unseen_points * 0.025)
        s.put(voids * 0.5)
        s.put(singletons * 0.5)
        s.put(kings * 0.5)
        s.put(winners * 0.3)
        s.put(forcing)
        s.put(self.longest * 0.2)

    def _suit(self, s: Sheet, suit: cython.int) -> cython.void:
        own: cython.uint = self.hand[suit]
        unseen: cython.uint = self.odds.unseen[suit]
        count: cython.int = popcount(own)
        led: cython.int = self.table.led[self.table.ply]
        opener: cython.int = self.memory.opener[suit]
        room: cython.int = self.memory.to_discard
        called: cython.bint = (
            self.table.called != NONE and self.table.suit_of[self.table.called] == suit
        )
        s.put(count * 0.25)
        s.one_of(count - 1, 7)
        s.put(popcount(unseen) * 0.15)
        s.one_of(popcount(unseen), 5)
        s.bits(own >> JACK, 4)
        s.bits(unseen >> JACK, 4)
        s.put(honour_points(own) * 0.1)
        s.put(honour_points(unseen) * 0.1)
        s.put(masters(own, unseen) * 0.4)
        s.put(count == self.longest)
        s.one_of(self.memory.rounds[suit], 4)
        s.put(opener == self.table.taker)
        s.put(self.odds.friendly[opener] if opener != NONE else 0)
        s.put(opener == self.table.mover)
        s.one_of(NONE if led == NONE else suit == led, 2)
        s.one_of(self.memory.partner == NONE if called else NONE, 2)
        discarded: cython.uint = (
            self.table.hand[self.table.seats][suit] if self.odds.knows_the_aside else 0
        )
        s.put(popcount(discarded) * 0.4)
        s.one_of(own >> KING if room and popcount(own & (1 << KING) - 1) <= room else NONE, 2)

    def _others_in_suit(self, s: Sheet, suit: cython.int) -> cython.void:
        slot: cython.int
        taker: cython.int = self.table.taker
        no_foe_ruffs: cython.double = 1
        no_friend_ruffs: cython.double = 1
        for slot in range(_OTHERS):
            seat: cython.int = self._other(slot)
            if seat == NONE:
                s.skip(5)
                continue
            ruffs: cython.double = self.odds.ruffs(seat, suit)
            s.put(self.odds.lacks[seat][suit])
            s.put(ruffs)
            s.put(self.odds.length[seat][suit] * 0.3)
            s.put(self.memory.last_lead[seat] == suit)
            s.put(self.memory.thrown[seat][suit] > 0)
            no_foe_ruffs *= 1 - ruffs * (1 - self.odds.friendly[seat])
            no_friend_ruffs *= 1 - ruffs * self.odds.friendly[seat]
        s.put(1 - no_foe_ruffs)
        s.put(1 - no_friend_ruffs)
        s.put(popcount(self.memory.chien[suit]) * 0.4)
        s.put(popcount(self.memory.played[taker][suit]) * 0.4)
        if taker != self.table.mover:
            s.put(self.odds.lacks[taker][suit])
            s.put(self.odds.ruffs(taker, suit))
            s.put(self.odds.length[taker][suit] * 0.3)
            s.put(self.memory.barred[taker][suit] != 0)
            s.put(not self.memory.played[taker][suit] | self.memory.barred[taker][suit])
            s.put(self.odds.sure[taker][suit] >> KING)

    def _card(self, s: Sheet, card: cython.int) -> cython.void:
        suit: cython.int = self.table.suit_of[card]
        rank: cython.int = card - suit * RANKS
        below: cython.uint = self.table.bit(card) - 1
        trump: cython.bint = suit == TRUMPS
        unseen: cython.uint = self.odds.unseen[suit]
        above: cython.int = popcount(unseen >> rank)
        own_above: cython.int = popcount(self.hand[suit] >> rank) - 1
        own_below: cython.int = popcount(self.hand[suit] & below)
        s.one_of(NONE if trump else max(rank - JACK + 1, 0), 5)
        s.one_of(NONE if not trump else 0 if card == PETIT else 1 + (card == TWENTY_ONE), 3)
        s.put((self.table.worth[card] - 1) * 0.2)
        s.put(0 if trump else rank * 0.1)
        s.put(rank * 0.07 if trump else 0)
        s.one_of(min(above, 4) + 5 * trump, 10)
        s.put(above * 0.15)
        s.put(popcount(unseen & below) * 0.15)
        s.put(0 if trump else honour_points(unseen & below) * 0.1)
        s.put(own_above * 0.3)
        s.put(own_below * 0.3)
        s.put(not own_above)
        s.put(not own_below)
        s.put(own_above >= above)
        s.put(own_below >= above)
        s.put(not (self.choices[suit] & below) >> trump)  # The least that may go, but the petit.
        s.put(self.odds.holds(self.table.taker, suit, EVERY_RANK & ~below))
        s.put(card == self.table.called)

    def _prospects(self, s: Sheet, card: cython.int) -> cython.void:
        """What is likely to come of the card in this trick."""
        suit: cython.int = self.table.suit_of[card]
        points: cython.double = (self.table.worth[card] - 1) * 0.2
        s.put(points if self.memory.to_discard else 0)
        if self.memory.to_discard:
            return
        leads: cython.bint = self.table.led[self.table.ply] == NONE
        led: cython.int = suit if leads else self.table.led[self.table.ply]
        tops: cython.bint = card > self.table.best[self.table.ply] and suit in (led, TRUMPS)
        holds: cython.double = self.holds
        if tops:
            self.odds.challenge(led, card)
            holds = 1 - self.odds.foe_beats * (1 - self.odds.friend_beats / 2)
        s.put(tops)
        s.put(1 - self.odds.foe_beats if tops else 0)
        s.put(self.odds.friend_beats if tops else 0)
        s.put(self.ours if tops else 0)
        s.put(holds)
        s.put(holds * (self.pot + self.table.worth[card]) * 0.1)
        s.put((1 - holds) * points)
        s.put(leads and suit == TRUMPS)
        s.put(holds if card == PETIT else 0)
        s.put(leads and card == PETIT)
