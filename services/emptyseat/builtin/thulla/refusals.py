"""Which rule a forbidden move breaks. The mover's view is all it takes, so it leaks nothing."""

from enum import StrEnum, auto

from emptyseat.builtin.thulla.cards import PACK, RANKS
from emptyseat.builtin.thulla.notation import ANSWERS
from emptyseat.builtin.thulla.view import ThullaView
from emptyseat.games import IllegalMove
from emptyseat.games.cards.pack import SUIT_NAMES


class Rule(StrEnum):
    NOT_YOUR_CARD = auto()
    OPEN_WITH_THE_ACE = auto()
    FOLLOW_SUIT = auto()
    ANSWER_THE_CALL = auto()
    NO_CALL_TO_ANSWER = auto()
    NO_HAND_CALLS = auto()
    NO_CALL_IN_FIRST_TRICK = auto()
    ONLY_LEADER_CALLS = auto()
    LEAD_THE_DRAWN_CARD = auto()
    CALL_NEEDS_THREE_SEATS = auto()
    LEAD_AFTER_REFUSAL = auto()


def refusal(view: ThullaView, move: str) -> IllegalMove:
    """The error for a well-spelled move that the rules don't allow here."""
    rule, message = _broken_by(view, move)
    return IllegalMove(message, rule=rule)


def _broken_by(view: ThullaView, move: str) -> tuple[Rule, str]:
    if view.caller is not None:
        return Rule.ANSWER_THE_CALL, "the Hand Call must be answered first: accept or refuse"
    if move in ANSWERS:
        return Rule.NO_CALL_TO_ANSWER, "there is no Hand Call to answer"
    if move == "call":
        return _broken_by_a_call(view)
    if move not in view.hand:
        return Rule.NOT_YOUR_CARD, f"seat {view.seat} doesn't hold {move}"
    if not view.trick:
        return Rule.OPEN_WITH_THE_ACE, "the holder of AS must open with it"
    _, lead = view.trick[0]
    return Rule.FOLLOW_SUIT, f"must follow suit: {SUIT_NAMES[PACK.index[lead] // RANKS]} were led"


def _broken_by_a_call(view: ThullaView) -> tuple[Rule, str]:
    if not view.options.hand_call:
        return Rule.NO_HAND_CALLS, "this table plays without Hand Calls"
    if view.first_trick:
        return Rule.NO_CALL_IN_FIRST_TRICK, "there is no Hand Call until the first trick is over"
    if view.trick:
        return Rule.ONLY_LEADER_CALLS, "only the seat about to lead may make a Hand Call"
    if view.drawer is not None:
        return Rule.LEAD_THE_DRAWN_CARD, "a card drawn from the waste must be led"
    if view.away.count(False) < 3:
        return Rule.CALL_NEEDS_THREE_SEATS, "a Hand Call needs three or more seats still in"
    return Rule.LEAD_AFTER_REFUSAL, "the Hand Call was refused, so the caller must lead"
