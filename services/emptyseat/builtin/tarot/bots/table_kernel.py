"""Tarot's play and scoring with every card face up. A test holds it to the referee.

A card has the referee's number, which is `suit * RANKS + rank` if the trumps are a fifth suit and
the Excuse is alone in a sixth. A hand is one mask of ranks for each of the six.
"""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import lowest

from emptyseat.bots.sampler_kernel import padded
from emptyseat.builtin.tarot import cards, scoring
from emptyseat.builtin.tarot.view import CHIEN_SIZE, HAND_SIZE

if not cython.compiled:  # Compiled, these are the .pxd's constants.
    NONE, RANKS, TRUMPS, EXCUSE_SUIT, SUITS = -1, cards.RANKS, 4, 5, 6
    PETIT, TWENTY_ONE, EXCUSE = cards.PETIT, cards.TWENTY_ONE, cards.EXCUSE
    # Room for the most seats, cards and tricks of any table, and one more of each.
    PLACES, PLIES, TRICKS = 6, 76, 25

_SUIT_OF = (*[min(card // RANKS, TRUMPS) for card in range(EXCUSE)], EXCUSE_SUIT)


class TarotTable:
    """To set it: `give` each place its cards, `call`, and `start`.

    The place after the last seat is the chien or the discards. A ply is one card played. `led`,
    `best` and `pot` describe the trick before each ply, and `banked` (half points) and `won` what
    the attack has before each trick, so taking a card back only steps a counter.
    """

    def __init__(
        self, seats: int, leader: int, handfuls: int = 0, slam_announced: bool = False
    ) -> None:
        self.suit_of = _SUIT_OF
        self.worth = cards.HALF_POINTS
        self.targets = scoring.TARGETS
        self.base_score = scoring.BASE_SCORE
        self.petit_bonus = scoring.PETIT_BONUS
        self.slam_bonus = scoring.SLAM_BONUS
        self.seats = seats
        self.tricks = HAND_SIZE[seats]
        self.chien_size = CHIEN_SIZE[seats]
        self.first_leader = leader
        self.handfuls = handfuls
        self.slam_announced = slam_announced
        self.keen_hunters = False  # For playouts: the petit is hunted even where that will fail.
        self.hand = [[0] * SUITS for _ in range(PLACES)]
        self.attacks = [False for _ in range(PLACES)]
        self.mover, self.on_table = leader, 0
        self.card_at = padded([], PLIES)
        self.seat_at = padded([], PLIES)
        self.led = padded([], PLIES)
        self.best = padded([], PLIES)
        self.pot = padded([], PLIES)
        self.ply_of = padded([], len(_SUIT_OF))
        self.winner = padded([], TRICKS)
        self.banked = padded([], TRICKS)
        self.won = padded([], TRICKS)

    def give(self, place: cython.int, plain: cython.ulonglong, trumps: cython.uint) -> cython.void:
        """`plain` is the cards below the petit, and `trumps` the rest, shifted down to bit 0."""
        suit: cython.int
        for suit in range(TRUMPS):
            self.hand[place][suit] = plain >> suit * RANKS & (1 << RANKS) - 1
        self.hand[place][TRUMPS] = trumps & (1 << EXCUSE - PETIT) - 1
        self.hand[place][EXCUSE_SUIT] = self.bit(EXCUSE) if trumps >> EXCUSE - PETIT else 0

    def call(self, taker: cython.int, called: cython.int) -> cython.void:
        """Settle the sides. `called` is NONE with fewer than five seats."""
        seat: cython.int
        self.taker, self.called = taker, called
        for seat in range(self.seats):
            self.attacks[seat] = seat == taker or (
                called != NONE and self.hand[seat][self.suit_of[called]] & self.bit(called) != 0
            )

    def start(
        self, multiplier: cython.int, aside_attacks: cython.bint, head_start: cython.int
    ) -> cython.void:
        """The attack begins `head_start` half points ahead."""
        suit: cython.int
        aside: cython.uint
        self.multiplier = multiplier
        self.attacks[self.seats] = aside_attacks
        self.ply_of[PETIT] = self.ply_of[TWENTY_ONE] = self.ply_of[EXCUSE] = NONE
        self.ply = self.trick = 0
        self.banked[0] = head_start
        for suit in range(SUITS if aside_attacks else 0):
            aside = self.hand[self.seats][suit]
            while aside:
                self.banked[0] += self.worth[suit * RANKS + lowest(aside)]
                aside &= aside - 1
        self._open_trick(self.first_leader)

    def due_suit(self) -> cython.int:
        """The suit that the mover must play unless it plays the Excuse, or NONE if it is free."""
        led: cython.int = self.led[self.ply]
        if led == NONE or self.hand[self.mover][led]:
            return led
        return TRUMPS if self.hand[self.mover][TRUMPS] else NONE

    def options(self, suit: cython.int) -> cython.uint:
        """The ranks that the mover may play in one suit."""
        held: cython.uint = self.hand[self.mover][suit]
        due: cython.int = self.due_suit()
        best: cython.int = self.best[self.ply]
        if suit == EXCUSE_SUIT:
            return held
        if due != NONE and due != suit:
            return 0
        if suit == TRUMPS and best >= PETIT and held > self.bit(best):
            return held & ~(self.bit(best) - 1)
        opening: cython.bint = self.trick == 0 and best == NONE and self.called != NONE
        if opening and suit == self.suit_of[self.called]:
            return held & self.bit(self.called)
        return held

    def play(self, card: cython.int) -> cython.void:
        suit: cython.int = self.suit_of[card]
        ply: cython.int = self.ply
        led: cython.int = self.led[ply]
        self.hand[self.mover][suit] ^= self.bit(card)
        self.card_at[ply], self.seat_at[ply], self.ply_of[card] = card, self.mover, ply
        if led == NONE and card != EXCUSE:
            led = suit
        tops: cython.bint = card > self.best[ply] and suit in (led, TRUMPS)
        self.ply += 1
        self.led[ply + 1] = led
        self.best[ply + 1] = card if tops else self.best[ply]
        self.pot[ply + 1] = self.pot[ply] + self.worth[card]
        self.on_table += 1
        self.mover = self.mover + 1 if self.mover + 1 < self.seats else 0
        if self.on_table == self.seats:
            self._end_trick()

    def undo(self) -> cython.void:
        if self.on_table == 0:
            self.trick -= 1
            self.on_table = self.seats
        self.on_table -= 1
        self.ply -= 1
        card: cython.int = self.card_at[self.ply]
        self.mover = self.seat_at[self.ply]
        self.hand[self.mover][self.suit_of[card]] ^= self.bit(card)

    def unit(self) -> cython.int:
        """What each defender pays for the finished hand."""
        half_points: cython.int = self.banked[self.tricks]
        excuse: cython.bint = self._attack_gets_the_excuse()
        if excuse != self._captured_by_attack(EXCUSE):
            # Half a point goes the other way in exchange.
            half_points += (self.worth[EXCUSE] - 1) * (1 if excuse else -1)
        oudlers: cython.int = (
            excuse + self._captured_by_attack(PETIT) + self._captured_by_attack(TWENTY_ONE)
        )
        surplus: cython.int = half_points - 2 * self.targets[oudlers]
        margin: cython.int = (abs(surplus) + 1) // 2
        stake: cython.int = (self.base_score + margin) * self.multiplier + self.handfuls
        return (stake if surplus >= 0 else -stake) + self._bonuses()

    def share(self, seat: cython.int) -> cython.int:
        """How many units a seat scores."""
        other: cython.int
        units: cython.int = 0
        if seat != self.taker:
            return 1 if self.attacks[seat] else -1
        for other in range(self.seats):
            if other != seat:
                units += -1 if self.attacks[other] else 1
        return units

    def bit(self, card: cython.int) -> cython.uint:
        """A card within the mask of its suit."""
        return 1 << card - self.suit_of[card] * RANKS

    def _captured_by_attack(self, oudler: cython.int) -> cython.bint:
        """Whether it lies in the attack's tricks, or in a chien that counts for the attack."""
        ply: cython.int = self.ply_of[oudler]
        return self.attacks[self.seats if ply == NONE else self.winner[ply // self.seats]]

    def _end_trick(self) -> cython.void:
        trick: cython.int = self.trick
        winner: cython.int = self.seat_at[self.ply_of[self.best[self.ply]]]
        if trick == self.tricks - 1 and self._excuse_crowns_a_slam():
            winner = self.seat_at[trick * self.seats]
        self.winner[trick] = winner
        self.won[trick + 1] = self.won[trick] + self.attacks[winner]
        self.banked[trick + 1] = self.banked[trick] + self.attacks[winner] * self.pot[self.ply]
        self.trick += 1
        self._open_trick(winner)

    def _open_trick(self, leader: cython.int) -> cython.void:
        self.mover, self.on_table = leader, 0
        self.led[self.ply] = self.best[self.ply] = NONE
        self.pot[self.ply] = 0

    def _excuse_crowns_a_slam(self) -> cython.bint:
        last: cython.int = self.tricks - 1
        lead: cython.int = last * self.seats
        unbeaten: cython.int = last if self.attacks[self.seat_at[lead]] else 0
        return self.card_at[lead] == EXCUSE and self.won[last] == unbeaten

    def _attack_gets_the_excuse(self) -> cython.bint:
        ply: cython.int = self.ply_of[EXCUSE]
        if ply == NONE:
            return self.attacks[self.seats]
        attacks: cython.bint = self.attacks[self.seat_at[ply]]
        trickless: cython.bint = self.won[self.tricks] == (0 if attacks else self.tricks)
        early: cython.bint = ply < (self.tricks - 1) * self.seats
        return attacks == (early or trickless or self._excuse_crowns_a_slam())

    def _bonuses(self) -> cython.int:
        won: cython.int = self.won[self.tricks]
        slams: cython.int = (won == self.tricks) - (won == 0)
        if self.slam_announced:
            slams += 1 if won == self.tricks else -1
        last: cython.int = self.tricks - 1 - self._excuse_crowns_a_slam()
        petit: cython.int = 0
        if self.ply_of[PETIT] >= last * self.seats:
            petit = 1 if self._captured_by_attack(PETIT) else -1
        return slams * self.slam_bonus + petit * self.petit_bonus * self.multiplier
