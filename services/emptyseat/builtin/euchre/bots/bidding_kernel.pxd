# What other kernels may cimport. The docstrings are in bidding_kernel.py.

cimport cython


@cython.final
cdef class Bidder:
    cdef double worth[31]
    cdef double bid_bar[8]
    cdef double alone_bar[8]
    cdef double void_worth, upcard_share, next_worth
    cdef int upcard

    cpdef double strength(self, unsigned int hand, int trump) noexcept nogil
    cpdef int discard(self, unsigned int hand) noexcept nogil
    cpdef unsigned int picked_up(self, unsigned int hand) noexcept nogil
    cpdef double prospects(self, int turn, unsigned int hand, int trump) noexcept nogil
    cpdef int best_suit(self, int turn, unsigned int hand) noexcept nogil
    cpdef double to_bid(self, int turn, unsigned int hand, int trump) noexcept nogil
    cpdef double to_go_alone(self, int turn, unsigned int hand, int trump) noexcept nogil
    cdef double _count(self, unsigned int cards) noexcept nogil
