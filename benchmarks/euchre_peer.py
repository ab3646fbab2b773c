"""One of our bots against OpenSpiel's C++ ISMCTS, on duplicate deals."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass

import pyspiel

from benchmarks.euchre_twins import ALONE, CARDS, FIRST_SUIT, Twins
from emptyseat.arena.results import Standing, Tally
from emptyseat.bots import Ask, Bot
from emptyseat.bots.bot import mix
from emptyseat.builtin.euchre.rules import EuchreState

SIMULATIONS = 1000
EXPLORATION = 2.0
"""UCT's constant, on the scale of a hand's usual results, from -2 to 2."""


@dataclass
class Meter:
    """The CPU spent on moves that offered a choice."""

    seconds: float = 0
    moves: int = 0

    @contextmanager
    def timing(self) -> Iterator[None]:
        start = time.process_time()
        yield
        self.seconds += time.process_time() - start
        self.moves += 1

    @property
    def ms_a_move(self) -> float:
        return 1000 * self.seconds / self.moves


class Duel:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.peer = pyspiel.ISMCTSBot(
            seed=1,
            evaluator=pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=1),
            uct_c=EXPLORATION,
            max_simulations=SIMULATIONS,
            final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )
        self.our_cpu, self.peer_cpu = Meter(), Meter()

    def play(self, pairs: int) -> Standing:
        """Our bot's result. Each deal is played twice, once from each side."""
        tally = Tally()
        for deal in range(pairs):
            tally.add_deal([self._play_hand(deal, side) for side in (0, 1)])
        return tally.standing(self.bot.level)

    def _play_hand(self, deal: int, our_side: int) -> int:
        twins = Twins(deal)
        while (seat := twins.ours.to_move) is not None:
            if len(legal := twins.ours.legal()) == 1:
                moves = list(legal)
            elif seat % 2 == our_side:
                moves = [self._our_move(twins.ours, deal)]
            else:
                moves = self._peer_moves(twins, deal, our_side)
            for move in moves:
                twins.play(move)
        return twins.lead_of(our_side)

    def _our_move(self, state: EuchreState, deal: int) -> str:
        view = state.view(state.to_move)
        ask = Ask(entropy=mix(deal, view.seat), turn=self.our_cpu.moves)
        with self.our_cpu.timing():
            return self.bot.choose(view, ask).move

    def _peer_action(self, state: pyspiel.State) -> int:
        with self.peer_cpu.timing():
            return self.peer.step(state)

    def _peer_moves(self, twins: Twins, deal: int, our_side: int) -> list[str]:
        """The peer keeps its own order of play: it says "alone" only after the discard."""
        action = self._peer_action(twins.theirs)
        move = twins.move_for(action)
        if action < FIRST_SUIT:
            return [move]
        ahead, discards = twins.theirs.child(action), []
        if move == "order":
            if twins.dealer % 2 == our_side:
                ordered = deepcopy(twins.ours)
                ordered.play(move)
                card = self._our_move(ordered, deal).split()[1]
            else:
                card = CARDS[self._peer_action(ahead)]
            ahead.apply_action(CARDS.index(card))
            discards = [f"discard {card}"]
        if self._peer_action(ahead) != ALONE:
            return [move, *discards]
        dealer_sits_out = (twins.ours.to_move + 2) % 4 == twins.dealer
        return [f"{move} alone", *([] if dealer_sits_out else discards)]
