# The docstrings are in expert_kernel.py.

cimport cython

from emptyseat.builtin.euchre.bots.deals_kernel cimport Deals
from emptyseat.builtin.euchre.bots.solver_kernel cimport Solver


@cython.final
cdef class Trials:
    cdef Deals deals
    cdef Solver solver
    cdef int phase, seat, dealer, maker, leader, taken
    cdef bint stick_the_dealer
    cdef int on_table[4]
    cdef int move[7]
    cdef double total[7]
    cdef double payoff[9]

    cdef void _try_all(self, int moves, int sample) noexcept nogil
    cdef int _after_bid(self, int bid) noexcept nogil
    cdef int _after_pass(self) noexcept nogil
    cdef int _after_contract(self, int turn, int trump, bint alone) noexcept nogil
    cdef int _after_discard(self, int card) noexcept nogil
    cdef int _after_card(self, int card) noexcept nogil
    cdef void _lay_out(self, int trump, int maker, bint alone) noexcept nogil
    cdef int _points(self, int leader) noexcept nogil
