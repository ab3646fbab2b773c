"""Between card names and bitmasks, which every view does several times over."""

from collections.abc import Iterable

import cython

_WORD = 0xFFFFFFFFFFFFFFFF


@cython.cclass
class Names:
    """The names of a sorted deck of up to 128 cards."""

    _names: tuple[str, ...]
    _index: dict[str, int]

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._index = {name: card for card, name in enumerate(names)}

    def show(self, mask: int) -> tuple[str, ...]:
        """The names of a mask's cards, sorted."""
        if not mask:
            return ()
        card: cython.Py_ssize_t
        word: cython.ulonglong = mask & _WORD
        names = []
        for card in range(len(self._names)):
            if card == 64:
                word = mask >> 64 & _WORD
            if word & 1:
                names.append(self._names[card])
            word >>= 1
        return tuple(names)

    def mask(self, names: Iterable[str]) -> int:
        """The mask of these cards. Raises KeyError for one that isn't spelled as in the deck."""
        one: cython.ulonglong = 1
        low: cython.ulonglong = 0
        high: cython.ulonglong = 0
        for name in names:
            card: cython.int = self._index[name]
            if card < 64:
                low |= one << card
            else:
                high |= one << (card - 64)
        return low + high * (_WORD + 1) if high else low
