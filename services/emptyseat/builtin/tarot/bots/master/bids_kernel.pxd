# The docstrings are in bids_kernel.py.

from emptyseat.builtin.tarot.bots.master.network_kernel cimport Sheet
from emptyseat.builtin.tarot.bots.table_kernel cimport TarotTable

cpdef void describe_bids(Sheet s, TarotTable t, int seat, int taker, int contract) noexcept nogil
cpdef double bid_scale(int bid, int contract) noexcept nogil
cdef void _hand(Sheet s, unsigned int* hand) noexcept nogil
