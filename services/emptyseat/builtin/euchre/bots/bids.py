"""Habits of bidding. Each gives a move, or None if it doesn't apply."""

from emptyseat.builtin.euchre.bidding import PASS, SEATS, Contract, contracts_open
from emptyseat.builtin.euchre.bots.bidding_kernel import Bidder
from emptyseat.builtin.euchre.bots.tuning import TUNING
from emptyseat.builtin.euchre.cards import PACK, RANKINGS, RANKS, TEN, next_suit
from emptyseat.builtin.euchre.knowledge import upcard_of
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.games.cards.pack import each


class Auction:
    """A seat's turn to bid, and what its hand would be in the best suit that it may name."""

    def __init__(self, view: EuchreView) -> None:
        self.turn, self.upcard = len(view.bids), upcard_of(view)
        self.stuck = PASS not in view.legal
        self.we_need = view.options.points - view.score[view.seat % 2]
        self.they_need = view.options.points - view.score[1 - view.seat % 2]
        self.against_the_dealer = view.seat % 2 != view.dealer % 2

        bidder, dealt = Bidder(self.upcard, view.options, TUNING), PACK.mask(view.hand)
        self._bidder, self._dealt = bidder, dealt
        contracts = contracts_open(view.seat, self.turn, self.upcard // RANKS)
        suits = sorted({contracts[bid].trump for bid in view.legal if bid != PASS})
        trump = max(suits, key=lambda suit: bidder.prospects(self.turn, dealt, suit))
        self.ranking = RANKINGS[trump]
        self.first_round = self.turn < SEATS
        self.bid = Contract(view.seat, trump, alone=False, ordered=self.first_round).bid
        self.bid_alone = Contract(view.seat, trump, alone=True, ordered=self.first_round).bid
        self.only_alone = self.bid not in view.legal
        takes_the_upcard = self.first_round and view.seat == view.dealer
        self.hand = bidder.picked_up(dealt) if takes_the_upcard else dealt
        self.trumps = self.hand & self.ranking.trumps
        self.strength = bidder.strength(self.hand, trump)
        """Of the cards alone. The verdicts below also weigh the seat and the upcard."""
        self.to_spare = bidder.to_bid(self.turn, dealt, trump)
        self.worth_a_bid = self.to_spare >= 0
        self.worth_a_loner = bidder.to_go_alone(self.turn, dealt, trump) >= 0

    @property
    def has_a_lone_hand(self) -> bool:
        """The three top trumps, or any three in a hand that is strong enough for this seat."""
        if self.trumps.bit_count() < 3:
            return False
        third_best = sorted(each(self.trumps), key=self.ranking.power.__getitem__)[-3]
        return self.worth_a_loner or not self.ranking.above[third_best] & ~self.trumps

    @property
    def is_outranked(self) -> bool:
        """Whether an opponent would pick up a trump above all of ours, and so take a trick."""
        gives_the_upcard = self.first_round and self.against_the_dealer
        return gives_the_upcard and not self.trumps & self.ranking.above[self.upcard]

    def to_spare_next_round(self) -> float:
        """The strength that the best of the other suits would have to spare, if all passed."""
        turn = self.turn + SEATS
        return self._bidder.to_bid(turn, self._dealt, self._bidder.best_suit(turn, self._dealt))


def go_alone_or_pass(auction: Auction) -> str | None:
    """Without the choice of keeping partner, a lighter hand is worth a loner."""
    if not auction.only_alone:
        return None
    worth_it = auction.stuck or auction.strength >= TUNING.alone_or_pass_bar
    return auction.bid_alone if worth_it else PASS


def go_alone_on_a_great_hand(auction: Auction) -> str | None:
    return auction.bid_alone if auction.strength >= TUNING.medium_alone_bar else None


def bid_a_good_hand(auction: Auction) -> str | None:
    return auction.bid if auction.strength >= TUNING.medium_bid_bar else None


def keep_partner_when_the_match_is_in_reach(auction: Auction) -> str | None:
    """Going alone only turns two points into four, which is no use to a side that needs two."""
    return auction.bid if auction.has_a_lone_hand and auction.we_need <= 2 else None


def keep_partner_when_five_are_impossible(auction: Auction) -> str | None:
    """An opponent would pick up a trump above all of ours, or we have two hopeless suits."""
    if not auction.has_a_lone_hand:
        return None
    ranking = auction.ranking
    sides = [auction.hand & suit for suit in ranking.side_suits]
    hopeless = sum(ranking.power[ranking.top(cards)] <= TEN for cards in sides if cards)
    return auction.bid if auction.is_outranked or hopeless >= 2 else None


def go_alone_on_three_good_trumps(auction: Auction) -> str | None:
    return auction.bid_alone if auction.has_a_lone_hand else None


def call_next(auction: Auction) -> str | None:
    """A dealer's side that turns a suit down seldom has the bowers of that colour."""
    is_next = auction.ranking.trump == next_suit(auction.upcard // RANKS)
    return auction.bid if is_next and auction.against_the_dealer and auction.worth_a_bid else None


def bid_three_trumps_with_the_right(auction: Auction) -> str | None:
    has_the_right = auction.trumps >> auction.ranking.right_bower & 1
    return auction.bid if has_the_right and auction.trumps.bit_count() >= 3 else None


def wait_for_a_better_suit(auction: Auction) -> str | None:
    """A thin order is passed up by a hand that can call another suit in the second round."""
    if not (auction.first_round and auction.worth_a_bid):
        return None
    other_suit = auction.to_spare_next_round() + TUNING.wait_within
    return PASS if auction.to_spare < TUNING.wait_share * other_suit else None


def bid_by_seat_and_upcard(auction: Auction) -> str | None:
    return auction.bid if auction.worth_a_bid else None


def order_to_block_a_loner(auction: Auction) -> str | None:
    """At 9 to 6 or 7, only a loner loses the match this hand. Without a stopper, give up two."""
    at_the_bridge = auction.turn == 0 and auction.we_need == 1 and auction.they_need in (3, 4)
    ranking, trumps = auction.ranking, auction.trumps
    stopper = trumps and ranking.above[ranking.top(trumps)].bit_count() < trumps.bit_count()
    return auction.bid if at_the_bridge and not stopper else None


def name_the_best_suit_when_stuck(auction: Auction) -> str | None:
    return auction.bid if auction.stuck else None


def pass_a_weak_hand(auction: Auction) -> str:
    return PASS
