"""Rebuilds a match from a stored table's moves and its shuffles."""

from collections.abc import Sequence

from emptyseat import dealing
from emptyseat.coordinator.table.recent_moves import RecentMoves
from emptyseat.coordinator.table.referee import Referee
from emptyseat.games import find_game
from emptyseat.games.match import Match
from emptyseat.stored.table import StoredTable, Unreadable

Orders = Sequence[Sequence[int]]


def shuffles_needed(stored: StoredTable) -> list[int]:
    """The size of each shuffle that `rebuild` will want."""
    return stored.shuffles if stored.checkpoint is None else []


def revealed_referee(stored: StoredTable) -> Referee | None:
    """A finished table's last position, if its seed and its rules still give one."""
    if stored.seed is None or stored.closed == "rules_error":
        return None
    try:
        seed, salt = bytes.fromhex(stored.seed), stored.salt()
        sizes = enumerate(shuffles_needed(stored))
        return rebuild(stored, [dealing.shuffle(seed, salt, *each) for each in sizes])
    except (Unreadable, ValueError):
        return None


def rebuild(stored: StoredTable, orders: Orders) -> Referee:
    """The match as it stands after the stored moves. Raises Unreadable."""
    try:
        game, seats = find_game(stored.game), len(stored.seats)
        if game.rules_version != stored.rules_version:
            raise Unreadable(
                f"it is played by version {stored.rules_version} of the rules of {game.name}, "
                f"and version {game.rules_version} is installed"
            )
        options = game.read_options(stored.options)
        declared = game.dealing(seats, options)
        declared = declared and declared.with_deck(game.deck)
        if stored.checkpoint is None:
            match = Match(game, seats, game.start(seats, options))
            _replay(match, stored.moves, orders)
        else:
            match = Match(game, seats, game.restore(seats, options, stored.checkpoint))
    except Unreadable:
        raise
    except Exception as error:  # Its text could name a hidden card.
        raise Unreadable(f"its game can't be rebuilt: {type(error).__name__}") from None
    match.rounds = stored.rounds
    return Referee(match, RecentMoves(match, options, stored, orders), declared)


def _replay(match: Match, moves: list[str], orders: Orders) -> None:
    def shuffle() -> None:
        while match.state.chance and len(match.shuffles) < len(orders):
            order = orders[len(match.shuffles)]
            if len(order) != match.state.chance.size:
                raise ValueError("a shuffle of the wrong size")
            match.shuffled(order)

    shuffle()
    for move in moves:
        match.play(move)
        shuffle()
    if len(match.shuffles) != len(orders):
        raise ValueError("a shuffle left over")
