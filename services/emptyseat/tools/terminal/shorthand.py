"""What a person means by a short answer."""

from collections.abc import Sequence

from emptyseat.errors import UnreadableMove
from emptyseat.games.cards.pack import tidy
from emptyseat.games.game import AnyGame


def moves_by_card(legal: Sequence[str]) -> dict[str, str]:
    """The moves that their last word alone can stand for: `9S`, or `discard 9S`."""
    short = [move for move in legal if len(move.split()) <= 2]
    endings = [move.split()[-1] for move in short]
    return {end: move for end, move in zip(endings, short, strict=True) if endings.count(end) == 1}


def meant_move(game: AnyGame, legal: Sequence[str], line: str) -> str:
    """The move that a line stands for. Raises UnreadableMove. The referee explains other slips."""
    by_card = moves_by_card(legal)
    try:
        move = by_card.get(tidy(line)) or game.typed_move(line)
    except UnreadableMove:
        if not legal:
            raise
        return line  # The referee may yet find one legal move that fits.
    return by_card.get(move, move)
