"""Thulla's referee."""

from collections.abc import Sequence
from typing import Literal

from emptyseat.builtin.thulla.cards import ACE_OF_SPADES, PACK, RANKING, RANKS
from emptyseat.builtin.thulla.events import WORDS
from emptyseat.builtin.thulla.notation import ANSWERS, NOTATION
from emptyseat.builtin.thulla.refusals import refusal
from emptyseat.builtin.thulla.view import MOVE_LIMIT, ThullaOptions, ThullaView
from emptyseat.games import NO_SEAT, BadInput, Chance, Deal, Event, EventLog, State
from emptyseat.games.cards.pack import SUITS, Play, deal_round, each, names_in

_DEAL = Chance(len(PACK.names), new_round=True)
_LACKS = tuple("".join(SUITS[suit] for suit in each(suits)) for suits in range(16))


class ThullaState(State[ThullaView]):
    """Hands, known cards and the waste are masks of cards, and `lacks` are masks of suits."""

    def __init__(self, seats: int, options: ThullaOptions) -> None:
        self.to_move = None
        self.chance = _DEAL
        self.seats = seats
        self.options = options
        self.hands = [0] * seats
        self.known = [0] * seats
        self.lacks = [0] * seats
        self.away = [False] * seats
        self.waste = 0
        self.trick: tuple[Play, ...] = ()
        self.led = 0
        self.last_trick: tuple[Play, ...] = ()
        self.first_trick = True
        self.pickups = 0
        self.moves = 0
        self.caller: int | None = None
        self.refused = False
        self.drawer: int | None = None
        self.loser: int | None = None
        self.log = EventLog(WORDS)

    def shuffled(self, order: Sequence[int]) -> None:
        if self.drawer is None:
            self._begin(deal_round(order, self.seats))
        else:
            self._draw(self.drawer, list(each(self._drawable()))[order[0]])

    def dealt(self, deal: Deal) -> None:
        hands, rest = PACK.read_deal(deal, self.seats)
        if rest:
            raise BadInput("rest: Thulla leaves no cards over")
        whole_pack = sum(hands) == PACK.all
        for seat, share in enumerate(deal_round(range(_DEAL.size), self.seats)):
            held, due = hands[seat].bit_count(), share.bit_count()
            if not held:
                raise BadInput(f"hands[{seat}]: every seat needs at least one card")
            if whole_pack and held != due:
                raise BadInput(f"hands[{seat}]: {held} cards, but a whole pack gives it {due}")
        if not sum(hands) >> ACE_OF_SPADES:
            raise BadInput("hands: nobody holds AS, which must open")
        self._begin(hands)

    def legal(self) -> tuple[str, ...]:
        if self.to_move is None:
            return ()
        if self.caller is not None:
            return ANSWERS
        cards = PACK.show(self._playable(self.to_move))
        return (*cards, "call") if self._may_call() else cards

    def play(self, move: str) -> str:
        seat = self.to_move
        assert seat is not None
        move = move if move in PACK.index else NOTATION.read(move, self.legal)
        if not self._allows(seat, move):
            raise refusal(self.view(seat), move)
        if self.caller is not None:
            self._answer(seat, self.caller, move)
        elif move == "call":
            self._call(seat)
        else:
            self._play_card(seat, move)
        self.moves += 1
        if self.moves >= MOVE_LIMIT and self.loser is None:
            self._lose(max(range(self.seats), key=lambda seat: self.hands[seat].bit_count()))
        return move

    def view(self, seat: int) -> ThullaView:
        return self._view(seat, self.hands[seat])

    def public_view(self) -> ThullaView:
        return self._view(NO_SEAT, hand=0)

    def _view(self, seat: int, hand: int) -> ThullaView:
        return ThullaView(
            seat=seat,
            to_move=self.to_move,
            legal=self.legal() if seat == self.to_move else (),
            options=self.options,
            hand=PACK.show(hand),
            trick=self.trick,
            last_trick=self.last_trick,
            waste=PACK.show(self.waste),
            counts=tuple(map(int.bit_count, self.hands)),
            away=tuple(self.away),
            lacks=tuple(map(_LACKS.__getitem__, self.lacks)),
            known=tuple(map(PACK.show, self.known)),
            pickups=self.pickups,
            first_trick=self.first_trick,
            caller=self.caller,
            drawer=self.drawer,
            moves=self.moves,
            loser=self.loser,
        )

    def events(self) -> list[Event]:
        return self.log.read()

    def scores(self) -> list[int]:
        return [-(seat == self.loser) for seat in range(self.seats)]

    def settled(self, seat: int) -> Literal["won"] | None:
        return "won" if self.away[seat] else None

    def unseen(self, seat: int) -> list[str]:
        return list(PACK.show(sum(self.hands) - self.hands[seat] & ~sum(self.known)))

    def report(self) -> dict[str, object]:
        return {"hands": [PACK.show(hand) for hand in self.hands]}

    def _begin(self, hands: list[int]) -> None:
        self.hands = hands
        self.waste = PACK.all - sum(hands)
        self.chance = None
        self.to_move = next(seat for seat, hand in enumerate(hands) if hand >> ACE_OF_SPADES)
        self.log.clear()
        self.log.tell("deal", self.to_move)

    def _next_in(self, seat: int) -> int:
        seat = (seat + 1) % self.seats
        while self.away[seat]:
            seat = (seat + 1) % self.seats
        return seat

    def _playable(self, seat: int) -> int:
        if self.first_trick and not self.trick:
            return 1 << ACE_OF_SPADES
        return RANKING.playable(self.hands[seat], self.trick)

    def _may_call(self) -> bool:
        barred = self.trick or self.first_trick or self.refused or self.drawer is not None
        return self.options.hand_call and not barred and self.away.count(False) > 2

    def _allows(self, seat: int, move: str) -> bool:
        if self.caller is None and move in PACK.index:  # Quicker than spelling out every move.
            return bool(self._playable(seat) >> PACK.index[move] & 1)
        return move in self.legal()

    def _call(self, seat: int) -> None:
        self.caller, self.to_move = seat, self._next_in(seat)
        self.log.clear()
        self.log.tell("call", seat)

    def _answer(self, seat: int, caller: int, move: str) -> None:
        self.log.clear()
        self.log.tell(move, seat)
        self.caller, self.to_move = None, caller
        if move == "refuse":
            self.refused = True
            return
        if self.hands[seat] != self.known[seat]:
            self.lacks[caller] &= self.lacks[seat]
        self.hands[caller] |= self.hands[seat]
        self.known[caller] |= self.known[seat]
        self.hands[seat] = self.known[seat] = 0
        self.away[seat] = True

    def _play_card(self, seat: int, name: str) -> None:
        card = PACK.index[name]
        self.hands[seat] &= ~(1 << card)
        self.known[seat] &= ~(1 << card)
        if not self.trick:
            self.led = card // RANKS
        self.trick += ((seat, name),)
        self.refused = False
        self.log.clear()
        self.log.tell("card", seat, name)
        followed = card // RANKS == self.led
        if not followed:
            self.lacks[seat] |= 1 << self.led
        if not followed and not self.first_trick:
            self._end_trick(thulla=True)
        elif (after := self._next_in(seat)) == self.trick[0][0]:
            self._end_trick(thulla=False)
        else:
            self.to_move = after

    def _end_trick(self, *, thulla: bool) -> None:
        players, names = zip(*self.trick, strict=True)
        pile = PACK.mask(names)
        winner, _ = RANKING.winning(self.trick)
        drawn_into_a_thulla = thulla and self.drawer is not None and self.away.count(False) == 2
        self.last_trick, self.trick = self.trick, ()
        self.first_trick = False
        self.drawer = None
        if thulla:
            self.hands[winner] |= pile
            self.known[winner] |= pile
            self.pickups += 1
        else:
            self.waste |= pile
            self.pickups = 0
        self.log.tell("thulla" if thulla else "trick", winner, *names)
        if drawn_into_a_thulla or not any(self.hands):
            self._lose(winner)
        else:
            self._pass_the_lead(winner, players)

    def _pass_the_lead(self, winner: int, players: Sequence[int]) -> None:
        draws = self.options.empty_lead == "draw" and not self.hands[winner]
        for seat in players:
            if not self.hands[seat] and not (draws and seat == winner):
                self.away[seat] = True
                self.log.tell("away", seat)
        if draws:
            self.drawer, self.to_move = winner, None
            self.chance = Chance(self._drawable().bit_count(), new_round=False)
        elif self.away.count(False) == 1:
            self._lose(self.away.index(False))
        else:
            self.to_move = self._next_in(winner) if self.away[winner] else winner

    def _drawable(self) -> int:
        """Never empty: an earlier trick, or a card left out of a short deal, is always there."""
        return self.waste & ~PACK.mask(names_in(self.last_trick))

    def _draw(self, seat: int, card: int) -> None:
        # Every seat sees the waste, so every seat sees which card has left it.
        self.waste &= ~(1 << card)
        self.hands[seat] = self.known[seat] = 1 << card
        self.chance, self.to_move = None, seat
        self.log.clear()
        self.log.tell("draw", seat, PACK.names[card])

    def _lose(self, seat: int) -> None:
        self.loser = seat
        self.to_move = self.chance = self.caller = self.drawer = None
        self.log.tell("lost", seat)
