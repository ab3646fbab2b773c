# The docstrings are in network_kernel.py.

cimport cython

cdef enum:
    WIDE = 128
    NARROW = 32
    NO_PARENT = -1
    MOST_INPUTS = 512
    MOST_WEIGHTS = (MOST_INPUTS + NARROW) * WIDE + 2 * NARROW
    MOST_CHOICES = 30
    MOST_BLOCKS = 40
    MOST_ENTRIES = 2048


@cython.final
cdef class Sheet:
    cdef int blocks, entries, choices, cursor
    cdef int parent[MOST_BLOCKS]
    cdef int start[MOST_BLOCKS + 1]
    cdef int row[MOST_ENTRIES]
    cdef float value[MOST_ENTRIES]
    cdef int move[MOST_CHOICES]
    cdef int block_of[MOST_CHOICES]
    cdef float wide[MOST_BLOCKS][WIDE]
    cdef int lit[MOST_CHOICES]
    cdef int lit_row[MOST_CHOICES][WIDE]
    cdef float lit_value[MOST_CHOICES][WIDE]
    cdef float narrow[MOST_CHOICES][NARROW]
    cdef float score[MOST_CHOICES]

    cdef void clear(self) noexcept nogil
    cdef int open(self, int parent, int first_input) noexcept nogil
    cdef void offer(self, int move) noexcept nogil
    cdef void put(self, double value) noexcept nogil
    cdef void one_of(self, int which, int kinds) noexcept nogil
    cdef void bits(self, unsigned int mask, int width) noexcept nogil
    cdef void skip(self, int inputs) noexcept nogil
    cdef int best(self) noexcept nogil


@cython.final
cdef class Network:
    # In this order, the weights start on a multiple of 16 bytes, which is quicker.
    cdef Py_ssize_t second, bias, last
    cdef float weights[MOST_WEIGHTS]
    cdef Py_ssize_t size

    cpdef void score(self, Sheet sheet) noexcept nogil
    cdef float _score_choice(self, Sheet sheet, int choice) noexcept nogil


cdef void add_rows(
    float* total, float* weights, Py_ssize_t offset, int width, int* rows, float* scales, int first, int end
) noexcept nogil
