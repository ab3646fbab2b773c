cimport cython

from emptyseat.bots.sampler_kernel cimport Rng

cdef enum:
    RANKS = 13
    CARDS = 52
    CALL = 52
    NOBODY = -1

cdef unsigned long long SUIT[4]


@cython.final
cdef class ThullaTable:
    cdef public unsigned long long hand[6]
    cdef readonly unsigned long long known[6]
    cdef readonly int count[6]
    cdef readonly int lacks[6]
    cdef readonly int away[6]
    cdef readonly unsigned long long waste, pile
    cdef readonly int seats, seats_in, to_move, leader, winner, best, pickups, moves, loser
    cdef readonly bint first_trick, drawn, refused, draws, hand_call

    cdef void copy(self, ThullaTable other) noexcept nogil
    cpdef unsigned long long playable(self) noexcept nogil
    cpdef bint may_call(self) noexcept nogil
    cpdef bint anyone_void(self, int suit) noexcept nogil
    cdef int next_in(self, int seat) noexcept nogil
    cpdef void play(self, int move, Rng rng) noexcept nogil
    cdef void _count_move(self) noexcept nogil
    cdef void _take_the_next_hand(self) noexcept nogil
    cdef void _lay(self, int seat, int card) noexcept nogil
    cdef void _play_card(self, int card, Rng rng) noexcept nogil
    cdef void _give(self, int seat, unsigned long long cards) noexcept nogil
    cdef void _end_trick(self, bint thulla, Rng rng) noexcept nogil
    cdef void _pass_the_lead(self) noexcept nogil
