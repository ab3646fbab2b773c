"""Taking and freeing seats. Whatever raises Refused or BadInput here has changed nothing."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from random import Random

from emptyseat.api.problems import Code, Problem, Refused
from emptyseat.api.tables import Player, Status
from emptyseat.bots.rated import rating_in
from emptyseat.bots.registry import usual_name
from emptyseat.bus import subjects
from emptyseat.coordinator.table import clock
from emptyseat.coordinator.table.levels import Levels
from emptyseat.coordinator.table.sides import sides_at
from emptyseat.errors import quoted
from emptyseat.stored.table import DroppedIn, Lobby, Seat, StoredTable

BOT_RATING_SPREAD = 120
FULL = Problem("conflict", "every seat is taken")
STARTED = Problem("conflict", "play has started")
PARTY_SPLIT = Problem("conflict", "one of the party is already waiting at a table")


def check_open(stored: StoredTable) -> Lobby:
    if stored.lobby is None:
        raise Refused("conflict", "the table is over") if stored.over else Refused.of(STARTED)
    return stored.lobby


def pool_key_of(stored: StoredTable) -> str | None:
    """The key of the table's pool, for as long as quick match may send people to it."""
    takes_people = stored.lobby or (stored.settings.drop_in and not stored.over)
    if takes_people and stored.quick_match and not stored.origin.rematch_of:
        return subjects.pool_key(stored.game, stored.origin.pool)
    return None


def check_exists(stored: StoredTable, number: int, code: Code = "bad_request") -> None:
    if number >= len(stored.seats):
        last = len(stored.seats) - 1
        raise Refused(code, f"there is no seat {number}: the seats are 0 to {last}")


def empty_seats(seats: Sequence[object]) -> list[int]:
    return [number for number, seat in enumerate(seats) if seat is None]


def _empty_seat(stored: StoredTable, wanted: int | None) -> int:
    check_open(stored)
    if wanted is None:
        if None not in stored.seats:
            raise Refused.of(FULL)
        return stored.seats.index(None)
    check_exists(stored, wanted, "conflict")  # A guest can't know the table's size from its code.
    if stored.seats[wanted]:
        raise Refused("conflict", f"seat {wanted} is taken")
    return wanted


# People.


def seat_person(
    stored: StoredTable, player: Player, random: Random, wanted: int | None = None
) -> int:
    _check_not_barred(stored, player)
    number = _empty_seat(stored, wanted)
    _put(stored, number, player, random)
    if stored.host is None and stored.origin.kind == "friends":
        stored.host = number
    return number


def _put(stored: StoredTable, number: int, player: Player, random: Random) -> Seat:
    status: Status = "present" if stored.settings.correspondence else "held"
    seat = Seat(player=player, stay=new_stay(random), status=status)
    # Someone who has moved from this seat still listens on its channel.
    channels = {stored.channel(other) for other in stored.people()}
    if number in channels:
        seat.channel = next(channel for channel in count() if channel not in channels)
    stored.seats[number] = seat
    return seat


def seat_party(
    stored: StoredTable, party: Sequence[Player], random: Random, reserved: Sequence[int] = ()
) -> list[int]:
    """Seats them all, in the reserved seats if those are still empty."""
    check_open(stored)
    empty, side_of = empty_seats(stored.seats), _side_of(stored)
    still_empty = [number for number in reserved if number in empty]
    numbers = seats_together(still_empty, len(party), side_of)
    numbers = numbers or seats_together(empty, len(party), side_of)
    if not numbers:
        raise Refused.of(FULL)
    for player, number in zip(party, numbers, strict=True):
        seat_person(stored, player, random, number)
        stored.seat(number).party = stored.seat(numbers[0]).stay if len(party) > 1 else None
    return numbers


def seats_together(
    empty: Sequence[int], size: int, side_of: Callable[[int], int | None]
) -> list[int]:
    """The first empty seats that hold a party, on one side if there are sides. Or none."""
    for first in empty:
        seats = [n for n in empty if side_of(n) == side_of(first)][:size]
        if len(seats) == size:
            return seats
    return []


def together(stored: StoredTable, numbers: Sequence[int]) -> bool:
    """Whether a party may have these seats. Two who came alone may be sitting as opponents."""
    return bool(seats_together(numbers, len(numbers), _side_of(stored)))


def _side_of(stored: StoredTable) -> Callable[[int], int | None]:
    return sides_at(stored).side.__getitem__


def free_seat(stored: StoredTable, number: int) -> None:
    stored.seats[number] = None
    clock.end(stored, number, "return")
    if stored.host == number:
        stored.host = next(iter(stored.people()), None)


def free_with_party(stored: StoredTable, number: int) -> list[Seat]:
    """Frees a person's seat, and those of the party that they came with. Returns who sat there."""
    leaver = stored.seat(number)
    going = {n: s for n, s in stored.people().items() if leaver.party and s.party == leaver.party}
    stored.sent_away |= {seat.stay: "party_left" for seat in going.values() if seat is not leaver}
    for each in going or [number]:
        free_seat(stored, each)
    return [leaver, *going.values()]


