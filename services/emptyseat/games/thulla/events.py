"""What happens at a Thulla table, in words."""

from emptyseat.games.game import Event

Happening = tuple[str, int, tuple[str, ...]]
"""An event's kind, seat and cards: all that the referee notes until someone asks."""

_WORDS = {
    "deal": "The cards are dealt, and seat {seat} opens.",
    "card": "Seat {seat} plays {cards}.",
    "trick": "Seat {seat} wins {cards}, which go to the waste.",
    "thulla": "Thulla! Seat {seat} picks up {cards}.",
    "call": "Seat {seat} calls for the next hand.",
    "accept": "Seat {seat} hands over its cards, and is away.",
    "refuse": "Seat {seat} refuses the call.",
    "draw": "Seat {seat} draws {cards} from the waste.",
    "away": "Seat {seat} is away.",
    "lost": "Seat {seat} loses.",
}


def describe(kind: str, seat: int, cards: tuple[str, ...]) -> Event:
    return Event(kind, _WORDS[kind].format(seat=seat, cards=" ".join(cards)), seat, cards)
