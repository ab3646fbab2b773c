"""Tarot's moves as text."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from emptyseat.builtin.tarot.cards import PACK
from emptyseat.builtin.tarot.rule_ids import Rule
from emptyseat.builtin.tarot.view import CONTRACTS
from emptyseat.builtin.tarot.words import PADDING, SAYINGS, VERBS
from emptyseat.errors import IllegalMove, UnreadableMove, quoted
from emptyseat.games.cards.pack import each, mask_of, tidy
from emptyseat.games.cards.words import folded
from emptyseat.games.notation import by_part_of_a_card

_FORMS = (
    "pass, petite, garde, garde-sans, garde-contre, call KH, discard 2S, slam, no-slam, "
    "handful 2T 3T …, or a card such as NH, 21T or EX"
)
MOVE_HELP = (
    f"{_FORMS}. French will do too: prise, poignée, roi de cœur, 21. "
    "The letters stay English: 7C is a club (trèfle) and 7T a trump (atout)"
)
BIDS = ("pass", *CONTRACTS)
SLAM_ANSWERS = ("no-slam", "slam")


class Move(NamedTuple):
    word: str
    """Empty for a card played to a trick."""
    cards: int = 0

    def __str__(self) -> str:
        return " ".join((self.word, *PACK.show(self.cards))).lstrip()


_WORDS = {word: Move(word) for word in (*BIDS, *SLAM_ANSWERS)}
_ONE_CARD = [Move(word, 1 << card) for word in ("", "call", "discard") for card in each(PACK.all)]
_USUAL = _WORDS | {str(move): move for move in _ONE_CARD}


def _key(words: str) -> str:
    """Words without their case, accents, spaces and hyphens."""
    return folded(tidy(words))


_SAID = {_key(way): _WORDS[word] for word, ways in SAYINGS.items() for way in (word, *ways)}
_VERBS = {_key(way): verb for verb, ways in VERBS.items() for way in (verb, *ways) if way}
_PADDING = set(map(_key, PADDING))


def read_move(text: str, legal: Callable[[], Sequence[str]] = tuple) -> Move:
    """A move in its standard spelling, or as a person may type it.

    Words such as "roi" will do if they fit only one move that is `legal`.
    """
    if move := _USUAL.get(text) or _SAID.get(_key(text)):
        return move
    words = re.findall(r"[^\s,:]+", tidy(text).lower().replace("' ", "'")) or [""]
    verb = _VERBS.get(_key(words[0]))
    if verb == "handful":
        return _read_handful([word for word in words[1:] if _key(word) not in _PADDING])
    card = text if verb is None else " ".join(words[1:])
    whole = PACK.meant_by(card).bit_count() == 1
    if not whole and (fitting := by_part_of_a_card(text, PACK, verb or "", card, legal())):
        return _USUAL[fitting]
    if verb is None and not PACK.meant_by(card):
        raise UnreadableMove(f"{quoted(text)} is not a move: give {_FORMS}")
    if not card:
        raise UnreadableMove(f"{verb or 'play'} needs a card after it")
    return Move(verb or "", 1 << PACK.read(card))


def handful_size(move: str) -> int:
    """How many trumps a move in its standard spelling shows: none, unless it is a handful."""
    return move.count(" ") if move.startswith("handful ") else 0


def _read_handful(names: list[str]) -> Move:
    cards = mask_of(map(PACK.read, names))
    if cards.bit_count() < len(names):
        raise IllegalMove("false handful: it names a card twice", rule=Rule.HANDFUL_CARD_TWICE)
    return Move("handful", cards)
