"""Ludo for two to four. The table rolls for the seat in turn, which then picks a token."""

from collections.abc import Sequence

from emptyseat.games import NO_SEAT, Chance, Event, EventLog, IllegalMove, Notation, State
from ludo.board import HOME, YARD, LudoView, captured, landing

RULES = {
    "must_move": "you can't pass while a token can move",
    "third_six": "a third six in a row loses the turn",
    "no_token_there": "you have no token there",
    "six_to_enter": "it takes a six to leave the yard",
    "exact_roll": "a token needs the exact roll to get home",
}
MOVES = ("enter", *(f"move {place}" for place in range(1, HOME)))
"""By the place that the token leaves."""
PLACES = {move: place for place, move in enumerate(MOVES)}
NOTATION = Notation([*MOVES, "pass"], sayings={"start": "enter", "skip": "pass"})
WORDS = {"pass": "seat {seat} can't move", "won": "seat {seat} has every token home"}
ROLL = Chance(6)


class LudoState(State[LudoView]):
    def __init__(self, seats: int, roller: int) -> None:
        self.to_move, self.chance, self.log = None, ROLL, EventLog(WORDS)
        self.tokens, self.roller, self.die, self.sixes = [(YARD,) * 4] * seats, roller, None, 0
        self.moves: tuple[str, ...] = ()

    def shuffled(self, order: Sequence[int]) -> None:
        self.die = order[0] + 1
        self.sixes = self.sixes + 1 if self.die == 6 else 0
        self.log.clear()
        self.log.defer(_rolled, self.roller, self.die)
        self.begin_turn()

    def begin_turn(self) -> None:
        self.chance, self.to_move = None, self.roller
        places = () if self.sixes == 3 else sorted({*self.tokens[self.roller]}, reverse=True)
        first, last = YARD if self.die == 6 else YARD + 1, HOME - self.die
        moves = [MOVES[place] for place in places if first <= place <= last]
        self.moves = tuple(moves or ["pass"])

    def legal(self) -> tuple[str, ...]:
        return self.moves

    def play(self, move: str) -> str:
        seat, move = self.roller, NOTATION.read(move, self.legal)
        if move not in self.moves:
            rule = self._rule_against(move)
            raise IllegalMove(RULES[rule], rule=rule)
        self.log.clear()
        self.to_move, self.chance, self.moves = None, ROLL, ()
        if move == "pass":
            self.log.tell("pass", seat)
            again = self.sixes in (1, 2)
        else:
            again = self._advance(seat, PLACES[move]) or self.die == 6
        if not again:
            self.roller, self.sixes = (seat + 1) % len(self.tokens), 0
        return move

    def view(self, seat: int) -> LudoView:
        return LudoView(
            seat=seat,
            to_move=self.to_move,
            legal=self.moves if seat == self.to_move else (),
            tokens=tuple(self.tokens),
            die=self.die,
            sixes=self.sixes,
        )

    def public_view(self) -> LudoView:
        return self.view(NO_SEAT)

    def events(self) -> list[Event]:
        return self.log.read()

    def scores(self) -> list[int]:
        return [own.count(HOME) for own in self.tokens]

    def _rule_against(self, move: str) -> str:
        if move == "pass":
            return "must_move"
        if PLACES[move] not in self.tokens[self.roller]:
            return "no_token_there"
        if self.sixes == 3:
            return "third_six"
        return "six_to_enter" if move == "enter" else "exact_roll"

    def _advance(self, seat: int, place: int) -> bool:
        """Move a token. Returns whether it captured or got home, which earns another roll."""
        to = landing(place, self.die)
        self._put(seat, place, to)
        self.log.defer(_moved, seat, place, to)
        for other, theirs in (victims := captured(self.tokens, seat, to)):
            self._put(other, theirs, YARD)
            self.log.defer(_captured, other, theirs)
        if self.tokens[seat][0] == HOME:
            self.chance = None
            self.log.tell("won", seat)
        return bool(victims) or to == HOME

    def _put(self, seat: int, place: int, to: int) -> None:
        own = list(self.tokens[seat])
        own[own.index(place)] = to
        self.tokens[seat] = tuple(sorted(own))


def _rolled(seat: int, die: int) -> Event:
    return Event("roll", f"seat {seat} rolls {die}", seat, detail={"die": die})


def _moved(seat: int, place: int, to: int) -> Event:
    way = f"from {place or 'the yard'} to {'home' if to == HOME else to}"
    return Event("move", f"seat {seat} moves {way}", seat, detail={"from": place, "to": to})


def _captured(seat: int, place: int) -> Event:
    return Event("capture", f"seat {seat} is sent back from {place}", seat, detail={"from": place})
