# The docstrings are in cards_kernel.py.

cimport cython

from emptyseat.builtin.tarot.bots.master.memory_kernel cimport Memory
from emptyseat.builtin.tarot.bots.master.network_kernel cimport Sheet
from emptyseat.builtin.tarot.bots.master.odds_kernel cimport Odds
from emptyseat.builtin.tarot.bots.table_kernel cimport SUITS, TarotTable


@cython.final
cdef class CardReader:
    cdef Memory memory
    cdef TarotTable table
    cdef Odds odds
    cdef unsigned int hand[SUITS]
    cdef unsigned int choices[SUITS]
    cdef int longest, pot
    cdef double ours, holds

    cdef int find_choices(self) noexcept nogil
    cdef int first_choice(self) noexcept nogil
    cpdef void offer(self, int card) noexcept nogil
    cpdef int thin_out(self) noexcept nogil
    cpdef void describe(self, Sheet s) noexcept nogil
    cdef int _other(self, int slot) noexcept nogil
    cdef void _turn(self, Sheet s) noexcept nogil
    cdef void _trick(self, Sheet s) noexcept nogil
    cdef void _trumps(self, Sheet s) noexcept nogil
    cdef void _score(self, Sheet s) noexcept nogil
    cdef void _side_suits(self, Sheet s) noexcept nogil
    cdef void _suit(self, Sheet s, int suit) noexcept nogil
    cdef void _others_in_suit(self, Sheet s, int suit) noexcept nogil
    cdef void _card(self, Sheet s, int card) noexcept nogil
    cdef void _prospects(self, Sheet s, int card) noexcept nogil
