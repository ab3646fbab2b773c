"""Thulla positions that a player can read."""

from emptyseat.builtin.thulla.cards import PACK
from emptyseat.games import Deal, Record, replay


class Table:
    def __init__(self, hands, after, options):
        deal = Deal([hand.split() for hand in hands])
        record = Record(game="thulla", deals=[deal], options=options, moves=after.split())
        self.match = replay(record)
        self.state = self.match.state

    def play(self, moves, draws=None):
        """Any draw takes the card named, or else the lowest."""
        for move in moves.split():
            self.match.play(move)
            if self.state.chance:
                self.match.shuffled([self.drawable().index(draws) if draws else 0])

    def drawable(self):
        view = self.state.view(0)
        return [card for card in view.waste if card not in dict(view.last_trick).values()]

    def hand(self, seat):
        return self.state.view(seat).hand

    @property
    def view(self):
        """Of the seat to move."""
        return self.state.view(self.state.to_move)


def thulla(*hands, after="", **options):
    return Table(hands, after, options)


def cards(names):
    return PACK.show(PACK.mask(names.split()))
