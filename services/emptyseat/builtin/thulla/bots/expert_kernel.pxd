cimport cython

from emptyseat.bots.sampler_kernel cimport Rng, Sampler
from emptyseat.builtin.thulla.bots.duel_kernel cimport Duel
from emptyseat.builtin.thulla.bots.hard_kernel cimport Hard
from emptyseat.builtin.thulla.bots.table_kernel cimport ThullaTable


@cython.final
cdef class Playouts:
    cdef ThullaTable dealt, table
    cdef Hard hard
    cdef Duel duel
    cdef Sampler sampler
    cdef Rng rng
    cdef unsigned long long entropy
    cdef int lost[53]
    cdef bint solves

    cdef void _try_in_one_deal(self, unsigned long long moves, int sample) noexcept nogil
    cdef bint _loses(self, int move, bint rival_slips) noexcept nogil
