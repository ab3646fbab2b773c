"""What the names of a game's cards say about them, and the parts of a move or any other text."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from emptyseat.games.cards.pack import SUIT_NAMES, SUITS
from emptyseat.games.cards.tricks import Ranking

PRINTED_SUITS, TRUMPS, ODD_CARDS = 5, 5, 6
MOST_CARDS, MOST_IN_A_SUIT = 128, 64
_LONGEST_TEXT = 400
_LEAST_IN_A_SUIT = 3
_COPY = re.compile("[A-Z][2-9]$")


class Words(NamedTuple):
    """A text such as `bid 4 H` or `meld 7C 7D 7S`, in parts."""

    pattern: str
    """The text with signs in place of its cards, suits and numbers."""
    cards: list[int]
    suits: list[int]
    numbers: list[int]


class Deck:
    """A card's suit is the last letter of its name, or else the first, and its rank is the rest.

    A copy from another pack, such as `7H2`, is the same card. Past the limits above, a card is read
    as any other word.
    """

    def __init__(self, names: Sequence[str]) -> None:
        copies = {name: name[:-1] for name in names if _COPY.search(name) and name[:-1] in names}
        distinct = [name for name in dict.fromkeys(names) if name and name not in copies]
        del distinct[MOST_CARDS:]
        end = max((-1, 0), key=lambda end: sum(_suit_sizes(distinct, end).values()))
        self.letters = "".join(_suit_sizes(distinct, end))
        self.names: list[str] = []
        self.suit: list[int] = []
        self.rank: list[int] = []
        ranks: dict[str, int] = {}
        for name in distinct:
            suit = self.letters.find(name[end])
            suit, rank = (ODD_CARDS, name) if suit < 0 else (suit, name[:-1] if end else name[1:])
            if self.suit.count(suit) < MOST_IN_A_SUIT:
                self.names.append(name)
                self.suit.append(suit)
                self.rank.append(ranks.setdefault(rank, len(ranks)))
        self.index = {name: card for card, name in enumerate(self.names)}
        self.index |= {name: self.index[it] for name, it in copies.items() if it in self.index}
        self._suits = {letter: suit for suit, letter in enumerate(self.letters)}
        if self.letters.startswith(SUITS):
            self._suits |= {name: suit for suit, name in enumerate(SUIT_NAMES)}
        cards = "|".join(map(re.escape, sorted(self.index, key=len, reverse=True))) or "(?!)"
        self._word = re.compile(rf"(?<!\w)({cards})(?!\w)|((?:(?<!\w)-)?[0-9]{{1,9}})|([^\s0-9,]+)")

    def suits_under(self, ranking: Ranking | None) -> list[list[int]]:
        """The cards of each printed suit, then the trumps, then the odd ones, from low to high."""
        suits: list[list[int]] = [[] for _ in range(ODD_CARDS + 1)]
        above = {}
        for card, name in enumerate(self.names):
            its = ranking.pack.index.get(name) if ranking else None
            is_trump = ranking and its is not None and ranking.trumps >> its & 1
            has_room = len(suits[TRUMPS]) < MOST_IN_A_SUIT
            suits[TRUMPS if is_trump and has_room else self.suit[card]].append(card)
            above[card] = ranking.above[its].bit_count() if ranking and its is not None else 0
        return [sorted(suit, key=lambda card: -above[card]) for suit in suits]

    def parse(self, text: str) -> Words:
        words = Words("", [], [], [])
        pattern = []
        for card, number, word in self._word.findall(text[:_LONGEST_TEXT]):
            if card:
                words.cards.append(self.index[card])
            elif number:
                words.numbers.append(int(number))
            elif word in self._suits:
                words.suits.append(self._suits[word])
            pattern.append("@" if card else "#" if number else "$" if word in self._suits else word)
        return words._replace(pattern=" ".join(pattern))


def code_of(text: str) -> int:
    """32 bits that stand for a text, on any machine."""
    return crc32(text.encode(errors="replace"))


def _suit_sizes(names: Sequence[str], end: int) -> dict[str, int]:
    """The letters at this end of the names that make suits, in the deck's order."""
    sizes = Counter(name[end] for name in names if name[end].isalpha())
    suits = [(letter, size) for letter, size in sizes.items() if size >= _LEAST_IN_A_SUIT]
    return dict(suits[:PRINTED_SUITS])
