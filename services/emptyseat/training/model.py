"""The networks as they are in training: growing, and with all that Adam remembers."""

from collections.abc import Mapping, Sequence

from emptyseat.bots.learned.memory import zeros
from emptyseat.bots.learned.network_kernel import (
    CRITIC_STRIPS,
    LAYER_STRIPS,
    MOST_STRIPS,
    POLICY_STRIPS,
    STRIP_SIZE,
    Network,
    pack,
)
from emptyseat.bots.learned.position_kernel import MOST_FEATURES, Vocabulary
from emptyseat.bots.learned.weights import FIRST_ROW, STRIP_BYTES, kind_of
from emptyseat.bots.sampler_kernel import Rng
from emptyseat.training.learner_kernel import Gradient, randomise

_LEAST_SIGHTINGS = 2
"""In one batch, for a feature to get a row. Rarer ones would only fill the room."""
_KEY_BYTES = 5


class Model:
    def __init__(self, rng: Rng) -> None:
        size = MOST_STRIPS * STRIP_SIZE
        self._weights, self._mean, self._square = (zeros("f", size) for _ in range(3))
        self._uses = zeros("i", MOST_STRIPS)
        randomise(self._weights, rng)
        self.gradients = [
            Gradient(Network(self._weights, is_critic=each), self._mean, self._square, self._uses)
            for each in (False, True)
        ]
        self.rows: dict[int, int] = {}
        """The first strip of each feature's row, by its key."""
        self.strips = FIRST_ROW
        # What the players see. These change only while none of them is playing.
        self.vocabulary, self.published = Vocabulary(shared=True), zeros("f", size, shared=True)

    def admit(self, unknown: Mapping[int, int]) -> None:
        """Give rows to features that have been seen, the commonest first, while there is room."""
        for times, key in sorted(((times, key) for key, times in unknown.items()), reverse=True):
            if times >= _LEAST_SIGHTINGS:
                self._add(key)

    def publish(self) -> None:
        used = self.strips * STRIP_SIZE
        self.published[:used] = self._weights[:used]

    def packed(self, most_bytes: int, *, with_critic: bool) -> tuple[list[int], bytes, bytes]:
        """The features, the policy and the critic. The least used features go, until they fit."""
        features: list[int] = []
        policy = bytearray(pack(self._weights, 0, LAYER_STRIPS))
        critic = bytearray(pack(self._weights, LAYER_STRIPS, LAYER_STRIPS * with_critic))
        for key, row in sorted(self.rows.items(), key=lambda each: -self._uses[each[1]]):
            own, critics = POLICY_STRIPS[kind_of(key)], CRITIC_STRIPS[kind_of(key)] * with_critic
            size = len(policy) + len(critic) + len(features) * _KEY_BYTES
            if size + (own + critics) * STRIP_BYTES + _KEY_BYTES > most_bytes:
                break
            if (own or critics) and self._uses[row]:
                features.append(key)
                policy += pack(self._weights, row, own)
                critic += pack(self._weights, row + own, critics)
        return features, bytes(policy), bytes(critic)

    def saved(self) -> list[bytes]:
        return [bytes(each) for each in self._in_use()]

    def restore(self, features: Sequence[int], saved: Sequence[bytes]) -> None:
        for key in features:
            self._add(key)
        for array, data in zip(self._in_use(), saved, strict=True):
            array.cast("B")[:] = data

    def _in_use(self) -> list[memoryview]:
        floats = (self._weights, self._mean, self._square)
        return [*(each[: self.strips * STRIP_SIZE] for each in floats), self._uses[: self.strips]]

    def _add(self, key: int) -> None:
        size = POLICY_STRIPS[kind_of(key)] + CRITIC_STRIPS[kind_of(key)]
        if len(self.rows) < MOST_FEATURES and self.strips + size <= MOST_STRIPS:
            self.vocabulary.put(key, self.strips)
            self.rows[key] = self.strips
            self.strips += size
