# The docstrings are in critic_kernel.py.

cimport cython

from emptyseat.builtin.tarot.bots.master.memory_kernel cimport Memory
from emptyseat.builtin.tarot.bots.master.network_kernel cimport MOST_INPUTS, Sheet
from emptyseat.builtin.tarot.bots.table_kernel cimport PLACES, TRUMPS, TarotTable


@cython.final
cdef class OpenReader:
    cdef Memory memory
    cdef TarotTable table
    cdef int seat_in[PLACES]
    cdef int slot_of[PLACES]
    cdef int suits[TRUMPS]
    cdef int sure, losers, caught

    cdef void describe(self, Sheet s) noexcept
    cdef void _arrange(self) noexcept
    cdef unsigned int _held(self, int suit, bint attack) noexcept
    cdef void _owners(self, Sheet s, int suit, int cards) noexcept
    cdef void _trumps(self, Sheet s) noexcept
    cdef void _suit(self, Sheet s, int suit) noexcept
    cdef void _score(self, Sheet s) noexcept
    cdef void _trick(self, Sheet s) noexcept


@cython.final
cdef class Story:
    cdef OpenReader reader
    cdef Sheet latest
    cdef list sheets
    cdef int length
    cdef float before[MOST_INPUTS]
    cdef float now[MOST_INPUTS]

    cdef void add_the_position(self)
