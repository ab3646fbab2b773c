# The docstrings are in odds_kernel.py.

cimport cython

from emptyseat.builtin.tarot.bots.master.memory_kernel cimport Memory
from emptyseat.builtin.tarot.bots.table_kernel cimport PLACES, SUITS


@cython.final
cdef class Odds:
    cdef Memory memory
    cdef int seat
    cdef bint attacking, knows_the_aside
    cdef unsigned int unseen[SUITS]
    cdef unsigned int from_chien[SUITS]
    cdef unsigned int sure[PLACES][SUITS]
    cdef unsigned int possible[PLACES][SUITS]
    cdef double length[PLACES][SUITS]
    cdef double miss[PLACES][SUITS]
    cdef double lacks[PLACES][SUITS]
    cdef double room[PLACES]
    cdef double attacks[PLACES]
    cdef double friendly[PLACES]
    cdef double foe_beats, friend_beats

    cdef void reckon(self) noexcept nogil
    cdef int after(self, int steps) noexcept nogil
    cdef double holds(self, int seat, int suit, unsigned int ranks) noexcept nogil
    cdef double ruffs(self, int seat, int suit) noexcept nogil
    cdef void challenge(self, int led, int card) noexcept nogil
    cdef void _place_what_is_known(self) noexcept nogil
    cdef void _share_out_the_rest(self) noexcept nogil
    cdef void _guess_the_sides(self) noexcept nogil
