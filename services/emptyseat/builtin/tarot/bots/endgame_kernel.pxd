# The docstrings are in endgame_kernel.py.

from emptyseat.builtin.tarot.bots.table_kernel cimport TarotTable

cpdef int solve(TarotTable t) noexcept nogil
cdef int _search(TarotTable t, int alpha, int beta) noexcept nogil
cdef unsigned int _distinct_options(TarotTable t, int suit) noexcept nogil
