"""Checks that a card game makes of a view from a stranger. Each raises BadView, naming no card."""

import re
from collections.abc import Callable, Sequence
from itertools import combinations

from emptyseat.errors import BadView, quoted
from emptyseat.games.cards.pack import Pack
from emptyseat.games.cards.tricks import Ranking, TrickView
from emptyseat.games.game import View

_LIKE_A_CARD = re.compile(r"\d|[A-Z]{2}")
_MOST_WORDS_NAMED = 6


def check_disjoint(pack: Pack, /, **fields: Sequence[str]) -> int:
    """Check that these fields hold cards of the pack, none of them twice. Returns their mask."""
    placed = 0
    for field, names in fields.items():
        try:
            cards = pack.mask(names)
        except KeyError:
            raise BadView(field, "holds something that is not a card of this game") from None
        if cards.bit_count() != len(names):
            raise BadView(field, "holds a card twice")
        if cards & placed:
            raise BadView(field, "holds a card that is also elsewhere")
        placed |= cards
    return placed


def check_turns(view: TrickView, ranking: Ranking, seats: list[int], leader: int) -> list[int]:
    """Check that each trick goes round `seats` from its leader.

    Returns each finished trick's winner, and then the seat that is due to play.
    """
    turns = {seat: seats[place:] + seats[:place] for place, seat in enumerate(seats)}
    winners = []
    for trick in view.tricks:
        if [seat for seat, _ in trick] != turns[leader]:
            raise BadView("tricks", "each goes round the table from the seat with the lead")
        leader, _ = ranking.winning(trick)
        winners.append(leader)
    if len(view.trick) >= len(seats):
        raise BadView("trick", "is already full")
    if [seat for seat, _ in view.trick] != turns[leader][: len(view.trick)]:
        raise BadView("trick", "must go round the table from the seat with the lead")
    return [*winners, turns[leader][len(view.trick)]]


def check_legal(
    pack: Pack,
    view: View,
    moves: Sequence[str],
    rule_against: Callable[[str], str | None] = lambda move: None,
) -> None:
    """Check that the view's `legal` is some or all of the `moves` that the rules allow.

    `rule_against` gives the id of the rule that forbids another move, for the refusal.
    """
    if not view.legal:
        raise BadView("legal", "is empty, so there is no move to choose")
    if view.legal == moves:
        return
    for place, move in enumerate(view.legal):
        if move not in moves:
            named = "" if _may_name_a_card(pack, move) else f" ({quoted(move)})"
            problem = f"legal[{place}]{named} is not a move that the rules allow here"
            if (rule := rule_against(move)) is None:
                problem += ", or not in its standard spelling"
            raise BadView("legal", problem, rule=rule)
    if len(set(view.legal)) < len(view.legal):
        raise BadView("legal", "lists a move twice")


def _may_name_a_card(pack: Pack, move: str) -> bool:
    """In any spelling that the pack reads, or in a notation of the sender's own."""
    words = move.split()
    if len(words) > _MOST_WORDS_NAMED or _LIKE_A_CARD.search(move):
        return True
    runs = combinations(range(len(words) + 1), 2)
    return any(pack.meant_by(" ".join(words[start:end])) for start, end in runs)
