"""Makes a match's shuffles again, and compares each with what a seat saw of it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from emptyseat.client.fairness.evidence import Evidence, Sign
from emptyseat.dealing import MAX_SHUFFLE_SIZE
from emptyseat.games import Dealing, Dice, Hands, Pick
from emptyseat.games.match import Shuffler

Listed = list[tuple[int, int]]
"""Shuffles, each with its number and its size."""


class _Round(NamedTuple):
    turn: int
    cards: list[str]
    """The shuffled deck."""
    hand: set[str]


class Comparison:
    """It knows no game, only the declaration. `run` fills in what it finds."""

    def __init__(self, evidence: Evidence, dealing: Dealing, shuffle: Shuffler) -> None:
        self.problems: list[str] = []
        self.gaps: list[str] = []
        self.checked = 0
        self._evidence, self._dealing, self._shuffle = evidence, dealing, shuffle
        self._deck = dealing.deck()
        self._shown: defaultdict[int, list[dict[str, list[str]]]] = defaultdict(list)
        self._signs: defaultdict[int, list[Sign]] = defaultdict(list)
        for sighting in evidence.sightings:
            for turn in range(sighting.turn, sighting.until + 1):
                self._shown[turn].append(sighting.shown)
        for sign in evidence.signs:
            self._signs[sign.turn].append(sign)

    def run(self, shuffles: Sequence[tuple[int, int]], turns: int) -> None:
        """`shuffles` are a record's. Those after the last of the `turns` may go unseen."""
        dealing, self._turns = self._dealing, turns
        deals, rolls, picks = (defaultdict[int, Listed](list) for _ in range(3))
        for number, (turn, size) in enumerate(shuffles):
            if dealing.hands and size == len(self._deck):
                deals[turn].append((number, size))
            elif dealing.dice and size == dealing.dice.faces:
                rolls[turn].append((number, size))
            elif dealing.pick and 0 < size <= MAX_SHUFFLE_SIZE:
                picks[turn].append((number, size))
            else:
                self.gaps.append(f"The game doesn't say what its shuffle at turn {turn} is for.")
        if dealing.hands:
            rounds = self._deal(dealing.hands, deals)
            ends = [*(each.turn for each in rounds), turns + 1]
            for turn in range(ends[0]):
                self._expect("hand", turn, not any(each["hand"] for each in self._shown[turn]))
            for round, end in zip(rounds, ends[1:], strict=True):
                self._follow(dealing.hands, round, end)
        if dealing.dice:
            self._roll(dealing.dice, rolls)
        if dealing.pick:
            self._pick(dealing.pick, picks)

    def _deal(self, hands: Hands, deals: dict[int, Listed]) -> list[_Round]:
        rounds, number, seat = [], 0, self._evidence.seat
        for turn, listed in deals.items():
            for shuffle in listed:
                order = self._shuffle(*shuffle)
                dealt = hands.deal(order, len(self._evidence.is_bot or [None]), number)
                number += 1
                void = hands.misdeal is not None and any(map(hands.misdeal.voids, dealt))
                if shuffle != listed[-1]:
                    self._expect("redeal", turn, void)
                elif turn < self._turns:
                    self._expect("deal", turn, not void)
            hand = set() if seat is None else {self._deck[item] for item in dealt[seat]}
            rounds.append(_Round(turn, [self._deck[item] for item in order], hand))
        return rounds

    def _follow(self, hands: Hands, round: _Round, end: int) -> None:
        """Every card that the seat held in this round must have come to it as was declared."""
        dealing, seat = self._dealing, self._evidence.seat
        piles = {pile: {*round.cards[pile.start :][: pile.size]} for pile in dealing.piles}
        stock = iter(round.cards[dealing.stock.start :] if dealing.stock else ())
        came, saw_the_deal = round.hand.union(*piles.values()), False
        lost_track = self._first_unheard(hands, round.turn, end)
        for turn in range(round.turn, end):
            shown = self._shown[turn]
            for sign in self._signs[turn] if round.turn < turn < lost_track else ():
                cards = sign.values
                if dealing.stock and sign.kind == dealing.stock.event:
                    cards = [next(stock, "")]
                    self._expect("draw", turn, sign.values in ([], cards))
                    if sign.seat == seat:
                        self._expect("draw", turn, all(cards[0] in each["hand"] for each in shown))
                came.update(cards if sign.seat == seat else ())
            for each in shown:
                hand = {*each["hand"]}
                saw_the_deal |= hand == round.hand
                if turn == round.turn:
                    self._expect("hand", turn, sorted(each["hand"]) == sorted(round.hand))
                elif turn < lost_track:
                    self._expect("hand dealt", round.turn, len(hand - came) <= hands.passed)
                for pile, due in piles.items():
                    if each[pile.field] and (pile.lasts or turn == round.turn):
                        self._expect(pile.field, round.turn, {*each[pile.field]} == due)
        if saw_the_deal or self._shown[round.turn]:
            self.checked += 1
        elif round.turn < self._turns:
            self.gaps.append(f"You didn't see the hand that was dealt at turn {round.turn}.")
        if lost_track < end:
            self.gaps.append(f"You couldn't follow a hand's draws from turn {lost_track} on.")

    def _first_unheard(self, hands: Hands, dealt_at: int, end: int) -> int:
        """The turn from which the seat can't know who drew what, or else `end`."""
        unheard = self._evidence.unheard if self._dealing.stock or hands.picks_up else []
        return min([end, *(max(first, dealt_at + 1) for first, last in unheard if last > dealt_at)])

    def _roll(self, dice: Dice, rolls: dict[int, Listed]) -> None:
        so_far: list[str] = []
        for turn in range(self._turns + 1):
            due = [str(self._shuffle(*each)[0] + 1) for each in rolls.get(turn, ())]
            so_far += due
            told = [" ".join(sign.values) for sign in self._signs[turn] if sign.kind == dice.event]
            in_order = iter(due)
            self._expect("roll", turn, all(roll in in_order for roll in told))
            latest = [each[dice.field] for each in self._shown[turn]] if dice.field else []
            self._expect("roll", turn, all(each == so_far[-len(each) :] for each in latest if each))
            self._count("roll", turn, max(map(len, [told, *latest])), len(due))

    def _pick(self, pick: Pick, picks: dict[int, Listed]) -> None:
        for turn in range(self._turns + 1):
            listed, seen = picks.get(turn, []), 0
            told = [sign for sign in self._signs[turn] if sign.kind == pick.event]
            self._expect("draw", turn, len(told) <= len(listed))
            for sign, (number, size) in zip(told, listed, strict=False):
                if sign.among is not None and len(told) == len(listed):
                    cards = [c for c in self._deck if c in sign.among or c in sign.values]
                    fits = len(cards) == size
                    due = [cards[self._shuffle(number, size)[0]]] if fits else None
                    self._expect("draw", turn, sign.values == due)
                    seen += 1
            self._count("draw", turn, seen, len(listed))

    def _count(self, what: str, turn: int, seen: int, made: int) -> None:
        self.checked += min(seen, made)
        if seen < made and turn < self._turns:
            self.gaps.append(f"You didn't see a {what} at turn {turn}.")

    def _expect(self, what: str, turn: int, holds: bool) -> None:
        if not holds:
            self.problems.append(f"The {what} at turn {turn} is not what the seed gives.")
