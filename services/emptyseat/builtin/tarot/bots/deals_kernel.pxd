# The docstrings are in deals_kernel.py.

cimport cython

from emptyseat.bots.sampler_kernel cimport Rng, Sampler
from emptyseat.builtin.tarot.bots.table_kernel cimport PLACES, TarotTable


@cython.final
cdef class Deals:
    cdef Sampler sampler
    cdef Rng rng
    cdef unsigned long long entropy
    cdef int places, draws
    cdef double hunt_chance
    cdef bint keen_hunters
    cdef unsigned long long known_plain[PLACES]
    cdef unsigned int known_trumps[PLACES]
    cdef unsigned long long plain[PLACES]
    cdef unsigned int trumps[PLACES]
    cdef unsigned long long kings, called
    cdef unsigned int counted_trumps, oudlers
    cdef double bid_odds[PLACES][32]
    cdef double partner_odds[PLACES]

    cpdef void draw(self, int sample) noexcept nogil
    cdef void lay(self, TarotTable t) noexcept nogil
    cdef double _odds(self) noexcept nogil
    cdef unsigned long long _dealt_plain(self, int place) noexcept nogil
    cdef unsigned int _dealt_trumps(self, int place) noexcept nogil
