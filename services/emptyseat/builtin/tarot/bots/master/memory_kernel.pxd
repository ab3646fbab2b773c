# The docstrings are in memory_kernel.py.

cimport cython

from emptyseat.builtin.tarot.bots.table_kernel cimport PLACES, SUITS, TarotTable

cdef enum:
    KING = 13
    JACK = 10
    EVERY_RANK = 0x1FFFFF
    PETITE = 0
    GARDE = 1
    GARDE_SANS = 2
    GARDE_CONTRE = 3


@cython.final
cdef class Memory:
    cdef readonly TarotTable table
    cdef int contract, to_discard, partner, petit_taker, twenty_one_taker, excuse_player
    cdef unsigned int chien[SUITS]
    cdef unsigned int gone[SUITS]
    cdef unsigned int played[PLACES][SUITS]
    cdef unsigned int barred[PLACES][SUITS]
    cdef int thrown[PLACES][SUITS]
    cdef unsigned int shown[PLACES]
    cdef int points[PLACES]
    cdef int last_lead[PLACES]
    cdef double partner_signs[PLACES]
    cdef int rounds[SUITS]
    cdef int opener[SUITS]

    cpdef void begin(self, int contract) noexcept nogil
    cpdef void turn(self, int card) noexcept nogil
    cpdef void show(self, int seat, unsigned int trumps) noexcept nogil
    cpdef void discard(self, int card) noexcept nogil
    cpdef void end_discards(self) noexcept nogil
    cpdef void play(self, int card) noexcept nogil
    cdef unsigned int options(self, int suit) noexcept nogil
    cdef int holder(self) noexcept nogil
    cdef int oudlers(self, int seat) noexcept nogil
    cdef void _restart(self) noexcept nogil
    cdef void _note_what_is_lacking(self, int card) noexcept nogil
    cdef void _note_the_trick(self) noexcept nogil


cdef int honour_points(unsigned int ranks) noexcept nogil
cdef int masters(unsigned int ranks, unsigned int rivals) noexcept nogil
