# cython: auto_pickle=False
"""Hands of self-play at one size of table, and what the three networks learn from each.

The bids' network learns the score that follows each bid. The cards' network learns by
actor-critic: a move is made likelier when the hand then goes better than the critic expected.
"""

import cython
from cython.cimports.emptyseat.bots.sampler_kernel import Rng, highest, popcount
from cython.cimports.emptyseat.builtin.tarot.bots.master.bids_kernel import bid_scale, describe_bids
from cython.cimports.emptyseat.builtin.tarot.bots.master.cards_kernel import CardReader
from cython.cimports.emptyseat.builtin.tarot.bots.master.memory_kernel import (
    GARDE,
    GARDE_CONTRE,
    Memory,
)
from cython.cimports.emptyseat.builtin.tarot.bots.master.network_kernel import MOST_CHOICES, Sheet
from cython.cimports.emptyseat.builtin.tarot.bots.table_kernel import (
    EXCUSE,
    EXCUSE_SUIT,
    NONE,
    SUITS,
    TRUMPS,
    TarotTable,
)
from cython.cimports.emptyseat.builtin.tarot.bots.taking_kernel import usual_call
from cython.cimports.emptyseat.builtin.tarot.training.critic_kernel import Story
from cython.cimports.emptyseat.builtin.tarot.training.learner_kernel import Learner

from emptyseat.builtin.tarot.view import CONTRACTS, HANDFUL_BONUS, MULTIPLIER, SEATS_WITH_A_CALL

_LAMBDA = cython.declare(cython.double, 0.8)
"""How much of the next turn's surprise a turn is credited with."""
_REWARD_SCALE = cython.declare(cython.double, 40)
_SOFT_MARGIN = cython.declare(cython.double, 5)
"""The points over which the step from a lost contract to a made one is spread."""
_MOST_BONUS = cython.declare(cython.int, 30)
"""A slam counts for no more, or its rare hands would drown the rest."""
_BID_NOISE = cython.declare(cython.double, 0.5)
"""The most by which the exploring seat misreads a bid's score."""
_LEAST_PULL = cython.declare(cython.double, 2e-5)
"""A smaller pull on a score isn't worth its time."""


class Turn:
    """One choice, kept until the hand's end shows what it was worth."""

    def __init__(self) -> None:
        self.seen = Sheet()
        self.chance = [0.0 for _ in range(MOST_CHOICES)]
        self.seat = self.choice = 0
        self.scale = self.surprise = 0.0

    def draw(self, rng: Rng) -> cython.void:
        """Choose by the softmax of the scores."""
        choice: cython.int
        total: cython.double = 0
        top: cython.double = self.seen.score[self.seen.best()]
        for choice in range(self.seen.choices):
            self.chance[choice] = _exp(self.seen.score[choice] - top)
            total += self.chance[choice]
        ticket: cython.double = rng.unit()
        for choice in range(self.seen.choices):
            self.chance[choice] /= total
            if ticket >= 0:
                self.choice = choice
            ticket -= self.chance[choice]


