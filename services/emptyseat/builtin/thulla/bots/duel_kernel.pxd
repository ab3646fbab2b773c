cimport cython

from emptyseat.builtin.thulla.bots.table_kernel cimport ThullaTable

cdef enum:
    SLOTS = 4096


@cython.final
cdef class Duel:
    cdef unsigned long long leads[SLOTS]
    cdef unsigned long long follows[SLOTS]
    cdef bint escapes[SLOTS]
    cdef int effort, effort_left

    cpdef int loser(self, ThullaTable table) noexcept nogil
    cdef bint _leader_escapes(self, unsigned long long lead, unsigned long long follow) noexcept nogil
    cdef bint _has_a_good_lead(self, unsigned long long lead, unsigned long long follow) noexcept nogil
    cdef bint _stands_any_answer(
        self, unsigned long long lead, unsigned long long follow, int card
    ) noexcept nogil
    cdef bint _stands_any_thulla(
        self, unsigned long long lead, unsigned long long follow
    ) noexcept nogil
