"""Tarot's referee."""

from collections.abc import Sequence

from emptyseat.builtin.tarot import scoring
from emptyseat.builtin.tarot.cards import PACK, TRUMPS, cheapest, has_bare_petit, highest
from emptyseat.builtin.tarot.events import WORDS, score_event
from emptyseat.builtin.tarot.notation import Move, read_move
from emptyseat.builtin.tarot.turn import Turn, callable_cards, discardable
from emptyseat.builtin.tarot.view import (
    CHIEN_SIZE,
    CONTRACTS,
    HAND_SIZE,
    SEATS_WITH_A_CALL,
    TURNS_THE_CHIEN,
    Contract,
    Phase,
    ScoreSheet,
    TarotOptions,
    TarotView,
)
from emptyseat.games import NO_SEAT, BadInput, Chance, Deal, Event, EventLog, State
from emptyseat.games.cards.pack import Play, deal_round, mask_of, names_in

_DEAL = Chance(len(PACK.names), new_round=True)
_REDEAL = Chance(len(PACK.names), new_round=True, redeal=True)
_VOIDS_BEFORE_A_DEFAULT_BID = 3


class TarotState(State[TarotView]):
    def __init__(self, seats: int, options: TarotOptions) -> None:
        self.seats = seats
        self.options = options
        self.dealer = self.next_dealer = seats - 1 if options.dealer is None else options.dealer
        if self.dealer >= seats:
            raise BadInput(f"options.dealer: this table's seats are 0 to {seats - 1}")
        self.sheets: tuple[ScoreSheet, ...] = ()
        self.totals = (0,) * seats
        self.voids_in_a_row = 0
        self.log = EventLog(WORDS)
        self._lay_out([0] * seats, chien=0)
        self._close_the_hand()

    def _lay_out(self, hands: list[int], chien: int) -> None:
        self.phase: Phase = "bid"
        self.hands = hands
        self.chien = chien
        self.turned = 0
        self.discards = 0
        self.bids: tuple[str, ...] = ()
        self.taker: int | None = None
        self.contract: Contract | None = None
        self.called: int | None = None
        self.partner: int | None = None
        self.slam = False
        self.handfuls: tuple[tuple[str, ...], ...] = ((),) * self.seats
        self.tricks: tuple[tuple[Play, ...], ...] = ()
        self.trick: tuple[Play, ...] = ()

    def shuffled(self, order: Sequence[int]) -> None:
        dealt = self.seats * HAND_SIZE[self.seats]
        hands = deal_round(order[:dealt], self.seats, first=self._after(self.next_dealer))
        self._begin(hands, mask_of(order[dealt:]))

    def dealt(self, deal: Deal) -> None:
        hands, chien = PACK.read_deal(deal, self.seats)
        for seat, hand in enumerate(hands):
            if (held := hand.bit_count()) != HAND_SIZE[self.seats]:
                raise BadInput(f"hands[{seat}]: {held} cards, but needs {HAND_SIZE[self.seats]}")
        if len(chien) != CHIEN_SIZE[self.seats]:
            raise BadInput(f"rest: {len(chien)} cards, but the chien is {CHIEN_SIZE[self.seats]}")
        self._begin(hands, mask_of(chien))

    def legal(self) -> tuple[str, ...]:
        return () if self.to_move is None else self._turn(self.to_move).legal()

    def default_move(self) -> str:
        assert self.to_move is not None
        turn = self._turn(self.to_move)
        match self.phase:
            case "bid":
                # A table that runs on default moves alone must still come to an end.
                stuck = self.voids_in_a_row >= _VOIDS_BEFORE_A_DEFAULT_BID and self.taker is None
                return "petite" if stuck and self.to_move == self.dealer else "pass"
            case "call":
                cards = callable_cards(turn.hand)
                return f"call {PACK.names[highest(cards & ~turn.hand or cards)]}"
            case "discard":
                return f"discard {PACK.names[cheapest(discardable(turn.hand))]}"
            case "slam":
                return "no-slam"
            case _:
                return PACK.names[cheapest(turn.playable())]

    def play(self, move: str) -> str:
        seat = self.to_move
        assert seat is not None
        read = read_move(move, self.legal)
        self._turn(seat).check(read)
        self.log.clear()
        self._apply(seat, read)
        return str(read)

    def view(self, seat: int) -> TarotView:
        return self._view(seat, self.hands[seat])

    def public_view(self) -> TarotView:
        return self._view(NO_SEAT, hand=0)

    def _view(self, seat: int, hand: int) -> TarotView:
        return TarotView(
            seat=seat,
            to_move=self.to_move,
            legal=self.legal() if seat == self.to_move else (),
            options=self.options,
            phase=self.phase,
            dealer=self.dealer,
            hand=PACK.show(hand),
            bids=self.bids,
            taker=self.taker,
            contract=self.contract,
            called=None if self.called is None else PACK.names[self.called],
            chien=PACK.show(self.turned),
            discards=PACK.show(self._discards_seen_by(seat)),
            slam=self.slam,
            handfuls=self.handfuls,
            tricks=self.tricks,
            trick=self.trick,
            scores=self.totals,
            sheets=self.sheets,
        )

    def events(self) -> list[Event]:
        return self.log.read()

    def nearly_over(self) -> bool:
        """Whether the last hand has been dealt."""
        return len(self.sheets) + (self.chance is None) >= self.options.hands

    def scores(self) -> list[int]:
        return list(self.totals)

    def unseen(self, seat: int) -> list[str]:
        face_down = sum(self.hands) | self.chien | self.discards
        placed = self.hands[seat] | self.turned | self._discards_seen_by(seat)
        # The call names its card aloud, so it can't be swapped for another.
        named = 0 if self.called is None else 1 << self.called
        return list(PACK.show(face_down & ~(placed | named | sum(map(PACK.mask, self.handfuls)))))

    def report(self) -> dict[str, object]:
        return {"hands": [PACK.show(hand) for hand in self.hands], "sheets": self.sheets}

    def _after(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def _discards_seen_by(self, seat: int) -> int:
        return self.discards if seat == self.taker else self.discards & TRUMPS

    def _turn(self, seat: int) -> Turn:
        return Turn(
            self.phase,
            self.seats,
            self.hands[seat],
            self.contract,
            self.called,
            self.discards if seat == self.taker else 0,
            self.trick,
            first_trick=not self.tricks,
            has_shown=bool(self.handfuls[seat]),
        )

    def _begin(self, hands: list[int], chien: int) -> None:
        self.dealer, self.next_dealer = self.next_dealer, self._after(self.next_dealer)
        self._lay_out(hands, chien)
        self.chance, self.to_move = None, self._after(self.dealer)
        self.log.clear()
        self.log.tell("deal", self.dealer)
        for seat, hand in enumerate(hands):
            if has_bare_petit(hand):
                self._void("bare-petit", seat)

    def _apply(self, seat: int, move: Move) -> None:
        match self.phase:
            case "bid":
                self._bid(seat, move.word)
            case "call":
                self._call(seat, move.cards)
            case "discard":
                self._discard(seat, move.cards)
            case "slam":
                self._announce(seat, move.word)
            case _ if move.word == "handful":
                self._show_handful(seat, move.cards)
            case _:
                self._play_card(seat, highest(move.cards))

    def _bid(self, seat: int, bid: str) -> None:
        self.bids += (bid,)
        self.log.tell(bid, seat)
        if bid in CONTRACTS:
            self.taker, self.contract = seat, bid
        if seat != self.dealer and bid != CONTRACTS[-1]:
            self.to_move = self._after(seat)
        elif self.taker is None:
            self._void("all-pass", seat)
        else:
            self.phase, self.to_move = "call", self.taker
            self.log.tell("take", self.taker)
            if self.seats != SEATS_WITH_A_CALL:
                self._offer_the_chien(self.taker)

    def _call(self, taker: int, card: int) -> None:
        self.called = highest(card)
        holders = (seat for seat, hand in enumerate(self.hands) if hand & card and seat != taker)
        self.partner = next(holders, None)
        self.log.tell("call", taker, PACK.names[self.called])
        self._offer_the_chien(taker)

    def _offer_the_chien(self, taker: int) -> None:
        if self.contract not in TURNS_THE_CHIEN:
            self.phase = "slam"
            return
        self.phase = "discard"
        self.turned, self.chien = self.chien, 0
        self.hands[taker] |= self.turned
        self.log.tell("chien", taker, *PACK.show(self.turned))

    def _discard(self, taker: int, card: int) -> None:
        self.hands[taker] ^= card
        self.discards |= card
        shown = PACK.show(card & TRUMPS)
        self.log.tell("discard-trump" if shown else "discard", taker, *shown)
        if self.discards.bit_count() == CHIEN_SIZE[self.seats]:
            self.phase = "slam"

    def _announce(self, taker: int, answer: str) -> None:
        self.slam = answer == "slam"
        self.phase, self.to_move = "play", taker if self.slam else self._after(self.dealer)
        self.log.tell(answer, taker)

    def _show_handful(self, seat: int, cards: int) -> None:
        self.handfuls = (*self.handfuls[:seat], PACK.show(cards), *self.handfuls[seat + 1 :])
        self.log.tell("handful", seat, *self.handfuls[seat])

    def _play_card(self, seat: int, card: int) -> None:
        name = PACK.names[card]
        self.hands[seat] ^= 1 << card
        self.trick += ((seat, name),)
        self.log.tell("card", seat, name)
        if card == self.called:
            self.log.tell("alone" if seat == self.taker else "partner", seat)
        self.to_move = self._after(seat)
        if len(self.trick) == self.seats:
            self._end_trick()

    def _end_trick(self) -> None:
        trick, self.trick = self.trick, ()
        self.tricks += (trick,)
        last = not any(self.hands)
        crowned = last and scoring.excuse_crowns_a_slam(self.tricks, self._attack())
        self.to_move = trick[0][0] if crowned else scoring.trick_winner(trick)
        self.log.tell("trick", self.to_move, *names_in(trick))
        if last:
            self._score()

    def _attack(self) -> list[int]:
        return [seat for seat in (self.taker, self.partner) if seat is not None]

    def _score(self) -> None:
        assert self.taker is not None
        assert self.contract is not None
        aside = 0 if self.contract == "garde-contre" else self.chien | self.discards
        sheet = scoring.score(
            scoring.count(self.tricks, self._attack(), aside),
            seats=self.seats,
            taker=self.taker,
            partner=self.partner,
            contract=self.contract,
            handfuls=scoring.handful_bonus(self.handfuls),
            slam_announced=self.slam,
        )
        self.sheets += (sheet,)
        self.log.defer(score_event, sheet)
        self.totals = tuple(map(sum, zip(self.totals, sheet.scores, strict=True)))
        self.voids_in_a_row = 0
        self._close_the_hand()

    def _void(self, why: str, seat: int) -> None:
        self.voids_in_a_row += 1
        self.log.tell(why, seat)
        self._close_the_hand()

    def _close_the_hand(self) -> None:
        self.phase, self.to_move = "over", None
        deal = _REDEAL if self.voids_in_a_row else _DEAL
        self.chance = deal if len(self.sheets) < self.options.hands else None
