# The docstrings are in network_kernel.py.

cimport cython

from emptyseat.bots.learned.position_kernel cimport Position

cdef enum:
    STRIP = 32
    SUIT_UNITS = 64
    WIDE = 128
    NARROW = 32
    # Where each layer starts, within a network's layers.
    POOL = 0
    OWN_SUIT = POOL + SUIT_UNITS * WIDE
    HEAD = OWN_SUIT + SUIT_UNITS * WIDE
    BIAS = HEAD + WIDE * NARROW
    OUTPUTS = BIAS + NARROW
    LAYERS = OUTPUTS + 16 * NARROW  # A row for each of MOST_SEATS.


@cython.final
cdef class Network:
    cdef float[::1] weights
    cdef bint is_critic
    cdef int layers, whole_rows, suit_rows, count
    cdef float[::1] zero, whole, pooled, outputs
    cdef float[:, ::1] suits, starts, wide, narrow
    cdef int[::1] suit_at, secret_at, move_at

    cdef void run(self, unsigned short* tape, int seats) noexcept nogil
    cdef int _read_view(self, unsigned short* tape) noexcept nogil
    cdef void _score_moves(self, unsigned short* tape, int at) noexcept nogil
    cdef void _narrow_down(self, int choice) noexcept nogil
    cdef void chances(self, float* chances) noexcept nogil


cpdef double exp(double x) noexcept nogil
