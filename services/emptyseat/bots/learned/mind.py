"""Trained networks, ready to judge views."""

import threading
from collections.abc import Sequence
from io import BytesIO

from emptyseat.bots.bot import Candidate
from emptyseat.bots.learned.memory import zeros
from emptyseat.bots.learned.network_kernel import (
    CRITIC_STRIPS,
    LAYER_STRIPS,
    MOST_STRIPS,
    POLICY_STRIPS,
    STRIP_SIZE,
    Network,
    unpack,
)
from emptyseat.bots.learned.position_kernel import Vocabulary
from emptyseat.bots.learned.reader_kernel import Reader
from emptyseat.bots.learned.weights import FIRST_ROW, STRIP_BYTES, Weights, kind_of
from emptyseat.errors import BadView
from emptyseat.games.game import AnyGame, AnyState, View


class Mind:
    """Threads may share one."""

    def __init__(self, game: AnyGame, weights: Weights) -> None:
        self.game, self.weights = game, weights
        self._thread = _Workspace(game, weights, *_laid_out(weights))

    def weigh(self, view: View) -> list[Candidate]:
        """The legal moves, best first. A move that is 1 higher is e times as likely in training."""
        if not view.legal:
            raise BadView("legal", "is empty, and this bot can only choose among listed moves")
        thread = self._thread
        scores = thread.policy.scores(thread.reader.read(view))
        ranked = sorted(zip(scores, view.legal, strict=False), reverse=True)
        return [Candidate(move, score) for score, move in ranked]

    def prospects(self, state: AnyState, seats: int, seat: int) -> float:
        """What a seat can expect from here on, in a sampled state with a move or a deal due."""
        thread, mover = self._thread, state.to_move
        if mover is None:
            return thread.critic.value(thread.reader.read_interval(state.view(0)), seat)
        others = others_views(state, seats, self.weights.plan.private)
        position = thread.reader.read(state.view(mover), others)
        return thread.critic.value(position, (seat - mover) % seats)


class _Workspace(threading.local):
    """What each thread has of its own."""

    def __init__(
        self, game: AnyGame, weights: Weights, vocabulary: Vocabulary, floats: memoryview
    ) -> None:
        self.reader = Reader(game, weights.plan, vocabulary)
        self.policy, self.critic = Network(floats, is_critic=False), Network(floats, is_critic=True)


def others_views(state: AnyState, seats: int, private: Sequence[str]) -> list[View]:
    """For the critic: the views of the seats from the mover's left, if they hold any secret."""
    mover = state.to_move or 0
    return [state.view((mover + n) % seats) for n in range(1, seats if private else 0)]


def _laid_out(weights: Weights) -> tuple[Vocabulary, memoryview]:
    vocabulary, floats = Vocabulary(), zeros("f", MOST_STRIPS * STRIP_SIZE)
    policy, critic = BytesIO(weights.policy), BytesIO(weights.critic)
    unpack(policy.read(LAYER_STRIPS * STRIP_BYTES), floats, 0)
    unpack(critic.read(LAYER_STRIPS * STRIP_BYTES), floats, LAYER_STRIPS)
    row = FIRST_ROW
    for key in weights.features:
        vocabulary.put(key, row)
        for network, strips in ((policy, POLICY_STRIPS), (critic, CRITIC_STRIPS)):
            unpack(network.read(strips[kind_of(key)] * STRIP_BYTES), floats, row)
            row += strips[kind_of(key)]
    return vocabulary, floats
