"""The referee, which alone knows every hand."""

from collections.abc import Sequence

from emptyseat.games import NO_SEAT, Chance, Event, EventLog, IllegalMove, State, deal_round
from hearts.view import NOTATION, PACK, RANKING, HeartsView

HEARTS, QUEEN, TWO_OF_CLUBS = PACK.suits[2], PACK.mask(["QS"]), PACK.mask(["2C"])
RULES = {
    "passing_is_over": "there is no card to pass now",
    "not_your_card": "that card is not in your hand, or you have passed it",
    "open_with_two_of_clubs": "the two of clubs opens",
    "follow_suit": "you must follow suit",
    "no_points_on_first_trick": "no heart or queen of spades may go on the first trick",
    "hearts_not_broken": "hearts can't be led until one has been played",
}
WORDS = {"pass": "seat {seat} passes a card", "card": "seat {seat} plays {cards}"}
WORDS |= {"trick": "seat {seat} takes the trick", "moon": "seat {seat} shoots the moon"}
DEAL = Chance(len(PACK.names), new_round=True)
NEXT_PASS = {0: 1, 1: 3, 3: 2, 2: 0}  # Left, right, across, and a hand with no passing.


class HeartsState(State[HeartsView]):
    def __init__(self) -> None:
        self.to_move, self.chance, self.log = None, DEAL, EventLog(WORDS)
        self.totals, self.taken, self.hands, self.passed = (0,) * 4, [0] * 4, [0] * 4, [0] * 4
        self.pass_to, self.passing, self.tricks, self.trick = 0, False, (), ()

    def shuffled(self, order: Sequence[int]) -> None:
        self.log.clear()
        self.hands, self.passed, self.taken = deal_round(order, 4), [0] * 4, [0] * 4
        self.chance, self.tricks, self.pass_to = None, (), NEXT_PASS[self.pass_to]
        self._pass_in_turn()

    def legal(self) -> tuple[str, ...]:
        cards = () if self.to_move is None else PACK.show(self._limits()[-1][1])
        return tuple(f"pass {card}" for card in cards) if self.passing else cards

    def together(self) -> list[int]:
        left = [3 - cards.bit_count() if self.passing else 0 for cards in self.passed]
        return [seat for seat in range(4) for _ in range(left[seat])]

    def play(self, move: str) -> str:
        seat, move = self.to_move, NOTATION.read(move, self.legal)
        card = PACK.index[move.removeprefix("pass ")]
        if move not in PACK.index and not self.passing:
            raise IllegalMove(RULES["passing_is_over"], rule="passing_is_over")
        for rule, cards in self._limits():
            if not cards >> card & 1:
                raise IllegalMove(RULES[rule], rule=rule)
        self.log.clear()
        if not self.passing:
            self._lay(seat, card)
            return PACK.names[card]
        self.passed[seat] |= 1 << card
        self.log.tell("pass", seat)
        self._pass_in_turn()
        return f"pass {PACK.names[card]}"

    def view(self, seat: int) -> HeartsView:
        return HeartsView(
            seat=seat,
            to_move=self.to_move,
            legal=self.legal() if seat == self.to_move else (),
            scores=self.totals,
            taken=tuple(self.taken),
            pass_to=self.pass_to,
            passing=self.passing,
            hand=() if seat == NO_SEAT else PACK.show(self.hands[seat]),
            passed=() if seat == NO_SEAT else PACK.show(self.passed[seat]),
            tricks=self.tricks,
            trick=self.trick,
        )

    def public_view(self) -> HeartsView:
        return self.view(NO_SEAT)

    def events(self) -> list[Event]:
        return self.log.read()

    def nearly_over(self) -> bool:
        return min(self.totals) <= -87  # The queen would end it.

    def scores(self) -> list[int]:
        return list(self.totals)

    def unseen(self, seat: int) -> list[str]:
        return list(PACK.show(sum(self.hands) & ~self.hands[seat] & ~self.passed[seat]))

    def _limits(self) -> list[tuple[str, int]]:
        """Each rule in force, with the cards that it leaves the seat to move."""
        cards = self.hands[self.to_move] & ~self.passed[self.to_move]
        limits = [("not_your_card", cards)]
        if self.trick:
            limits.append(("follow_suit", cards := RANKING.playable(cards, self.trick)))
            if not self.tricks:
                limits.append(("no_points_on_first_trick", cards & ~HEARTS & ~QUEEN or cards))
        elif not self.tricks and not self.passing:
            limits.append(("open_with_two_of_clubs", cards & TWO_OF_CLUBS))
        elif self.tricks and sum(self.hands) & HEARTS == HEARTS:
            limits.append(("hearts_not_broken", cards & ~HEARTS or cards))
        return limits

    def _pass_in_turn(self) -> None:
        """Wait for a seat that has yet to choose three cards, or else exchange them all."""
        due = (seat for seat in range(4) if self.passed[seat].bit_count() < 3)
        self.to_move = next(due, None) if self.pass_to else None
        self.passing = self.to_move is not None
        if not self.passing:
            for seat in range(4):
                self.hands[seat] ^= self.passed[seat] | self.passed[seat - self.pass_to]
            self.to_move = next(seat for seat in range(4) if self.hands[seat] & TWO_OF_CLUBS)

    def _lay(self, seat: int, card: int) -> None:
        self.hands[seat] ^= 1 << card
        self.trick, self.to_move = (*self.trick, (seat, PACK.names[card])), (seat + 1) % 4
        self.log.tell("card", seat, PACK.names[card])
        if len(self.trick) == 4:
            pile = PACK.mask([name for _, name in self.trick])
            self.to_move, _ = RANKING.winning(self.trick)
            self.taken[self.to_move] += (pile & HEARTS).bit_count() + (13 if pile & QUEEN else 0)
            self.tricks, self.trick = (*self.tricks, self.trick), ()
            self.log.tell("trick", self.to_move)
        if len(self.tricks) == 13:
            if 26 in self.taken:
                self.log.tell("moon", self.taken.index(26))
                self.taken = [26 - points for points in self.taken]
            self.totals = tuple(self.totals[seat] - self.taken[seat] for seat in range(4))
            self.to_move, self.chance = None, DEAL if min(self.totals) > -100 else None
