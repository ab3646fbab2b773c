# What other kernels may cimport. The docstrings are in sampler_kernel.py.

cimport cython

cdef extern from *:
    """
    #define emptyseat_highest(cards) (63 - __builtin_clzll(cards))
    """
    int popcount "__builtin_popcountll" (unsigned long long cards) noexcept nogil
    int lowest "__builtin_ctzll" (unsigned long long cards) noexcept nogil
    int highest "emptyseat_highest" (unsigned long long cards) noexcept nogil


@cython.final
cdef class Rng:
    cdef unsigned long long state

    cpdef void restart(self, unsigned long long seed, unsigned long long stream) noexcept nogil
    cpdef unsigned long long bits(self) noexcept nogil
    cpdef int below(self, int n) noexcept nogil
    cpdef double unit(self) noexcept nogil
    cpdef int one_of(self, unsigned long long cards) noexcept nogil


@cython.final
cdef class Sampler:
    cdef unsigned long long low[8]
    cdef unsigned long long high[8]
    cdef int holders, groups, size
    cdef int count[8]
    cdef int room[8]
    cdef int group_of[8]
    cdef int group_count[8]
    cdef int group_room[8]
    cdef int stride[8]
    cdef int card[128]
    cdef int takers[128]
    cdef double[::1] ways

    cpdef void deal(self, Rng rng) noexcept nogil
    cdef void _count_ways(self, int states) noexcept nogil
    cdef int _pick_group(self, Rng rng, int state, int takers) noexcept nogil
    cdef int _pick_holder(self, Rng rng, int group) noexcept nogil
