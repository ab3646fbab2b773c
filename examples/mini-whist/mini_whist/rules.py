"""The referee, which alone knows every hand."""

from collections.abc import Sequence

from emptyseat.games import Chance, Event, EventLog, IllegalMove, Play, State, deal_round
from mini_whist.view import PACK, RANKING, WhistOptions, WhistView, playable

WORDS = {
    "deal": "the cards are dealt",
    "play": "seat {seat} plays {cards}",
    "trick": "seat {seat} takes the trick",
}


class WhistState(State[WhistView]):
    def __init__(self, seats: int, options: WhistOptions) -> None:
        self.to_move = None
        self.chance = Chance(len(PACK.names), new_round=True)
        self.seats = seats
        self.options = options
        self.hands = [0] * seats  # A set of cards is a mask.
        self.trick: tuple[Play, ...] = ()
        self.taken = [0] * seats
        self.played = 0
        self.log = EventLog(WORDS)

    def shuffled(self, order: Sequence[int]) -> None:
        self.hands = deal_round(order[: self.seats * self.options.cards], self.seats)
        self.to_move, self.chance = 0, None
        self.log.tell("deal")

    def legal(self) -> tuple[str, ...]:
        return () if self.to_move is None else playable(self.hands[self.to_move], self.trick)

    def play(self, move: str) -> str:
        seat, card = self.to_move, PACK.read(move)
        assert seat is not None
        if (name := PACK.names[card]) not in self.legal():
            held = self.hands[seat] >> card & 1
            raise IllegalMove("must follow suit" if held else "not your card")
        self.hands[seat] ^= 1 << card
        self.played |= 1 << card
        self.trick += ((seat, name),)
        self.log.clear()
        self.log.tell("play", seat, name)
        self.to_move = (seat + 1) % self.seats
        if len(self.trick) == self.seats:
            self._close_trick()
        return name

    def view(self, seat: int) -> WhistView:
        return WhistView(
            seat=seat,
            to_move=self.to_move,
            legal=self.legal() if seat == self.to_move else (),
            options=self.options,
            hand=PACK.show(self.hands[seat]),
            trick=self.trick,
            taken=tuple(self.taken),
        )

    def events(self) -> list[Event]:
        return self.log.read()

    def scores(self) -> list[int]:
        return [tricks - 1 if self.finished else 0 for tricks in self.taken]

    def unseen(self, seat: int) -> list[str]:
        return list(PACK.show(PACK.all & ~self.hands[seat] & ~self.played))

    def _close_trick(self) -> None:
        seat, _ = RANKING.winning(self.trick)
        self.taken[seat] += 1
        self.trick = ()
        self.to_move = seat if self.hands[seat] else None
        self.log.tell("trick", seat)
