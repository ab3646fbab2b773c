cimport cython

from emptyseat.bots.sampler_kernel cimport Rng
from emptyseat.builtin.thulla.bots.table_kernel cimport ThullaTable

cdef double _CHOOSE[53][53]


@cython.final
cdef class Hard:
    cdef ThullaTable table
    cdef int cycle_pickups, call_most_offered, call_most_held
    cdef double pickup_cost, duck_share, lead_weight, danger_weight, draw_cost, call_void_cost
    cdef int rule
    cdef double cost[52]
    cdef unsigned long long allowed, hand, outstanding
    cdef int opponents
    cdef int hidden[5]
    cdef unsigned long long pool[5]
    cdef unsigned long long known[5]
    cdef double one_deal[5]
    cdef double win
    cdef double lead_pick[4]

    cpdef int choose(self, Rng rng) noexcept nogil
    cdef int break_the_cycle(self, unsigned long long cards, Rng rng) noexcept nogil
    cdef int throw_the_most_dangerous_card(self, unsigned long long cards) noexcept nogil
    cdef bint call_a_short_hand(self) noexcept nogil
    cdef int take_the_least_risk(self, unsigned long long cards) noexcept nogil
    cdef unsigned long long _tops_of_runs(self, unsigned long long cards) noexcept nogil
    cdef int _cheapest(self, unsigned long long cards) noexcept nogil
    cdef void _count_cards(self) noexcept nogil
    cdef inline double _none(self, int j, unsigned long long cards) noexcept nogil
    cdef inline double _danger(self, int card) noexcept nogil
    cdef double _pick(self, int card, int pile, int followers, double flat) noexcept nogil
    cdef double _lead_cost(self, int played) noexcept nogil
