"""Why a move is illegal. It is worked out from the mover's view, so it gives nothing away."""

from enum import StrEnum, auto

from emptyseat.builtin.euchre.bidding import PASS, SEATS, card_of, contracts_open, must_go_alone
from emptyseat.builtin.euchre.cards import PACK, RANKINGS, RANKS
from emptyseat.builtin.euchre.knowledge import upcard_of
from emptyseat.builtin.euchre.notation import BIDS
from emptyseat.builtin.euchre.view import EuchreView
from emptyseat.games import IllegalMove
from emptyseat.games.cards.pack import SUIT_NAMES, SUITS


class Rule(StrEnum):
    ORDER_OR_PASS = auto()
    CALL_OR_PASS = auto()
    SUIT_TURNED_DOWN = auto()
    STICK_THE_DEALER = auto()
    CANADIAN_LONER = auto()
    MUST_HOLD_TRUMP = auto()
    MUST_DISCARD = auto()
    KEEP_THE_UPCARD = auto()
    ANSWER_THE_LONER = auto()
    MUST_PLAY = auto()
    NOT_YOUR_CARD = auto()
    FOLLOW_SUIT = auto()


def refusal(view: EuchreView, move: str) -> IllegalMove:
    """The error for a move, in its standard spelling, that the rules don't allow here."""
    rule, words = _BY_PHASE[view.phase](view, move)
    return IllegalMove(words, rule=rule)


def _of_a_bid(view: EuchreView, move: str) -> tuple[Rule, str]:
    passes, suit = len(view.bids), upcard_of(view) // RANKS
    if contract := contracts_open(view.seat, passes, suit).get(move):
        if must_go_alone(passes, view.options) and not contract.alone:
            return Rule.CANADIAN_LONER, "the dealer's partner may order only by going alone"
        named = SUIT_NAMES[contract.trump]
        return Rule.MUST_HOLD_TRUMP, f"to name {named}, a seat must hold a card printed with them"
    if passes < SEATS:
        words = f"in the first round a seat may only pass, or order {SUIT_NAMES[suit]} as trump"
        return Rule.ORDER_OR_PASS, words
    if move == PASS:
        return Rule.STICK_THE_DEALER, "the dealer is stuck, and may not pass: it must call a suit"
    if move in BIDS:
        words = f"{SUIT_NAMES[suit]} were turned down, and can't be trump: call another suit"
        return Rule.SUIT_TURNED_DOWN, words
    words = "trump is not made yet: in the second round a seat may only pass, or call a suit"
    return Rule.CALL_OR_PASS, words


def _of_a_discard(view: EuchreView, move: str) -> tuple[Rule, str]:
    name = card_of(move)
    if name == move:
        return Rule.MUST_DISCARD, "the dealer must discard first: say discard, and then the card"
    if name == view.upcard:
        return Rule.KEEP_THE_UPCARD, "the dealer must keep the upcard, and discard another card"
    return _not_held(view, name)


def _of_an_answer(view: EuchreView, move: str) -> tuple[Rule, str]:
    return Rule.ANSWER_THE_LONER, "the maker is alone: first say defend, or defend alone"


def _of_a_card(view: EuchreView, name: str) -> tuple[Rule, str]:
    if name not in PACK.index:
        return Rule.MUST_PLAY, "trump is made and the play has begun: play a card"
    if name not in view.hand:
        return _not_held(view, name)
    assert view.trump is not None
    ranking, (_, lead) = RANKINGS[SUITS.index(view.trump)], view.trick[0]
    led = ranking.trump if ranking.led(view.trick) == ranking.trumps else SUITS.index(lead[-1])
    words = f"must follow suit: {SUIT_NAMES[led]} were led"
    left = PACK.names[ranking.left_bower]
    if left in (name, lead, *view.legal):
        words += f", and {left} is the left bower, which counts as a trump"
    return Rule.FOLLOW_SUIT, words


def _not_held(view: EuchreView, name: str) -> tuple[Rule, str]:
    return Rule.NOT_YOUR_CARD, f"seat {view.seat} doesn't hold {name}"


_BY_PHASE = {
    "bid": _of_a_bid,
    "discard": _of_a_discard,
    "defend": _of_an_answer,
    "play": _of_a_card,
}
