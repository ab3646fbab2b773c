# The docstrings are in fields_kernel.py.

cimport cython

from emptyseat.bots.learned.cards_kernel cimport Cards
from emptyseat.bots.learned.position_kernel cimport Position

cdef enum:
    MOST_IN_A_PHRASE = 16


@cython.final
cdef class Phrase:
    cdef unsigned int pattern, first_word, last_word
    cdef int card, suit, suits, cards, numbers
    cdef int[::1] all_cards, number


@cython.final
cdef class Reading:
    cdef Position position
    cdef Cards cards
    cdef object deck
    cdef dict phrases, card_index
    cdef list rows
    cdef int kind, viewer, seats, holder

    cdef Phrase phrase(self, object text)
    cdef int card(self, object name) except -2
    cdef int seat(self, int number) noexcept
    cdef void add(self, unsigned int key)
    cdef void add_number(self, unsigned int key, int number, bint exact)


cdef class Field:
    cdef readonly str name
    cdef list parts
    cdef bint is_seat, is_exact, is_fraction, is_suits, is_hand, is_trick, is_gone, is_ordered

    cdef void read(self, Reading reading, object value, unsigned int key)
    cdef void point(self, Reading reading, object value, unsigned int key, Phrase move, int depth, int first)


cdef int whole_number(object value) except? -1
