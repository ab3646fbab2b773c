"""Dice that are fetched before the game asks for them, so that a roll needn't wait for the dealer.

A shuffle depends only on the seed, its number and its size. One that is fetched for a number that
turns out to be a deal's is dropped. Those in hand are as secret as the seed: never store them.
"""

from collections.abc import Sequence

from emptyseat.games.game import Chance

MOST_AHEAD = 64


class RollsAhead:
    """`faces` is the size of a roll, from the game's `Dealing.dice`."""

    __slots__ = ("_orders", "faces")

    def __init__(self, faces: int) -> None:
        self.faces = faces
        self._orders: dict[int, Sequence[int]] = {}

    def wanted(self, number: int) -> list[int]:
        """The numbers to fetch, given that of the next shuffle. Empty until half are used."""
        missing = [n for n in range(number, number + MOST_AHEAD) if n not in self._orders]
        return missing if 2 * len(missing) >= MOST_AHEAD else []

    def keep(self, number: int, order: Sequence[int]) -> None:
        self._orders[number] = order

    def take(self, number: int, chance: Chance) -> Sequence[int] | None:
        """The match's next shuffle, if it is a roll that is in hand."""
        order = self._orders.pop(number, None)
        return order if chance.size == self.faces else None
