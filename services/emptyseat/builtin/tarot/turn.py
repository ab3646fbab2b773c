"""What the seat to move may do, and which rule forbids the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from emptyseat.builtin.tarot.cards import (
    EXCUSE,
    JACKS,
    KINGS,
    KNIGHTS,
    OUDLERS,
    PACK,
    PLAIN,
    QUEENS,
    RANKING,
    TRUMPS,
    highest,
)
from emptyseat.builtin.tarot.notation import BIDS, SLAM_ANSWERS, Move
from emptyseat.builtin.tarot.rule_ids import Rule
from emptyseat.builtin.tarot.view import HANDFUL_BONUS, Contract, Phase, TarotView
from emptyseat.games import IllegalMove
from emptyseat.games.cards.pack import SUIT_NAMES, Play, each, mask_of

_DUE: dict[Phase, tuple[Sequence[str], str, Rule]] = {
    "bid": (BIDS, "the bidding is open: pass or bid", Rule.MUST_BID),
    "call": (["call"], "the taker must call a card, as in call KH", Rule.MUST_CALL),
    "discard": (["discard"], "the taker must discard, as in discard 2S", Rule.MUST_DISCARD),
    "slam": (SLAM_ANSWERS, "the taker must say slam or no-slam", Rule.MUST_ANSWER_SLAM),
    "play": (["", "handful"], "the play has begun: play a card", Rule.MUST_PLAY),
}


def bids_after(contract: Contract | None) -> tuple[str, ...]:
    return ("pass", *BIDS[BIDS.index(contract or "pass") + 1 :])


def callable_cards(hand: int) -> int:
    cards = KINGS
    for next_rank in (QUEENS, KNIGHTS, JACKS):
        if cards & ~hand:
            break
        cards |= next_rank
    return cards


def discardable(hand: int) -> int:
    return hand & PLAIN & ~KINGS or hand & TRUMPS & ~OUDLERS


def banned_leads(called: int | None) -> int:
    """The cards that may not set the first trick's suit. Every hand has some other card."""
    return 0 if called is None else RANKING.suit_with[called] & ~(1 << called)


class Turn(NamedTuple):
    """All that decides a seat's choices. The referee and a view give the same one."""

    phase: Phase
    seats: int
    hand: int
    contract: Contract | None
    called: int | None
    discards: int
    """The cards that this seat has discarded."""
    trick: Sequence[Play]
    first_trick: bool
    has_shown: bool

    @classmethod
    def of(cls, view: TarotView) -> "Turn":
        return cls(
            view.phase,
            view.seats,
            PACK.mask(view.hand),
            view.contract,
            None if view.called is None else PACK.index[view.called],
            PACK.mask(view.discards) if view.seat == view.taker else 0,
            view.trick,
            first_trick=not view.tricks,
            has_shown=bool(view.handfuls[view.seat]),
        )

    def legal(self) -> tuple[str, ...]:
        match self.phase:
            case "bid":
                return bids_after(self.contract)
            case "call":
                return tuple(f"call {name}" for name in PACK.show(callable_cards(self.hand)))
            case "discard":
                return tuple(f"discard {name}" for name in PACK.show(discardable(self.hand)))
            case "slam":
                return SLAM_ANSWERS
            case _:
                handfuls = [str(Move("handful", cards)) for cards in self.handfuls()]
                return (*PACK.show(self.playable()), *handfuls)

    def playable(self) -> int:
        if self.first_trick and not RANKING.led(self.trick):
            return self.hand & ~banned_leads(self.called)
        return RANKING.playable(self.hand, self.trick)

    def showable(self) -> int:
        """The cards that may go into a handful."""
        return (self.hand | self.discards) & ~PLAIN

    def handfuls(self) -> list[int]:
        """One of each possible size, smallest first, made of the lowest trumps."""
        if not self.first_trick or self.has_shown:
            return []
        cards = list(each(self.showable()))
        return [mask_of(cards[:size]) for size in HANDFUL_BONUS[self.seats] if size <= len(cards)]

    def check(self, move: Move) -> None:
        """Raise IllegalMove, with the rule, unless the seat may make this move."""
        words, reminder, rule = _DUE[self.phase]
        if move.word not in words:
            raise IllegalMove(reminder, rule=rule)
        if self.phase == "bid" and move.word not in bids_after(self.contract):
            problem = f"a bid must top the best so far, which is {self.contract}"
            raise IllegalMove(problem, rule=Rule.BID_TOO_LOW)
        if move.word == "call" and not move.cards & callable_cards(self.hand):
            problem = "must call a king, or a lower honour only when holding all that outrank it"
            raise IllegalMove(problem, rule=Rule.CALL_A_KING)
        if move.word == "handful" and (fault := self._handful_fault(move.cards)):
            raise IllegalMove(f"false handful: {fault[0]}", rule=fault[1])
        if move.word in ("", "discard") and not move.cards & self.hand:
            problem = f"the hand doesn't hold {PACK.names[highest(move.cards)]}"
            raise IllegalMove(problem, rule=Rule.NOT_YOUR_CARD)
        if move.word == "discard" and not move.cards & discardable(self.hand):
            raise _discard_refusal(move.cards)
        if not move.word and not move.cards & self.playable():
            raise self._card_refusal(move.cards)

    def _card_refusal(self, card: int) -> IllegalMove:
        led = RANKING.led(self.trick)
        if not led:
            problem = "the opening lead may not be of the called suit, unless it is the called card"
            return IllegalMove(problem, rule=Rule.CALLED_SUIT_LEAD)
        if self.hand & led & PLAIN:
            problem = f"must follow suit: {SUIT_NAMES[PACK.suits.index(led)]} were led"
            return IllegalMove(problem, rule=Rule.FOLLOW_SUIT)
        if card & TRUMPS:
            problem = f"must over-trump: {RANKING.winning(self.trick)[1]} can be beaten"
            return IllegalMove(problem, rule=Rule.MUST_OVERTRUMP)
        why = "trumps were led" if led == TRUMPS else "the hand can't follow"
        return IllegalMove(f"must trump: {why}", rule=Rule.MUST_TRUMP)

    def _handful_fault(self, cards: int) -> tuple[str, Rule] | None:
        sizes = HANDFUL_BONUS[self.seats]
        if not self.first_trick or self.has_shown:
            return "a seat may show one only once, just before its first card", Rule.HANDFUL_LATE
        if cards.bit_count() not in sizes:
            return "it must be exactly {}, {} or {} trumps".format(*sizes), Rule.HANDFUL_SIZE
        if cards & ~self.showable():
            return "it may hold only the seat's own trumps", Rule.HANDFUL_OWN_TRUMPS
        if cards >> EXCUSE and self.hand & TRUMPS & ~cards:
            return "the Excuse may be shown only if no trump stays hidden", Rule.HANDFUL_EXCUSE
        return None


def _discard_refusal(card: int) -> IllegalMove:
    if card & KINGS:
        return IllegalMove("a king may never be discarded", rule=Rule.DISCARD_KING)
    if card & OUDLERS:
        return IllegalMove("an oudler may never be discarded", rule=Rule.DISCARD_OUDLER)
    problem = "a trump may be discarded only when no other card may go"
    return IllegalMove(problem, rule=Rule.DISCARD_TRUMP)