class SelfPlay:
    """One table, at which every seat plays by the same networks."""

    def __init__(
        self, seats: int, bids: Learner, cards: Learner, critic: Learner, rng: Rng
    ) -> None:
        self.bids, self.cards, self.critic, self.rng = bids, cards, critic, rng
        self.table = TarotTable(seats, 0)
        self.memory = Memory(self.table)
        self.reader, self.story = CardReader(self.memory), Story(self.memory)
        self.deck = list(range(EXCUSE + 1))
        self.bid_turns = [Turn() for _ in range(seats)]
        self.card_turns = [Turn() for _ in range(EXCUSE + 1)]
        self.handful_sizes = sorted(HANDFUL_BONUS[seats].items(), reverse=True)
        self.deals = self.hands = self.turns = 0
        self.squared_surprise = self.doubt = 0.0

    def learn_from_a_hand(self, curiosity: cython.double) -> cython.void:
        """`curiosity` is the bonus for keeping a choice in doubt: the weight of its entropy."""
        while True:
            self._deal()
            self._bid()
            if self.taker != NONE:
                break
            self._learn_bids()
        self._take()
        self._play()
        self._learn_bids()
        self._criticise(self._reward())
        self._learn_cards(curiosity)
        self.hands += 1

    def report(self) -> str:
        """Since the last report: deals taken, the critic's error, and cards not the favourite."""
        turns = max(self.turns, 1)
        report = (
            f"at {self.table.seats}, {self.hands / max(self.deals, 1.0):.0%} taken, "
            f"surprise {(self.squared_surprise / turns) ** 0.5:.3f}, doubt {self.doubt / turns:.2f}"
        )
        self.deals = self.hands = self.turns = 0
        self.squared_surprise = self.doubt = 0.0
        return report

    def _deal(self) -> cython.void:
        i: cython.int
        suit: cython.int
        t: TarotTable = self.table
        for i in range(t.seats + 1):
            for suit in range(SUITS):
                t.hand[i][suit] = 0
        for i in range(EXCUSE, -1, -1):
            other: cython.int = self.rng.below(i + 1)
            card: cython.int = self.deck[other]
            self.deck[other], self.deck[i] = self.deck[i], card
            t.hand[i // t.tricks][t.suit_of[card]] |= t.bit(card)
        self.deals += 1

    def _bid(self) -> cython.void:
        """One seat explores. Earlier bids teach nothing, as they would be judged by its whims."""
        seat: cython.int
        choice: cython.int
        explorer: cython.int = self.rng.below(self.table.seats)
        self.taker = self.contract = NONE
        self.bids_made = 0
        for seat in range(self.table.seats):
            turn: Turn = self.bid_turns[self.bids_made]
            describe_bids(turn.seen, self.table, seat, self.taker, self.contract)
            self.bids.network.score(turn.seen)
            most: cython.double = 0
            for choice in range(turn.seen.choices):
                score: cython.double = turn.seen.score[choice]
                if seat == explorer:
                    score += _BID_NOISE * (2 * self.rng.unit() - 1)
                scale: cython.double = bid_scale(turn.seen.move[choice], self.contract)
                if choice == 0 or score * scale > most:
                    turn.seat, turn.choice, turn.scale, most = seat, choice, scale, score * scale
            self.bids_made += seat >= explorer
            if turn.seen.move[turn.choice] != NONE:
                self.taker, self.contract = seat, turn.seen.move[turn.choice]
            if self.contract == GARDE_CONTRE:
                return

    def _take(self) -> cython.void:
        i: cython.int
        t: TarotTable = self.table
        t.call(self.taker, usual_call(t, self.taker) if t.seats == SEATS_WITH_A_CALL else NONE)
        t.handfuls = 0
        turned: cython.bint = self.contract <= GARDE
        for i in range(SUITS if turned else 0):
            t.hand[self.taker][i] |= t.hand[t.seats][i]
            t.hand[t.seats][i] = 0
        self.memory.begin(self.contract)
        for i in range(t.chien_size if turned else 0):
            self.memory.turn(self.deck[EXCUSE - i])

    def _play(self) -> cython.void:
        card: cython.int
        self.cards_chosen = self.story.length = 0
        while self.table.trick < self.table.tricks:
            if self.table.trick == 0 and not self.memory.to_discard:
                self._show_a_handful()
            if self.reader.find_choices() == 1:
                card = self.reader.first_choice()
            else:
                turn: Turn = self.card_turns[self.cards_chosen]
                self.cards_chosen += 1
                self.reader.describe(turn.seen)
                self.story.add_the_position()
                self.cards.network.score(turn.seen)
                turn.draw(self.rng)
                turn.seat = self.table.mover
                card = turn.seen.move[turn.choice]
            if self.memory.to_discard:
                self.memory.discard(card)
            else:
                self.memory.play(card)

    def _show_a_handful(self) -> cython.void:
        """The largest that the mover has: its lowest trumps, but the petit only if it must."""
        size: cython.int
        bonus: cython.int
        seat: cython.int = self.table.mover
        trumps: cython.uint = self.table.hand[seat][TRUMPS]
        for size, bonus in self.handful_sizes:
            if popcount(trumps) + (self.table.hand[seat][EXCUSE_SUIT] != 0) >= size:
                while popcount(trumps) > size:
                    trumps ^= 1 if trumps & 1 else 1 << highest(trumps)
                self.memory.show(seat, trumps)
                self.table.handfuls += bonus
                return

    def _reward(self) -> cython.double:
        """The attack's unit in a petite, smoothed so that every point counts for something."""
        t: TarotTable = self.table
        t.multiplier, t.handfuls = 1, 0
        bonus: cython.int = t._bonuses()
        stake: cython.int = t.unit() - bonus
        margin: cython.double = stake - t.base_score if stake > 0 else stake + t.base_score
        odds: cython.double = _exp(-2 * abs(margin + 0.5) / _SOFT_MARGIN)
        made: cython.double = (1 - odds) / (1 + odds) * (1 if stake > 0 else -1)
        bonus = max(-_MOST_BONUS, min(bonus, _MOST_BONUS))
        return (margin + t.base_score * made + bonus) / _REWARD_SCALE

    def _learn_bids(self) -> cython.void:
        i: cython.int
        unit: cython.int = 0
        if self.taker != NONE:
            self.table.multiplier = MULTIPLIER[CONTRACTS[self.contract]]
            unit = self.table.unit()
        for i in range(self.bids_made):
            turn: Turn = self.bid_turns[i]
            score: cython.double = unit * self.table.share(turn.seat) if unit else 0
            self.bids.nudge(turn.choice, score / turn.scale - turn.seen.score[turn.choice])
            self.bids.learn(turn.seen)

    def _criticise(self, reward: cython.double) -> cython.void:
        """From the last turn back, find each one's `surprise`, and teach the critic by it."""
        i: cython.int
        position: cython.int
        turns: cython.int = self.cards_chosen
        for i in range(self.story.length - 1, -1, -1):
            sheet: Sheet = self.story.sheets[i]
            self.critic.network.score(sheet)
            for position in range(sheet.choices - 1, -1, -1):
                turns -= 1
                turn: Turn = self.card_turns[turns]
                turn.surprise = reward - sheet.score[position]
                reward = sheet.score[position] + _LAMBDA * turn.surprise
                self.critic.nudge(position, turn.surprise)
            self.critic.learn(sheet)

    def _learn_cards(self, curiosity: cython.double) -> cython.void:
        i: cython.int
        choice: cython.int
        for i in range(self.cards_chosen):
            turn: Turn = self.card_turns[i]
            gain: cython.double = turn.surprise if self.table.attacks[turn.seat] else -turn.surprise
            mean: cython.double = 0
            for choice in range(turn.seen.choices):
                mean += turn.chance[choice] * turn.seen.score[choice]
            # The favourite takes up the others' pulls. If they didn't cancel, every score would
            # drift, the weights would swell, and the policy would stop exploring.
            best: cython.int = turn.seen.best()
            total: cython.double = 0
            for choice in range(turn.seen.choices):
                chance: cython.double = turn.chance[choice]
                pull: cython.double = gain * ((choice == turn.choice) - chance)
                pull += curiosity * chance * (mean - turn.seen.score[choice])
                if choice != best and abs(pull) > _LEAST_PULL:
                    self.cards.nudge(choice, pull)
                    total += pull
            self.cards.nudge(best, -total)
            self.cards.learn(turn.seen)
            self.squared_surprise += turn.surprise * turn.surprise
            self.doubt += 1 - turn.chance[best]
        self.turns += self.cards_chosen


def _exp(x: cython.double) -> cython.double:
    """Close to e to the x, for x up to 0. Unlike libm's, it is the same on every machine."""
    _: cython.int
    small: cython.double = max(x, -30.0) / 256
    power: cython.double = 1 + small + small * small / 2
    for _ in range(8):
        power *= power
    return power
