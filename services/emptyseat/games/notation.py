"""Reading a move as a person may type it, in any game whose moves can be listed."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from emptyseat.errors import UnreadableMove, ambiguous, quoted
from emptyseat.games.cards.pack import Pack, tidy
from emptyseat.games.cards.words import folded

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen"
_DIGITS = {word.upper(): str(number) for number, word in enumerate(_NUMBERS.split())}


class Notation:
    """Every move of a game, each a verb, a card or a number, or a verb and then one of those.

    `sayings` gives other words for a verb, such as `{"stock": "draw"}`.
    """

    def __init__(
        self, moves: Iterable[str], pack: Pack | None = None, sayings: Mapping[str, str] = {}
    ) -> None:
        self._pack = pack
        self._moves = {move: self._verb_and_object(move) for move in moves}
        verbs = {verb: verb for verb, _ in self._moves.values() if verb}
        self._verbs = {_key(said): verb for said, verb in {"play": "", **verbs, **sayings}.items()}

    def read(self, text: str, legal: Callable[[], Sequence[str]]) -> str:
        """The standard spelling of a move, legal or not. Raises UnreadableMove.

        Part of a move will do, such as "nine" or "knock", if it fits only one that is legal.
        """
        if text in self._moves:
            return text
        said = _key(text)
        readings = [
            (verb, said[len(key) :]) for key, verb in self._verbs.items() if said.startswith(key)
        ]
        whole = [move for move in self._moves if self._is_named(move, [*readings, ("", said)])]
        moves = legal()
        fitting = (
            [move for move in whole if move in moves]
            or [move for move in moves if said and self._is_hinted(move, said, readings)]
            or whole
        )
        if len(fitting) > 1:
            raise ambiguous(text, fitting)
        if not fitting:
            raise UnreadableMove(f"{quoted(text)} is not a move that can be made here")
        return fitting[0]

    def _verb_and_object(self, move: str) -> tuple[str, str]:
        verb, _, last = move.rpartition(" ")
        is_object = last.isdigit() or (self._pack and last in self._pack.index)
        return (verb, last) if is_object else (move, "")

    def _is_named(self, move: str, readings: Sequence[tuple[str, str]]) -> bool:
        verb, thing = self._moves[move]
        return any(said == verb and self._means(rest, thing) for said, rest in readings)

    def _is_hinted(self, move: str, said: str, readings: Sequence[tuple[str, str]]) -> bool:
        verb, thing = self._moves[move]
        rests = [said, *(rest for each, rest in readings if each == verb)]
        return any(not rest or self._means(rest, thing, partly=True) for rest in rests)

    def _means(self, said: str, thing: str, *, partly: bool = False) -> bool:
        if self._pack is None or thing not in self._pack.index:
            return _DIGITS.get(said, said) == thing
        cards = self._pack.partly_meant_by(said) if partly else self._pack.meant_by(said)
        return bool(cards >> self._pack.index[thing] & 1)


def _key(text: str) -> str:
    return folded(tidy(text))
