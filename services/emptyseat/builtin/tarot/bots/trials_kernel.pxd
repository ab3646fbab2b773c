# The docstrings are in trials_kernel.py.

cimport cython

from emptyseat.builtin.tarot.bots.deals_kernel cimport Deals
from emptyseat.builtin.tarot.bots.table_kernel cimport PLIES, TarotTable

cdef enum:
    MOST_CANDIDATES = 24


@cython.final
cdef class PlanTrials:
    cdef Deals deals
    cdef TarotTable table
    cdef int seat, head_start
    cdef bint calls
    cdef int taker[MOST_CANDIDATES]
    cdef int multiplier[MOST_CANDIDATES]
    cdef bint exchanges[MOST_CANDIDATES]
    cdef bint keeps_aside[MOST_CANDIDATES]
    cdef int called[MOST_CANDIDATES]
    cdef unsigned long long discards[MOST_CANDIDATES]
    cdef double total[MOST_CANDIDATES]

    cdef int _score(self, int plan) noexcept nogil


@cython.final
cdef class CardTrials:
    cdef Deals deals
    cdef TarotTable table
    cdef int seat, taker, called, multiplier, plies
    cdef bint keeps_aside, exact
    cdef double rediscard_chance
    cdef unsigned long long takers_played, takers_barred
    cdef int history[PLIES]
    cdef int card[MOST_CANDIDATES]
    cdef double total[MOST_CANDIDATES]

    cdef void _set_up(self, int sample) noexcept nogil
    cdef int _score(self, int card) noexcept nogil
