"""Cards as people say them, such as "the jack of hearts"."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

_LIGATURES = str.maketrans({"Œ": "OE", "Æ": "AE"})  # Unicode has no decomposition for these.
_BETWEEN_WORDS = re.compile(r"[\s,:_]|-(?!\s*\d)")


def folded(text: str) -> str:
    """Text in upper case, with no accents and nothing between its words, for looking them up."""
    letters = _BETWEEN_WORDS.sub("", text).upper().translate(_LIGATURES)
    return "".join(c for c in unicodedata.normalize("NFD", letters) if not unicodedata.combining(c))


@dataclass(frozen=True)
class CardWords:
    """One language's words for cards. Each value is a list of words, with spaces between."""

    ranks: Mapping[str, str]
    """By the rank as a card's name has it, such as `J`."""
    suits: Mapping[str, str]
    """By the suit's letter."""
    of: str
    """What may come between a rank and its suit."""
    articles: str = ""
    whole_cards: Mapping[str, str] = field(default_factory=dict)
    """By the card's name, for one that has a word to itself, such as tarot's `EX`."""

    def spellings(self, names: Collection[str]) -> Iterator[tuple[str, str]]:
        """Each way to say each of these cards, folded, with the card's name."""
        articles = ["", *folded_words(self.articles)]
        links = ["", *folded_words(self.of)]
        for name in names:
            ranks, suits = self._ranks_and_suits(name)
            ways = [*map("".join, product(ranks, links, suits))]
            ways += folded_words(self.whole_cards.get(name, ""))
            yield from ((article + way, name) for article in articles for way in ways)

    def parts(self, names: Collection[str]) -> Iterator[tuple[str, str]]:
        """Each way to say only the rank or only the suit of these cards, with the card's name."""
        articles = ["", *folded_words(self.articles)]
        for name in names:
            ranks, suits = self._ranks_and_suits(name)
            yield from ((article + part, name) for article in articles for part in ranks + suits)

    def _ranks_and_suits(self, name: str) -> tuple[list[str], list[str]]:
        rank, suit = name[:-1], name[-1]
        if suit not in self.suits:
            return [], []
        ranks = [rank, *folded_words(self.ranks.get(rank, ""))]
        return ranks, [suit, *folded_words(self.suits[suit])]


def folded_words(words: str) -> list[str]:
    return [folded(word) for word in words.split()]


ENGLISH = CardWords(
    ranks={
        "1": "one ace",
        "2": "two deuce",
        "3": "three",
        "4": "four",
        "5": "five",
        "6": "six",
        "7": "seven",
        "8": "eight",
        "9": "nine",
        "10": "ten",
        "J": "jack knave",
        "N": "knight",
        "Q": "queen",
        "K": "king",
        "A": "ace",
    },
    suits={
        "C": "clubs club",
        "D": "diamonds diamond",
        "H": "hearts heart",
        "S": "spades spade",
        "T": "trumps trump",
    },
    of="of",
    articles="the",
    whole_cards={"JK": "joker 🃏"},
)
