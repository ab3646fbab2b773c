# The docstrings are in table_kernel.py.

cimport cython

cdef enum:
    NONE = -1
    RANKS = 14
    TRUMPS = 4
    EXCUSE_SUIT = 5
    SUITS = 6
    PETIT = 56
    TWENTY_ONE = 76
    EXCUSE = 77
    PLACES = 6
    PLIES = 76
    TRICKS = 25


@cython.final
cdef class TarotTable:
    cdef int suit_of[EXCUSE + 1]
    cdef int worth[EXCUSE + 1]
    cdef int targets[4]
    cdef int base_score, petit_bonus, slam_bonus
    cdef int seats, tricks, chien_size, first_leader, handfuls
    cdef bint slam_announced, keen_hunters

    cdef unsigned int hand[PLACES][SUITS]
    cdef bint attacks[PLACES]
    cdef int taker, called, multiplier
    cdef readonly int mover
    cdef int ply, trick, on_table
    cdef int card_at[PLIES]
    cdef int seat_at[PLIES]
    cdef int led[PLIES]
    cdef int best[PLIES]
    cdef int pot[PLIES]
    cdef int ply_of[EXCUSE + 1]
    cdef int winner[TRICKS]
    cdef int banked[TRICKS]
    cdef int won[TRICKS]

    cpdef void give(self, int place, unsigned long long plain, unsigned int trumps) noexcept nogil
    cpdef void call(self, int taker, int called) noexcept nogil
    cpdef void start(self, int multiplier, bint aside_attacks, int head_start) noexcept nogil
    cpdef int due_suit(self) noexcept nogil
    cpdef unsigned int options(self, int suit) noexcept nogil
    cpdef void play(self, int card) noexcept nogil
    cpdef void undo(self) noexcept nogil
    cpdef int unit(self) noexcept nogil
    cpdef int share(self, int seat) noexcept nogil
    cdef unsigned int bit(self, int card) noexcept nogil
    cdef bint _captured_by_attack(self, int card) noexcept nogil
    cdef void _end_trick(self) noexcept nogil
    cdef void _open_trick(self, int leader) noexcept nogil
    cdef bint _excuse_crowns_a_slam(self) noexcept nogil
    cdef bint _attack_gets_the_excuse(self) noexcept nogil
    cdef int _bonuses(self) noexcept nogil
