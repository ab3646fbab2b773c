# The docstrings are in selfplay_kernel.py.

cimport cython

from emptyseat.bots.sampler_kernel cimport Rng
from emptyseat.builtin.tarot.bots.master.cards_kernel cimport CardReader
from emptyseat.builtin.tarot.bots.master.memory_kernel cimport Memory
from emptyseat.builtin.tarot.bots.master.network_kernel cimport MOST_CHOICES, Sheet
from emptyseat.builtin.tarot.bots.table_kernel cimport EXCUSE, TarotTable
from emptyseat.builtin.tarot.training.critic_kernel cimport Story
from emptyseat.builtin.tarot.training.learner_kernel cimport Learner


@cython.final
cdef class Turn:
    cdef Sheet seen
    cdef int seat, choice
    cdef double scale, surprise
    cdef double chance[MOST_CHOICES]

    cdef void draw(self, Rng rng) noexcept


@cython.final
cdef class SelfPlay:
    cdef Learner bids, cards, critic
    cdef Rng rng
    cdef TarotTable table
    cdef Memory memory
    cdef CardReader reader
    cdef Story story
    cdef list bid_turns, card_turns, handful_sizes
    cdef int deck[EXCUSE + 1]
    cdef int bids_made, cards_chosen, taker, contract
    cdef long deals, hands, turns
    cdef double squared_surprise, doubt

    cpdef void learn_from_a_hand(self, double curiosity)
    cdef void _deal(self)
    cdef void _bid(self)
    cdef void _take(self)
    cdef void _play(self)
    cdef void _show_a_handful(self)
    cdef double _reward(self)
    cdef void _learn_bids(self)
    cdef void _criticise(self, double reward)
    cdef void _learn_cards(self, double curiosity)


cdef double _exp(double x) noexcept
