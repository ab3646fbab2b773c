"""Tarot positions that a player can read.

A hand lists the cards that matter, with `2-9T` for a run and `-S` for a void. It gets no more of
the suits that it mentions, unless it ends in `...`, and is filled up from the others.
An Excuse that nobody mentions goes to the last seat with room.
"""

import re

from emptyseat.builtin.tarot.cards import PACK
from emptyseat.builtin.tarot.view import CHIEN_SIZE, HAND_SIZE
from emptyseat.games import Deal, Record, replay

_MOVE = re.compile(r"handful[^,]*|(?:call|discard) [^\s,]+|[^\s,]+")


class Table:
    def __init__(self, deal, options):
        self.match = replay(Record(game="tarot", deals=[deal], options={"hands": 1} | options))
        self.state = self.match.state

    def play(self, moves):
        """A comma ends a handful."""
        for move in _MOVE.findall(moves):
            self.match.play(" ".join(spelled_out(move)))
        return self

    def play_by_default(self, until=lambda view: False):
        while self.state.to_move is not None and not until(self.view):
            self.match.play(self.state.default_move())
        return self

    @property
    def view(self):
        """Of the seat to move."""
        return self.state.view(self.state.to_move)

    @property
    def legal(self):
        return " ".join(self.state.legal())

    @property
    def told(self):
        return " ".join(event.text for event in self.state.events())


def tarot(*hands, chien="", after="", **options):
    return Table(deal(*hands, chien=chien), options).play(after)


def deal(*hands, chien=""):
    specs = [*hands, chien]
    sizes = [HAND_SIZE[len(hands)]] * len(hands) + [CHIEN_SIZE[len(hands)]]
    piles = [[word for word in spelled_out(spec) if word[0] not in "-."] for spec in specs]
    closed = [
        {word[-1] for word in spec.split() if word[0] == "-" or not spec.endswith("...")}
        for spec in specs
    ]
    if not any("EX" in pile for pile in piles):
        next(pile for pile in piles[-2::-1] if len(pile) < sizes[0]).append("EX")
    # From the top down, so that the petit comes last, to a hand that has other trumps.
    left = [card for card in reversed(PACK.names) if not any(card in pile for pile in piles)]

    def takers(card):
        open_places = (p for p, suits in enumerate(closed) if card[-1] not in suits)
        return [place for place in open_places if len(piles[place]) < sizes[place]]

    def urgency(place):
        offered = sum(card[-1] not in closed[place] for card in left)
        return (sizes[place] - len(piles[place])) / offered

    while left:
        card = min(left, key=lambda card: len(takers(card)))
        piles[max(takers(card), key=urgency)].append(card)
        left.remove(card)
    return Deal(piles[:-1], piles[-1])


def spelled_out(text):
    def run(match):
        return " ".join(f"{rank}{match[3]}" for rank in range(int(match[1]), int(match[2]) + 1))

    return re.sub(r"(\d+)-(\d+)([CDHST])", run, text).split()


def cards(names):
    return PACK.show(PACK.mask(spelled_out(names)))
