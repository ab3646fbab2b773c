# What other kernels may cimport. The docstrings are in bidding_kernel.py.

cimport cython


@cython.final
cdef class Bidder:
    cdef double worth[31]
    cdef double bid_bar[8]
    cdef double alone_bar[8]
    cdef double void_worth, upcard_share, next_worth, alone_or_pass_bar, defend_alone_bar
    cdef bint stick_the_dealer, canadian_loner, must_hold_trump, discard_upcard
    cdef int upcard

    cpdef double strength(self, unsigned int hand, int trump) noexcept nogil
    cpdef int discard(self, unsigned int six, unsigned int choices) noexcept nogil
    cpdef unsigned int picked_up(self, unsigned int hand) noexcept nogil
    cpdef bint may_name(self, int turn, unsigned int hand, int suit) noexcept nogil
    cpdef double prospects(self, int turn, unsigned int hand, int trump) noexcept nogil
    cpdef int best_suit(self, int turn, unsigned int hand) noexcept nogil
    cpdef double to_bid(self, int turn, unsigned int hand, int trump) noexcept nogil
    cpdef double to_go_alone(self, int turn, unsigned int hand, int trump) noexcept nogil
    cpdef double to_defend_alone(self, unsigned int hand, int trump) noexcept nogil
    cdef double _count(self, unsigned int cards) noexcept nogil
