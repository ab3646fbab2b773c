# The docstrings are in learner_kernel.py.

cimport cython

from emptyseat.builtin.tarot.bots.master.network_kernel cimport (
    MOST_BLOCKS, MOST_CHOICES, MOST_WEIGHTS, NARROW, WIDE, Network, Sheet
)


@cython.final
cdef class Learner:
    cdef readonly Network network
    cdef float gradient[MOST_WEIGHTS]
    cdef float mean[MOST_WEIGHTS]
    cdef float square[MOST_WEIGHTS]
    cdef float transposed[NARROW * WIDE]
    cdef float pull[MOST_CHOICES]
    cdef float wide[MOST_BLOCKS][WIDE]
    cdef bint pulled[MOST_BLOCKS]
    cdef float narrow[NARROW]
    cdef int lit_row[NARROW]
    cdef float lit_value[NARROW]

    cpdef void nudge(self, int choice, double pull) noexcept
    cpdef void learn(self, Sheet sheet) noexcept
    cpdef void step(self, float rate) noexcept
    cdef void _learn_choice(self, Sheet sheet, int choice) noexcept
    cdef void _touch(self, int block) noexcept


cdef void _spread(
    float* gradient, Py_ssize_t offset, float* pulls, int width, int* rows, float* scales, int first, int end
) noexcept
