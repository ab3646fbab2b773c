# The docstrings are in position_kernel.py.

cimport cython

cdef extern from *:
    """
    static inline unsigned emptyseat_stir(unsigned key, unsigned number) {
        key = (key ^ number) * 0x9E3779B1u;
        return key ^ key >> 15;
    }
    /* Always inlined and unrolled, so that a name costs nothing at run time. */
    __attribute__((always_inline)) static inline unsigned
    emptyseat_feature(const char *name, unsigned a, unsigned b, unsigned c, unsigned d) {
        unsigned key = 0;
        _Pragma("GCC unroll 40")
        for (unsigned i = 0; i < __builtin_strlen(name); i++) key = emptyseat_stir(key, name[i]);
        return emptyseat_stir(emptyseat_stir(emptyseat_stir(emptyseat_stir(key, a), b), c), d);
    }
    #define emptyseat_first_five(name, a, b, c, d, ...) emptyseat_feature(name, a, b, c, d)
    #define emptyseat_padded(...) emptyseat_first_five(__VA_ARGS__, 0, 0, 0, 0, 0)
    """
    unsigned int feature "emptyseat_padded" (const char* name, ...) noexcept nogil

cdef enum:
    WHOLE = 0
    SUIT = 1
    MOVE = 2
    SECRET = 3
    KINDS = 4
    SUITS = 8
    NO_SUIT = 7
    MOST_SEATS = 16
    MOST_MOVES = 2048


@cython.final
cdef class Vocabulary:
    cdef unsigned long long[::1] slots

    cpdef int find(self, unsigned int key) noexcept


@cython.final
cdef class Position:
    cdef Vocabulary vocabulary
    cdef object unknown
    cdef unsigned short[:, :, ::1] lists
    cdef unsigned short[::1] tape
    cdef int length, moves_at

    cdef void clear(self) noexcept
    cdef void add(self, int kind, int suit, unsigned int key)
    cdef void whole(self, unsigned int key)
    cdef void suit(self, int suit, unsigned int key)
    cdef void move(self, unsigned int key)
    cdef void end_view(self) noexcept
    cdef void end_move(self, int suit) noexcept
    cdef void _write(self, int kind, int suit, int most) noexcept
