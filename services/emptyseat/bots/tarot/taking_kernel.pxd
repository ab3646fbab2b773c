# The docstrings are in taking_kernel.py.

from emptyseat.bots.tarot.table_kernel cimport Table

cdef int usual_call(Table t, int taker) noexcept nogil
cdef void exchange(Table t, unsigned long long must_go, unsigned long long must_stay) noexcept nogil
cdef int _next_discard(Table t, unsigned long long must_stay, int room) noexcept nogil
cdef void _set_aside(Table t, int suit, unsigned int ranks) noexcept nogil