def change_places(stored: StoredTable, new_places: dict[int, int]) -> None:
    """Moves whoever sits in each of these seats, with their token, salt and hold."""
    before = list(stored.seats)
    for number, seat in stored.people().items():
        if number in new_places:
            seat.channel, seat.ready = stored.channel(number), False
    for old, new in new_places.items():
        stored.seats[new] = before[old]
    if stored.host is not None:
        stored.host = new_places.get(stored.host, stored.host)
    clock.change_places(stored, new_places)


def needs_every_ready(stored: StoredTable) -> bool:
    """Whether a lobby waits for every person's `ready`, even theirs who are away."""
    return stored.origin.kind == "studio" or stored.origin.rematch_of is not None


def bar(stored: StoredTable, player_id: str) -> None:
    stored.barred.append(_digest(stored, player_id))


def _check_not_barred(stored: StoredTable, player: Player) -> None:
    if stored.barred and _digest(stored, player.id) in stored.barred:
        raise Refused("forbidden", "the host has removed this player from the table")


def new_stay(random: Random) -> str:
    return random.randbytes(6).hex()


def _digest(stored: StoredTable, player_id: str) -> str:
    return subjects.key_for("barred", stored.id, player_id)


# Dropping in.


def seats_to_drop_in_to(stored: StoredTable) -> list[int]:
    """The seats of a running table that have only ever had a bot, and are still in the match."""
    if not stored.settings.drop_in or stored.lobby or stored.over or stored.seating == []:
        return []
    return [n for n, seat in enumerate(stored.seats) if seat and seat.bot and not seat.outcome]


def drop_in(
    stored: StoredTable, party: Sequence[Player], random: Random, wanted: int | None
) -> None:
    """Seats people at a running table, where they watch until the next deal."""
    for player in party:
        _check_not_barred(stored, player)
        if stored.seat_of(player.id) is not None:
            raise Refused("conflict", "that player has already had a seat at this table")
    free = [number for number in seats_to_drop_in_to(stored) if wanted in (None, number)]
    if not (numbers := seats_together(free, len(party), _side_of(stored))):
        raise (
            Refused.of(FULL)
            if wanted is None
            else Refused("conflict", f"seat {wanted} isn't a bot's")
        )
    for player, number in zip(party, numbers, strict=True):
        before = DroppedIn(bot=stored.seat(number).bot or "", turn=len(stored.moves))
        _put(stored, number, player, random).dropped_in = before


def deal_in_newcomers(stored: StoredTable) -> None:
    """Gives their seats to those who have dropped in, as a new round is dealt."""
    for seat in stored.people().values():
        if seat.dropped_in and not (seat.dropped_in.dealt_in or seat.outcome):
            seat.dropped_in.turn, seat.dropped_in.dealt_in = len(stored.moves), True


# Bots.


def seat_bot(stored: StoredTable, bot: Seat, wanted: int | None = None) -> None:
    """Seats a bot under a name that no other bot here has. With none given, it gets a number."""
    assert bot.bot is not None
    number = _empty_seat(stored, wanted)
    taken = {_folded(seat.info().name) for seat in stored.seats if seat and seat.bot}
    if bot.name is None:
        usual = usual_name(bot.bot)
        if _folded(usual) in taken:
            bot.name = next(name for name in _numbered(usual) if _folded(name) not in taken)
    elif _folded(bot.name) in taken:
        raise Refused("conflict", f"another bot here is called {quoted(bot.name)}")
    bot.rating = rating_in(bot.bot) or bot.rating
    stored.seats[number] = bot


def draw_names(stored: StoredTable, names: Sequence[str], random: Random) -> None:
    """Keeps enough different names for a table's bots, however many of its people share one."""
    different = list({_folded(name): name for name in names}.values())
    check_open(stored).bot_names = random.sample(different, min(len(stored.seats), len(different)))


def fill_with_bots(stored: StoredTable, levels: Levels, random: Random) -> None:
    """Seats a bot in each empty seat, with a rating as near to every person's as is true."""
    ratings = [seat.player.rating for seat in stored.people().values() if seat.player]
    low, high = sorted((max(ratings) - BOT_RATING_SPREAD, min(ratings) + BOT_RATING_SPREAD))
    names = check_open(stored).bot_names
    while None in stored.seats:
        drawn, rated = random.randint(max(0, low), high), stored.origin.rated_bots
        taken = {_folded(seat.info().name) for seat in stored.seats if seat}
        name = next((name for name in names if _folded(name) not in taken), None)
        bot, rating = levels.quick_match_bot(stored.game, drawn, (low, high), rated=rated)
        seat_bot(stored, Seat(bot=bot, rating=rating, name=name))


def _numbered(name: str) -> Iterator[str]:
    return (f"{name} {number}" for number in count(2))


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
