"""Partnership Spades with nil and bags. The referee, which alone knows every hand."""

from collections.abc import Sequence

from emptyseat.games import NO_SEAT, Chance, Event, EventLog, IllegalMove, State, deal_round
from spades.view import BIDS, NIL, NOTATION, PACK, RANKING, SPADES, SpadesOptions, SpadesView

RULES = {
    "bid_first": "every seat bids before a card is played",
    "bidding_is_over": "the bidding is over",
    "bid_too_high": "you and your partner can't bid more than 13 tricks between you",
    "not_your_card": "that card is not in your hand",
    "follow_suit": "you must follow suit",
    "spades_not_broken": "spades can't be led until one has been played",
}
WORDS = {"deal": "seat {seat} deals", "card": "seat {seat} plays {cards}"}
WORDS |= {"trick": "seat {seat} takes the trick"}
DEAL = Chance(len(PACK.names), new_round=True)
NIL_POINTS, BAG_LIMIT, BAG_PENALTY, LOSING_SCORE = 100, 10, 100, -200


class SpadesState(State[SpadesView]):
    def __init__(self, options: SpadesOptions) -> None:
        self.to_move, self.chance, self.log, self.options = None, DEAL, EventLog(WORDS), options
        self.totals, self.bags = (0,) * 4, (0,) * 4
        self.dealer = (options.first_seat - 2) % 4  # Each deal moves it on first.
        self.hands, self.bids, self.taken = [0] * 4, [None] * 4, [0] * 4
        self.tricks, self.trick = (), ()

    def shuffled(self, order: Sequence[int]) -> None:
        self.dealer = (self.dealer + 1) % 4
        self.chance, self.to_move = None, (self.dealer + 1) % 4
        self.hands = deal_round(order, 4, first=self.to_move)
        self.bids, self.taken, self.tricks = [None] * 4, [0] * 4, ()
        self.log.clear()
        self.log.tell("deal", self.dealer)

    def legal(self) -> tuple[str, ...]:
        if self.to_move is None:
            return ()
        if None in self.bids:
            return BIDS[: len(BIDS) - (self.bids[self.to_move - 2] or 0)]
        return PACK.show(self._playable())

    def default_move(self) -> str:
        return self.legal()[:4][-1] if None in self.bids else self.legal()[0]  # Three, not nil.

    def play(self, move: str) -> str:
        seat, move = self.to_move, NOTATION.read(move, self.legal)
        if rule := self._rule_against(move):
            raise IllegalMove(RULES[rule], rule=rule)
        self.log.clear()
        self.to_move = (seat + 1) % 4
        if move in PACK.index:
            self._lay(seat, move)
        else:
            self.bids[seat] = BIDS.index(move)
            self.log.defer(_bid, seat, self.bids[seat])
        return move

    def view(self, seat: int) -> SpadesView:
        return SpadesView(
            seat=seat,
            to_move=self.to_move,
            legal=self.legal() if seat == self.to_move else (),
            options=self.options,
            scores=self.totals,
            bags=self.bags,
            dealer=self.dealer,
            bids=tuple(self.bids),
            taken=tuple(self.taken),
            hand=() if seat == NO_SEAT else PACK.show(self.hands[seat]),
            tricks=self.tricks,
            trick=self.trick,
        )

    def public_view(self) -> SpadesView:
        return self.view(NO_SEAT)

    def events(self) -> list[Event]:
        return self.log.read()

    def nearly_over(self) -> bool:
        return max(self.totals) + 60 >= self.options.points  # A usual bid would end it.

    def scores(self) -> list[int]:
        return list(self.totals)

    def unseen(self, seat: int) -> list[str]:
        return list(PACK.show(sum(self.hands) - self.hands[seat]))

    def _playable(self) -> int:
        hand = self.hands[self.to_move]
        if self.trick or sum(self.hands) & SPADES != SPADES:
            return RANKING.playable(hand, self.trick)
        return hand & ~SPADES or hand

    def _rule_against(self, move: str) -> str | None:
        if move not in PACK.index:
            if None not in self.bids:
                return "bidding_is_over"
            return None if move in self.legal() else "bid_too_high"
        card = 1 << PACK.index[move]
        if None in self.bids:
            return "bid_first"
        if card & self._playable():
            return None
        if not card & self.hands[self.to_move]:
            return "not_your_card"
        return "follow_suit" if self.trick else "spades_not_broken"

    def _lay(self, seat: int, card: str) -> None:
        self.hands[seat] ^= 1 << PACK.index[card]
        self.trick += ((seat, card),)
        self.log.tell("card", seat, card)
        if len(self.trick) == 4:
            self.to_move, _ = RANKING.winning(self.trick)
            self.taken[self.to_move] += 1
            self.tricks, self.trick = (*self.tricks, self.trick), ()
            self.log.tell("trick", self.to_move)
            if len(self.tricks) == 13:
                self._score_the_hand()

    def _score_the_hand(self) -> None:
        totals, bags = [], []
        for side in (0, 1):
            points, left = score(self.bids[side::2], self.taken[side::2], self.bags[side])
            totals.append(self.totals[side] + points)
            bags.append(left)
            self.log.defer(_scored, side, points)
        self.totals, self.bags = tuple(totals * 2), tuple(bags * 2)
        low, high = sorted(totals)
        over = low < high and (high >= self.options.points or low <= LOSING_SCORE)
        self.to_move, self.chance = None, None if over else DEAL


def score(bids: Sequence[int], taken: Sequence[int], bags: int) -> tuple[int, int]:
    """A side's points for a hand, and its bags after it. A failed nil's tricks still count."""
    nils = [tricks for bid, tricks in zip(bids, taken, strict=True) if bid == NIL]
    points = sum(-NIL_POINTS if tricks else NIL_POINTS for tricks in nils)
    if (over := sum(taken) - sum(bids)) < 0:
        return points - 10 * sum(bids), bags
    penalties, bags = divmod(bags + over, BAG_LIMIT)
    return points + 10 * sum(bids) + over - BAG_PENALTY * penalties, bags


def _bid(seat: int, tricks: int) -> Event:
    return Event("bid", f"seat {seat} bids {tricks or 'nil'}", seat, detail={"tricks": tricks})


def _scored(side: int, points: int) -> Event:
    text = f"seat {side} and seat {side + 2} score {points}"
    return Event("score", text, side, detail={"points": points})
