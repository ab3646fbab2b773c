# The docstrings are in playout_kernel.py.

from emptyseat.builtin.tarot.bots.table_kernel cimport TarotTable

cpdef int usual_card(TarotTable t) noexcept nogil
cdef void play_out(TarotTable t) noexcept nogil
cdef int _lead(TarotTable t) noexcept nogil
cdef bint _hunts_the_petit(TarotTable t) noexcept nogil
cdef bint _should_draw_trumps(TarotTable t, int instead) noexcept nogil
cdef int _lead_a_long_suit(TarotTable t) noexcept nogil
cdef int _follow(TarotTable t) noexcept nogil
cdef int _trump(TarotTable t, int to_beat) noexcept nogil
cdef int _give_points(TarotTable t, int due) noexcept nogil
cdef int _duck(TarotTable t, int due) noexcept nogil
cdef int _strongest_later(TarotTable t, int led, bint attack) noexcept nogil
cdef int _trumps_to_spare(TarotTable t) noexcept nogil
cdef int _top(int suit, unsigned int ranks) noexcept nogil
cdef int _small(int suit, unsigned int ranks) noexcept nogil
