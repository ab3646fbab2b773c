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
from emptyseat.builtin.tarot.view import HANDFUL_BONUS, Contract, Phase, TarotView
from emptyseat.games.cards.pack import SUIT_NAMES, Play, each, mask_of

_DUE: dict[Phase, tuple[Sequence[str], str]] = {
    "bid": (BIDS, "the bidding is open: pass or bid"),
    "call": (["call"], "the taker must call a card, as in call KH"),
    "discard": (["discard"], "the taker must discard, as in discard 2S"),
    "slam": (SLAM_ANSWERS, "the taker must say slam or no-slam"),
    "play": (["", "handful"], "the play has begun: play a card"),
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
    """The seat's own."""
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

    def objection(self, move: Move) -> str | None:
        """The rule that a move breaks, if any."""
        words, reminder = _DUE[self.phase]
        if move.word not in words:
            return reminder
        if self.phase == "bid" and move.word not in bids_after(self.contract):
            return f"a bid must top the best so far, which is {self.contract}"
        if move.word == "call" and not move.cards & callable_cards(self.hand):
            return "must call a king, or a lower honour only when holding all that outrank it"
        if move.word == "handful":
            fault = self._handful_fault(move.cards)
            return fault and f"false handful: {fault}"
        if move.word == "discard":
            return self._not_held(move.cards) or self._discard_fault(move.cards)
        if not move.word:
            return self._not_held(move.cards) or self._card_fault(move.cards)
        return None

    def _not_held(self, card: int) -> str | None:
        return None if card & self.hand else f"the hand doesn't hold {PACK.names[highest(card)]}"

    def _discard_fault(self, card: int) -> str | None:
        if card & discardable(self.hand):
            return None
        if card & KINGS:
            return "a king may never be discarded"
        if card & OUDLERS:
            return "an oudler may never be discarded"
        return "a trump may be discarded only when no other card may go"

    def _card_fault(self, card: int) -> str | None:
        if card & self.playable():
            return None
        led = RANKING.led(self.trick)
        if not led:
            return "the opening lead may not be of the called suit, unless it is the called card"
        if self.hand & led & PLAIN:
            return f"must follow suit: {SUIT_NAMES[PACK.suits.index(led)]} were led"
        if card & TRUMPS:
            return f"must over-trump: {RANKING.winning(self.trick)[1]} can be beaten"
        return "must trump: " + ("trumps were led" if led == TRUMPS else "the hand can't follow")

    def _handful_fault(self, cards: int) -> str | None:
        if not self.first_trick or self.has_shown:
            return "a seat may show one only once, just before its first card"
        if cards.bit_count() not in HANDFUL_BONUS[self.seats]:
            return "it must be exactly {}, {} or {} trumps".format(*HANDFUL_BONUS[self.seats])
        if cards & ~self.showable():
            return "it may hold only the seat's own trumps"
        if cards >> EXCUSE and self.hand & TRUMPS & ~cards:
            return "the Excuse may be shown only if no trump stays hidden"
        return None
