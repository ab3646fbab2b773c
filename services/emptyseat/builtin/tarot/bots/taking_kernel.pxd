# The docstrings are in taking_kernel.py.

from emptyseat.builtin.tarot.bots.table_kernel cimport TarotTable

cdef int usual_call(TarotTable t, int taker) noexcept nogil
cdef void exchange(TarotTable t, unsigned long long must_go, unsigned long long must_stay) noexcept nogil
cdef int _next_discard(TarotTable t, unsigned long long must_stay, int room) noexcept nogil
cdef void _set_aside(TarotTable t, int suit, unsigned int ranks) noexcept nogil
