# The docstrings are in expert_kernel.py.

cimport cython

from emptyseat.builtin.euchre.bots.deals_kernel cimport Deals
from emptyseat.builtin.euchre.bots.solver_kernel cimport Solver


@cython.final
cdef class Trials:
    cdef Deals deals
    cdef Solver solver
    cdef int phase, seat, dealer, trump, maker, lone_defender, leader, taken
    cdef bint alone, may_go_alone, stick_the_dealer, loner_left_leads, defend_alone
    cdef unsigned int hands[4]
    cdef int on_table[4]
    cdef list moves
    cdef int move[7]
    cdef double total[7]
    cdef double result[7]
    cdef double squared_gap[49]
    cdef double payoff[9]
    cdef double third_trick_slip, fifth_trick_slip

    cdef void _try_all(self, int moves, int sample) noexcept nogil
    cdef double _after_bid(self, int bid) noexcept nogil
    cdef double _after_pass(self) noexcept nogil
    cdef double _after_contract(self, int turn, int trump, bint alone) noexcept nogil
    cdef double _after_discard(self, int card) noexcept nogil
    cdef double _after_answer(self, bint alone) noexcept nogil
    cdef double _after_card(self, int card) noexcept nogil
    cdef double _ask_the_defenders(self) noexcept nogil
    cdef bint _would_defend_alone(self, int seat) noexcept nogil
    cdef double _play_out(self, int lone_defender) noexcept nogil
    cdef void _take_the_deal(self) noexcept nogil
    cdef void _lay_out(self) noexcept nogil
    cdef double _payoff(self, int leader) noexcept nogil
    cdef bint _may_slip_through(self, int leader, int trick) noexcept nogil
    cdef double _makers_score(self, int points) noexcept nogil
