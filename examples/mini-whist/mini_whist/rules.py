"""The referee, which alone knows every hand."""

from collections.abc import Sequence

from emptyseat.games import Chance, Event, IllegalMove, State, UnreadableMove
from mini_whist.view import DECK, Play, WhistOptions, WhistView, playable, winner


class WhistState(State[WhistView]):
    def __init__(self, seats: int, options: WhistOptions) -> None:
        self.to_move = None
        self.chance = Chance(len(DECK), new_round=True)
        self.seats = seats
        self.options = options
        self.hands: list[tuple[str, ...]] = [()] * seats
        self.trick: tuple[Play, ...] = ()
        self.taken = [0] * seats
        self.played: list[str] = []
        self.happened: list[Event] = []

    def shuffled(self, order: Sequence[int]) -> None:
        dealt = order[: self.seats * self.options.cards]
        self.hands = [
            tuple(DECK[card] for card in sorted(dealt[seat :: self.seats]))
            for seat in range(self.seats)
        ]
        self.to_move, self.chance = 0, None
        self.happened = [Event("deal", "the cards are dealt")]

    def legal(self) -> tuple[str, ...]:
        return () if self.to_move is None else playable(self.hands[self.to_move], self.trick)

    def play(self, move: str) -> str:
        seat, card = self.to_move, move.strip().upper()
        assert seat is not None
        if card not in DECK:
            raise UnreadableMove("a move is a card, such as QH")
        if card not in self.legal():
            raise IllegalMove("must follow suit" if card in self.hands[seat] else "not your card")
        self.hands[seat] = tuple(each for each in self.hands[seat] if each != card)
        self.trick += ((seat, card),)
        self.played.append(card)
        self.happened = [Event("play", f"seat {seat} plays {card}", seat, (card,))]
        self.to_move = (seat + 1) % self.seats
        if len(self.trick) == self.seats:
            self._close_trick()
        return card

    def view(self, seat: int) -> WhistView:
        return WhistView(
            seat=seat,
            to_move=self.to_move,
            legal=self.legal() if seat == self.to_move else (),
            options=self.options,
            hand=self.hands[seat],
            trick=self.trick,
            taken=tuple(self.taken),
        )

    def events(self) -> list[Event]:
        return list(self.happened)

    def scores(self) -> list[int]:
        return [tricks - 1 if self.finished else 0 for tricks in self.taken]

    def unseen(self, seat: int) -> list[str]:
        return [card for card in DECK if card not in (*self.hands[seat], *self.played)]

    def _close_trick(self) -> None:
        seat = winner(self.trick)
        self.taken[seat] += 1
        self.trick = ()
        self.to_move = seat if self.hands[seat] else None
        self.happened.append(Event("trick", f"seat {seat} takes the trick", seat))
