"""Refereeing a record."""

from collections.abc import Callable, Iterator
from itertools import zip_longest

from emptyseat import dealing
from emptyseat.errors import BadInput, IllegalMove, UnreadableMove, quoted
from emptyseat.games.game import AnyGame, Deal, Options
from emptyseat.games.match import Match, Shuffler, seeded
from emptyseat.games.record import Record
from emptyseat.games.registry import find_game

Watcher = Callable[[Match], None]


class BadMove(BadInput):
    """A record that is well formed, but that the rules can't play as it says."""


def replay(record: Record, watch: Watcher = lambda match: None) -> Match:
    """The record's last position. `watch` sees the match after each move, deal and draw."""
    *_, match = positions(record, watch)
    return match


def positions(record: Record, watch: Watcher = lambda match: None) -> Iterator[Match]:
    """One match, as it stands before each of the record's moves and after the last."""
    game = find_game(record.game)
    _check_rules_version(record, game)
    seats = seats_of(record)
    options = game.read_options(record.options)
    _check_parts(record, game, seats, options)
    if record.position is None:
        match = Match(game, seats, game.start(seats, options))
    else:
        match = Match(game, seats, game.start_at(seats, options, record.position))
    shuffler = _shuffler(record)
    shuffles: list[tuple[int, int]] = []

    def settle() -> None:
        while chance := match.state.chance:
            if record.deals is None or not chance.new_round:
                shuffles.append((len(match.moves), chance.size))
                match.shuffled(shuffler(len(match.shuffles), chance.size))
            elif match.rounds < len(record.deals):
                match.state.dealt(record.deals[match.rounds])
                match.rounds += 1
            else:
                return
            watch(match)

    settle()
    for index, move in enumerate(record.moves):
        yield match
        place = f"moves[{index}] ({quoted(move)})"
        if match.state.chance:
            raise BadMove(f"{place}: the record has no deal for this hand")
        try:
            match.play(move)
        except (IllegalMove, UnreadableMove) as error:
            refusal = BadMove(f"{place}: {error}" + (f" [{error.rule}]" if error.rule else ""))
            refusal.rule = error.rule
            raise refusal from None
        watch(match)
        settle()
    _check_the_end(record, match, shuffles)
    yield match


def _check_rules_version(record: Record, game: AnyGame) -> None:
    played_by = record.rules_version
    if played_by is None and record.version == 1:
        played_by = 1
    if played_by not in (None, game.rules_version):
        raise BadMove(
            f"rules_version: it was played by version {played_by} of {game.name}'s rules, and "
            f"version {game.rules_version} is installed"
        )


def _check_the_end(record: Record, match: Match, shuffles: list[tuple[int, int]]) -> None:
    """What the record says came of its moves, as far as it still has them."""
    turn, scores = len(record.moves), match.state.scores()
    whole = match.state.finished or turn >= (record.turns or 0)
    if record.shuffles is not None:
        # A table that closed may not have made the shuffles that followed its last move.
        listed = [each for each in record.shuffles if each[0] <= turn]
        due = max(len(listed), sum(at < turn for at, _ in shuffles))
        for number, (said, made) in enumerate(zip_longest(listed, shuffles[:due])):
            if said != made:
                problem = f"the record has {_told(said)}, but its moves give {_told(made)}"
                raise BadMove(f"shuffles[{number}]: {problem}")
        whole &= due == len(shuffles) or match.state.finished
    if whole and record.scores not in (None, scores):
        raise BadMove(f"scores: the record has {record.scores}, but its moves give {scores}")


def _told(shuffle: tuple[int, int] | None) -> str:
    return "none" if shuffle is None else "{1} items at turn {0}".format(*shuffle)


def seats_of(record: Record) -> int:
    dealt = len(record.deals[0].hands) if record.deals else None
    return find_game(record.game).read_seats(dealt if record.seats is None else record.seats)


def seat_salts(record: Record) -> list[bytes]:
    seats = seats_of(record)
    texts = [""] * seats if record.seat_salts is None else record.seat_salts
    if len(texts) != seats:
        raise BadInput(f"seat_salts: {len(texts)} salts for {seats} seats")
    return [dealing.read_seat_salt(text, f"seat_salts[{s}]") for s, text in enumerate(texts)]


def _shuffler(record: Record) -> Shuffler:
    if record.seed is None:
        return lambda number, size: range(size)
    return seeded(dealing.read_digest(record.seed, "seed"), seat_salts(record))


def _check_parts(record: Record, game: AnyGame, seats: int, options: Options) -> None:
    if record.seed is not None and record.deals is not None:
        raise BadInput("give the cards by `seed` or by `deals`, not both")
    if record.seed is None and (record.seat_salts is not None or record.commitment is not None):
        raise BadInput("`seat_salts` and `commitment` need a `seed`")
    if record.commitment is not None:
        dealing.read_digest(record.commitment, "commitment")
    if not game.deck and record.deals is not None:
        raise BadInput(f"a {game.name} record has no deals")
    if game.deck and record.seed is None and record.deals is None:
        raise BadInput("the record has no cards: give a `seed` or `deals`")
    for name, indexes, limit in (
        ("forced", record.forced, len(record.moves)),
        ("forfeits", record.forfeits, seats),
    ):
        for i, index in enumerate(indexes):
            if not 0 <= index < limit:
                raise BadInput(f"{name}[{i}]: {index} is out of range")
    for number, deal in enumerate(record.deals or ()):
        _check_deal(number, deal, game, seats, options)


def _check_deal(number: int, deal: Deal, game: AnyGame, seats: int, options: Options) -> None:
    """On a fresh match, so that a deal which play never reaches is checked too."""
    state = game.start(seats, options)
    try:
        state.dealt(deal)
    except BadInput as error:
        raise BadInput(f"deals[{number}].{error}") from None
