# What other kernels may cimport. The docstrings are in solver_kernel.py.

cimport cython

cpdef unsigned int by_rank(unsigned int cards, int trump) noexcept nogil
cdef unsigned int _suit_with(int card) noexcept nogil
cdef unsigned int _above(int card) noexcept nogil
cdef unsigned int _beaters(int card) noexcept nogil
cdef unsigned int _distinct(unsigned int cards, unsigned int live) noexcept nogil


@cython.final
cdef class Solver:
    cdef unsigned int hands[4]
    cdef unsigned int committed[4]
    cdef int after[4]
    cdef int trump, makers, sitting_out
    cdef bint guessing
    cdef unsigned long long deals
    cdef unsigned long long keys[509]
    cdef int at_least[509]
    cdef int at_most[509]

    cpdef void start(self, int trump, int maker, bint alone) noexcept nogil
    cpdef void go_alone(self, int loner) noexcept nogil
    cpdef void give(self, int seat, unsigned int cards) noexcept nogil
    cpdef void commit(self, int seat, int card) noexcept nogil
    cpdef bint can_take(self, int leader, int tricks) noexcept nogil
    cpdef bint could_take(self, int leader, int tricks) noexcept nogil
    cpdef int tricks(self, int leader) noexcept nogil
    cdef unsigned int _live(self) noexcept nogil
    cdef bint _between_tricks(self, int leader, int need) noexcept nogil
    cdef int _top_trumps(self, int side) noexcept nogil
    cdef bint _lead(self, int seat, int need, unsigned int live) noexcept nogil
    cdef bint _follow(
        self, int seat, int leader, unsigned int led, int best, int winner, int need,
        unsigned int live,
    ) noexcept nogil
