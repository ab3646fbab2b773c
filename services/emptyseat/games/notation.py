"""Reading a move as a person may type it, in any game whose moves can be listed."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from emptyseat.errors import UnreadableMove, ambiguous, quoted
from emptyseat.games.cards.pack import Pack, tidy
from emptyseat.games.cards.words import folded

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen"
_DIGITS = {word.upper(): str(number) for number, word in enumerate(_NUMBERS.split())}


class Notation:
    """Every move of a game, each a verb, a card or a number, or a verb and then one of those.

    `sayings` gives other words for a verb, such as `{"stock": "draw"}`, and `expected` is
    what a refusal says that the text is not.
    """

    def __init__(
        self,
        moves: Iterable[str],
        pack: Pack | None = None,
        sayings: Mapping[str, str] = {},
        expected: str = "a move that can be made here",
    ) -> None:
        self._pack, self._expected = pack, expected
        self._has_twins = pack is not None and len(pack.alike) < len(pack.names)
        self._moves = {move: self._verb_and_object(move) for move in moves}
        verbs = {verb: verb for verb, _ in self._moves.values() if verb}
        self._verbs = {_key(said): verb for said, verb in {"play": "", **verbs, **sayings}.items()}

    def read(self, text: str, legal: Callable[[], Sequence[str]]) -> str:
        """The standard spelling of a move, legal or not. Raises UnreadableMove.

        Part of a move will do, such as "nine" or "knock", if it fits only one that is legal.
        """
        if text in self._moves and (not self._has_twins or text in legal()):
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
        if not fitting:
            raise UnreadableMove(f"{quoted(text)} is not {self._expected}")
        if len(faces := dict.fromkeys(map(self._as_printed, fitting))) > 1:
            raise ambiguous(text, list(faces))
        return fitting[0]

    def _as_printed(self, move: str) -> str:
        verb, thing = self._moves[move]
        return f"{verb} {self._pack.face.get(thing, thing)}".strip() if self._pack else move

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


def by_part_of_a_card(
    text: str, pack: Pack, verb: str, part: str, legal: Sequence[str]
) -> str | None:
    """The legal move whose card has this rank or suit, and this verb if one was said.

    It is for a game that reads its own moves. Raises UnreadableMove, quoting `text`, if several do.
    """
    cards = pack.show(pack.partly_meant_by(part))
    fitting = [
        move
        for move in legal
        for said, _, card in [move.rpartition(" ")]
        if card in cards and " " not in said and verb in ("", said)
    ]
    if len(fitting) > 1:
        raise ambiguous(text, fitting)
    return fitting[0] if fitting else None
