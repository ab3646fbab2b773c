# The docstrings are in playout_kernel.py.

from emptyseat.bots.tarot.table_kernel cimport Table

cpdef int usual_card(Table t) noexcept nogil
cdef void play_out(Table t) noexcept nogil
cdef int _lead(Table t) noexcept nogil
cdef bint _hunts_the_petit(Table t) noexcept nogil
cdef bint _should_draw_trumps(Table t, int instead) noexcept nogil
cdef int _lead_a_long_suit(Table t) noexcept nogil
cdef int _follow(Table t) noexcept nogil
cdef int _trump(Table t, int to_beat) noexcept nogil
cdef int _give_points(Table t, int due) noexcept nogil
cdef int _duck(Table t, int due) noexcept nogil
cdef int _strongest_later(Table t, int led, bint attack) noexcept nogil
cdef int _trumps_to_spare(Table t) noexcept nogil
cdef int _top(int suit, unsigned int ranks) noexcept nogil
cdef int _small(int suit, unsigned int ranks) noexcept nogil
