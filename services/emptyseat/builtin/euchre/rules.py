"""Euchre's referee."""

from collections.abc import Sequence

from emptyseat.builtin.euchre import events
from emptyseat.builtin.euchre.bidding import (
    ANSWERS,
    DEFEND,
    DEFEND_ALONE,
    KITTY,
    MOST_BIDS,
    PASS,
    SEATS,
    TRICKS,
    Contract,
    card_of,
    contracts_open,
    discard_move,
    discards,
    legal_bids,
)
from emptyseat.builtin.euchre.cards import PACK, RANKINGS, RANKS, EuchreRanking
from emptyseat.builtin.euchre.notation import read_move
from emptyseat.builtin.euchre.refusals import refusal
from emptyseat.builtin.euchre.view import EuchreOptions, EuchreView, Phase
from emptyseat.games import NO_SEAT, BadInput, Chance, Deal, Event, EventLog, State
from emptyseat.games.cards.pack import SUITS, Play, deal_round, names_in

_DEAL = Chance(len(PACK.names), new_round=True)
_REDEAL = Chance(len(PACK.names), new_round=True, redeal=True)
_DEALT = SEATS * TRICKS


class EuchreState(State[EuchreView]):
    def __init__(self, options: EuchreOptions) -> None:
        if max(options.score) >= options.points:
            raise BadInput(f"options.score: both sides must start below {options.points} points")
        self.to_move = None
        self.chance = _DEAL
        self.options = options
        self.phase: Phase = "deal"
        self.score = options.score
        self.dealer = options.dealer
        self.hands = [0] * SEATS
        self.upcard = ""
        self.log = EventLog(events.WORDS)
        self._clear_the_table()

    def shuffled(self, order: Sequence[int]) -> None:
        self._begin(deal_round(order[:_DEALT], SEATS, self._next_dealer() + 1), order[_DEALT])

    def dealt(self, deal: Deal) -> None:
        hands, kitty = PACK.read_deal(deal, SEATS)
        for seat, hand in enumerate(hands):
            if hand.bit_count() != TRICKS:
                raise BadInput(f"hands[{seat}]: a hand has five cards, not {hand.bit_count()}")
        if len(kitty) != KITTY:
            raise BadInput(f"rest: the kitty has four cards, upcard first, not {len(kitty)}")
        self._begin(hands, kitty[0])

    def legal(self) -> tuple[str, ...]:
        if self.to_move is None:
            return ()
        if self.phase == "bid":
            hand = self.hands[self.to_move]
            return legal_bids(len(self.bids), PACK.index[self.upcard], hand, self.options)
        if self.phase == "defend":
            return ANSWERS
        cards = self._ranking().arranged(self._choices(self.to_move))
        return tuple(map(discard_move, cards)) if self.phase == "discard" else cards

    def default_move(self) -> str:
        assert self.to_move is not None
        if self.phase == "defend":
            return DEFEND
        if self.phase != "bid":
            card = PACK.names[self._ranking().bottom(self._choices(self.to_move))]
            return discard_move(card) if self.phase == "discard" else card
        if len(self.bids) < MOST_BIDS - 1:
            return PASS
        # Even a dealer who may pass names a suit, or a table of absent players would never end.
        hand, legal = self.hands[self.dealer], self.legal()
        trumps = {
            bid: (hand & RANKINGS[call.trump].trumps).bit_count()
            for bid, call in contracts_open(
                self.dealer, len(self.bids), self._upcard_suit()
            ).items()
            if bid in legal
        }
        return max(trumps, key=trumps.__getitem__, default=PASS)

    def play(self, move: str) -> str:
        seat = self.to_move
        assert seat is not None
        move = read_move(move, self.legal)
        if not self._allows(seat, move):
            raise refusal(self.view(seat), move)
        self.log.clear()
        if self.phase == "bid":
            self._bid(seat, move)
        elif self.phase == "discard":
            self._discard(seat, card_of(move))
        elif self.phase == "defend":
            self._answer(seat, move)
        else:
            self._play_card(seat, move)
        return move

    def view(self, seat: int) -> EuchreView:
        return self._view(seat, self.hands[seat])

    def public_view(self) -> EuchreView:
        return self._view(NO_SEAT, hand=0)

    def _view(self, seat: int, hand: int) -> EuchreView:
        contract = self.contract
        return EuchreView(
            seat=seat,
            to_move=self.to_move,
            legal=self.legal() if seat == self.to_move else (),
            options=self.options,
            phase=self.phase,
            score=self.score,
            dealer=self.dealer,
            hand=self._ranking().arranged(hand) if contract else PACK.show(hand),
            upcard=self.upcard or None,
            bids=self.bids,
            trump=SUITS[contract.trump] if contract else None,
            maker=contract.maker if contract else None,
            alone=contract.alone if contract else False,
            discard=self.discard if seat == self.dealer else None,
            tricks=self.tricks,
            trick=self.trick,
            taken=self.taken,
        )

    def events(self) -> list[Event]:
        return self.log.read()

    def nearly_over(self) -> bool:
        """Whether a march or a euchre would end the match."""
        return max(self.score) + 2 >= self.options.points

    def scores(self) -> list[int]:
        return [self.score[seat % 2] for seat in range(SEATS)]

    def unseen(self, seat: int) -> list[str]:
        view = self.view(seat)
        seen = {*view.hand, view.upcard, view.discard, *names_in(*view.tricks, view.trick)}
        return [card for card in PACK.names if card not in seen]

    def report(self) -> dict[str, object]:
        return {"hands": [PACK.show(hand) for hand in self.hands]}

    def _clear_the_table(self) -> None:
        self.bids: tuple[Play, ...] = ()
        self.contract: Contract | None = None
        self.discard: str | None = None
        self.tricks: tuple[tuple[Play, ...], ...] = ()
        self.trick: tuple[Play, ...] = ()
        self.taken = (0, 0)

    def _next_dealer(self) -> int:
        return (self.dealer + 1) % SEATS if self.upcard else self.dealer

    def _begin(self, hands: list[int], upcard: int) -> None:
        self._clear_the_table()
        self.dealer = self._next_dealer()
        self.hands, self.upcard = hands, PACK.names[upcard]
        self.phase, self.chance, self.to_move = "bid", None, (self.dealer + 1) % SEATS
        self.log.clear()
        self.log.tell("deal", self.dealer, self.upcard)

    def _upcard_suit(self) -> int:
        return PACK.index[self.upcard] // RANKS

    def _ranking(self) -> EuchreRanking:
        assert self.contract is not None
        return RANKINGS[self.contract.trump]

    def _choices(self, seat: int) -> int:
        """The cards that the seat may discard or play."""
        if self.phase == "discard":
            return discards(self.hands[seat], PACK.index[self.upcard], self.options)
        return self._ranking().playable(self.hands[seat], self.trick)

    def _allows(self, seat: int, move: str) -> bool:
        if self.phase == "play":  # Most moves are cards, and a mask is quicker than a list.
            return move in PACK.index and bool(self._choices(seat) >> PACK.index[move] & 1)
        return move in self.legal()

    def _bid(self, seat: int, move: str) -> None:
        self.contract = contracts_open(seat, len(self.bids), self._upcard_suit()).get(move)
        self.bids += ((seat, move),)
        if self.contract is None:
            self._pass(seat)
            return
        self.log.defer(events.made_trump, self.contract)
        if self.contract.picks_up(self.dealer):
            self.hands[self.dealer] |= 1 << PACK.index[self.upcard]
            self.phase, self.to_move = "discard", self.dealer
        else:
            self._open_the_play()

    def _pass(self, seat: int) -> None:
        self.log.tell("pass", seat)
        self.to_move = (seat + 1) % SEATS
        if len(self.bids) == SEATS:
            self.log.tell("turn_down", seat, self.upcard)
        elif len(self.bids) == MOST_BIDS:
            self.log.tell("throw_in")
            self._ask_for(_REDEAL)

    def _discard(self, seat: int, name: str) -> None:
        self.hands[seat] ^= 1 << PACK.index[name]
        self.discard = name
        self.log.defer(events.discarded, seat, self.upcard)
        self._open_the_play()

    def _answer(self, seat: int, move: str) -> None:
        assert self.contract is not None
        self.bids += ((seat, move),)
        if move == DEFEND_ALONE:
            self.contract = self.contract._replace(lone_defender=seat)
        self.log.defer(events.answered, seat, move == DEFEND_ALONE)
        self._open_the_play(answers=sum(bid in ANSWERS for _, bid in self.bids))

    def _open_the_play(self, answers: int = 0) -> None:
        """First, any defender who has yet to answer a loner is asked."""
        assert self.contract is not None
        if (defender := self.contract.next_to_answer(answers, self.options)) is not None:
            self.phase, self.to_move = "defend", defender
        else:
            self.phase, self.to_move = "play", self.contract.leader(self.dealer, self.options)

    def _play_card(self, seat: int, name: str) -> None:
        assert self.contract is not None
        self.hands[seat] ^= 1 << PACK.index[name]
        self.trick += ((seat, name),)
        self.log.tell("card", seat, name)
        if len(self.trick) < len(self.contract.seats):
            self.to_move = self.contract.after(seat)
        else:
            self._end_trick(self.contract)

    def _end_trick(self, contract: Contract) -> None:
        winner, _ = self._ranking().winning(self.trick)
        self.log.defer(events.took, winner, self.trick)
        self.tricks += (self.trick,)
        self.trick = ()
        self.taken = _plus(self.taken, winner % 2, 1)
        self.to_move = winner
        if len(self.tricks) == TRICKS:
            self._score_the_hand(contract)

    def _score_the_hand(self, contract: Contract) -> None:
        tricks = self.taken[contract.maker % 2]
        side, points = contract.award(tricks)
        self.score = _plus(self.score, side, points)
        self.log.defer(events.scored, contract, tricks, self.score)
        if self.score[side] < self.options.points:
            self._ask_for(_DEAL)
        else:
            self.phase, self.to_move = "over", None
            self.log.defer(events.won, side, self.score)

    def _ask_for(self, deal: Chance) -> None:
        self.phase, self.to_move, self.chance = "deal", None, deal


def _plus(by_side: tuple[int, int], side: int, more: int) -> tuple[int, int]:
    even, odd = by_side
    return (even, odd + more) if side else (even + more, odd)
