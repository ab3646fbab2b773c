# What other kernels may cimport. The docstrings are in deals_kernel.py.

cimport cython

from emptyseat.builtin.euchre.bots.bidding_kernel cimport Bidder
from emptyseat.bots.sampler_kernel cimport Rng, Sampler


@cython.final
cdef class Deals:
    cdef readonly unsigned int hands[4]
    cdef unsigned int known[4]
    cdef unsigned int played[4]
    cdef unsigned int doubted[4]
    cdef int answer[4]
    cdef Bidder bidder
    cdef Sampler sampler
    cdef Rng rng
    cdef unsigned long long entropy
    cdef int seat, dealer, upcard, passes, trump, draws
    cdef bint alone, stuck
    cdef double blur, whim, doubt

    cpdef void draw(self, int sample) noexcept nogil
    cdef double _fit_of_the_play(self) noexcept nogil
    cdef double _fit_of_the_bidding(self) noexcept nogil
    cdef double _fit_of_the_bid(self, unsigned int hand) noexcept nogil
    cdef double _fit_of_the_discard(self) noexcept nogil
    cdef double _fit_of_the_answers(self) noexcept nogil
    cdef unsigned int _five(self, int seat) noexcept nogil
    cdef unsigned int _as_dealt(self, int seat) noexcept nogil
    cdef double _chance(self, double to_spare) noexcept nogil
