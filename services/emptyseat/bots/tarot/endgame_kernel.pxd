# The docstrings are in endgame_kernel.py.

from emptyseat.bots.tarot.table_kernel cimport Table

cpdef int solve(Table t) noexcept nogil
cdef int _search(Table t, int alpha, int beta) noexcept nogil
cdef unsigned int _distinct_options(Table t, int suit) noexcept nogil
