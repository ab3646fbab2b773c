"""What happens at a euchre table, in words. Every seat hears all of it."""

from typing import TypedDict

from emptyseat.builtin.euchre.bidding import TRICKS, TRICKS_TO_MAKE, Contract, partner
from emptyseat.games import Event
from emptyseat.games.cards.pack import SUIT_NAMES, SUITS, Play, names_in

WORDS = {
    "deal": "Seat {seat} deals, and turns up {cards}.",
    "pass": "Seat {seat} passes.",
    "turn_down": "Seat {seat} turns down {cards}.",
    "throw_in": "Nobody names trump, so the hand is thrown in.",
    "card": "Seat {seat} plays {cards}.",
}


class Trump(TypedDict):
    trump: str
    alone: bool


class Defence(TypedDict):
    alone: bool


class HandResult(TypedDict):
    """The makers' tricks, the side that scores with its points, and the new score."""

    tricks: int
    side: int
    points: int
    score: tuple[int, int]


class MatchResult(TypedDict):
    """The side that has won, and the last score."""

    side: int
    score: tuple[int, int]


KINDS = {
    **dict.fromkeys([*WORDS, "discard", "trick"]),
    "trump": Trump,
    "defend": Defence,
    "hand": HandResult,
    "match": MatchResult,
}


def _side_name(side: int) -> str:
    return f"seat {side} and seat {side + 2}"


def made_trump(contract: Contract) -> Event:
    verb = "orders up" if contract.ordered else "calls"
    text = f"Seat {contract.maker} {verb} {SUIT_NAMES[contract.trump]}"
    if contract.alone:
        text += f" and goes alone, so seat {contract.sitting_out} sits out"
    detail = {"trump": SUITS[contract.trump], "alone": contract.alone}
    return Event("trump", f"{text}.", contract.maker, detail=detail)


def discarded(dealer: int, upcard: str) -> Event:
    return Event("discard", f"Seat {dealer} takes {upcard}, and discards face down.", dealer)


def answered(seat: int, alone: bool) -> Event:
    how = f"alone, so seat {partner(seat)} sits out" if alone else "with its partner"
    return Event("defend", f"Seat {seat} defends {how}.", seat, detail={"alone": alone})


def took(winner: int, trick: tuple[Play, ...]) -> Event:
    cards = tuple(names_in(trick))
    text = f"Seat {winner} takes {' '.join(cards)} with {dict(trick)[winner]}."
    return Event("trick", text, winner, cards)


def scored(contract: Contract, tricks: int, score: tuple[int, int]) -> Event:
    side, points = contract.award(tricks)
    if tricks < TRICKS_TO_MAKE:
        result = "is euchred"
        if contract.lone_defender is not None:
            result += f" by seat {contract.lone_defender} alone"
    elif tricks < TRICKS:
        result = f"makes it with {tricks} tricks"
    else:
        result = "takes all five alone" if contract.alone else "makes it with all five tricks"
    text = (
        f"Seat {contract.maker} {result}: {points} point{'' if points == 1 else 's'} to "
        f"{_side_name(side)}, who have {score[side]} against {score[1 - side]}."
    )
    detail = {"tricks": tricks, "side": side, "points": points, "score": list(score)}
    return Event("hand", text, contract.maker, detail=detail)


def won(side: int, score: tuple[int, int]) -> Event:
    text = f"The match goes to {_side_name(side)}, {score[side]} to {score[1 - side]}."
    return Event("match", text, detail={"side": side, "score": list(score)})
