"""One euchre hand, kept in step in our referee and in OpenSpiel's.

OpenSpiel takes a bid in two parts, the suit and then whether alone. Between them the dealer
discards, even one who is about to sit out. Where defenders may go alone, it asks them from the
dealer's left and after any bid, so it is told their answers once ours are all in.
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
    def __init__(
        self, seed: int, *, stick_the_dealer: bool = True, defend_alone: bool = False
    ) -> None:
        chance = random.Random(seed)
        self.dealer = chance.randrange(4)
        deck = chance.sample(CARDS, len(CARDS))
        hands = [deck[(seat - self.dealer) % 4 : 20 : 4] for seat in range(4)]
        options = EuchreOptions(stick_the_dealer, dealer=self.dealer, defend_alone=defend_alone)
        self.ours = GAME.start(4, options)
        self.ours.dealt(Deal(hands, deck[20:]))
        rules = {"stick_the_dealer": stick_the_dealer, "allow_lone_defender": defend_alone}
        game = pyspiel.load_game("euchre", rules)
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
        elif word != "defend":
            self._apply(CARDS.index(rest or word))
        if contract is not None and self.ours.phase != "defend":
            loners = (contract.maker if contract.alone else None, contract.lone_defender)
            while ALONE in self.theirs.legal_actions():
                self._apply(ALONE if self.theirs.current_player() in loners else WITH_PARTNER)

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
