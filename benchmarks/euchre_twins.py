"""One euchre hand, kept in step in our referee and in OpenSpiel's.

OpenSpiel takes a bid in two parts, the suit and then whether alone. Between them the dealer
discards, even one who is about to sit out.
"""

import random

import pyspiel

from emptyseat.builtin.euchre import GAME
from emptyseat.builtin.euchre.view import EuchreOptions
from emptyseat.games import Deal
from emptyseat.games.cards.pack import SUITS

CARDS = [rank + suit for rank in ("9", "10", "J", "Q", "K", "A") for suit in SUITS]
"""By OpenSpiel's action."""
PASS, FIRST_SUIT, ALONE, WITH_PARTNER = 24, 25, 29, 30


class Twins:
    def __init__(self, seed: int, *, stick_the_dealer: bool = True) -> None:
        chance = random.Random(seed)
        self.dealer = chance.randrange(4)
        deck = chance.sample(CARDS, len(CARDS))
        hands = [deck[(seat - self.dealer) % 4 : 20 : 4] for seat in range(4)]
        self.ours = GAME.start(4, EuchreOptions(stick_the_dealer, dealer=self.dealer))
        self.ours.dealt(Deal(hands, deck[20:]))
        game = pyspiel.load_game("euchre", {"stick_the_dealer": stick_the_dealer})
        self.theirs = game.new_initial_state()
        for action in (self.dealer, *map(CARDS.index, deck[:21])):
            self.theirs.apply_action(action)

    def play(self, move: str) -> None:
        self.ours.play(move)
        word, _, rest = move.partition(" ")
        contract = self.ours.contract
        if contract is None:
            self._apply(PASS)
        elif word in ("order", "call"):
            self._apply(FIRST_SUIT + contract.trump)
            if word == "order" and contract.sitting_out == self.dealer:
                self._apply(self.theirs.legal_actions()[0])
        else:
            self._apply(CARDS.index(rest or word))
        if contract is not None and ALONE in self.theirs.legal_actions():
            self._apply(ALONE if contract.alone else WITH_PARTNER)

    def move_for(self, action: int) -> str:
        """One of OpenSpiel's actions here, in our words, and with partner if it is a bid."""
        if action < PASS:
            discarding = self.theirs.current_phase() == pyspiel.euchre.Phase.DISCARD
            return f"discard {CARDS[action]}" if discarding else CARDS[action]
        if action == PASS:
            return "pass"
        return "order" if self.theirs.num_passes() < 4 else f"call {SUITS[action - FIRST_SUIT]}"

    def their_legal_moves(self) -> set[str]:
        actions = self.theirs.legal_actions()
        alone = (f"{self.move_for(action)} alone" for action in actions if action >= FIRST_SUIT)
        return {*map(self.move_for, actions), *alone}

    def lead_of(self, side: int) -> int:
        """A side's points less the other's, by our referee."""
        return self.ours.score[side] - self.ours.score[1 - side]

    def _apply(self, action: int) -> None:
        self.theirs.apply_action_with_legality_check(action)
