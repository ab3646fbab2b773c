"""The ids by which a refusal names its rule. Clients rely on their spelling."""

from enum import StrEnum, auto


class Rule(StrEnum):
    MUST_BID = auto()
    MUST_CALL = auto()
    MUST_DISCARD = auto()
    MUST_ANSWER_SLAM = auto()
    MUST_PLAY = auto()
    BID_TOO_LOW = auto()
    CALL_A_KING = auto()
    NOT_YOUR_CARD = auto()
    DISCARD_KING = auto()
    DISCARD_OUDLER = auto()
    DISCARD_TRUMP = auto()
    HANDFUL_LATE = auto()
    HANDFUL_SIZE = auto()
    HANDFUL_CARD_TWICE = auto()
    HANDFUL_OWN_TRUMPS = auto()
    HANDFUL_EXCUSE = auto()
    CALLED_SUIT_LEAD = auto()
    FOLLOW_SUIT = auto()
    MUST_TRUMP = auto()
    MUST_OVERTRUMP = auto()
