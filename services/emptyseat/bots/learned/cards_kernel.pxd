# The docstrings are in cards_kernel.py.

cimport cython

from emptyseat.bots.learned.position_kernel cimport Position

cdef enum:
    NO_CARD = -1
    LIVE = 0
    PLAYED = 1
    LAID = 2
    WASTE = 3
    MARKED = 4
    MOST_ZONES = 64
    MOST_ANCHORS = 8


@cython.final
cdef class Order:
    cdef int[::1] suit, place, rank, printed_suit, printed_rank
    cdef int[:, ::1] card
    cdef unsigned long long[::1] cards
    cdef unsigned long long[:, ::1] same_rank

    cdef bint beats(self, int card, int best) noexcept
    cdef int in_play(self, int printed_suit) noexcept


@cython.final
cdef class Cards:
    cdef Position position
    cdef Order order
    cdef bint has_tricks
    cdef unsigned long long[:, ::1] hands, zone_cards
    cdef unsigned long long[::1] out
    cdef unsigned int[::1] zone_key, anchor_key
    cdef int[::1] zone_use, anchor_suit, anchor_card
    cdef int zones, anchors, laid, led, best, best_seat

    cdef void clear(self, Order order) noexcept
    cdef void hold(self, int seat, int card)
    cdef int zone(self, unsigned int key, int use) noexcept
    cdef void put(self, int zone, int card) noexcept
    cdef void mark(self, unsigned int key, int suit) noexcept
    cdef void anchor(self, unsigned int key, int printed_suit, int card) noexcept
    cdef void lay(self, int seat, int card)
    cdef void describe(self)
    cdef void _describe_suit(self, int suit)
    cdef void _describe_held(self, int card)
    cdef void _describe_zone(self, int zone, int suit)
    cdef void _describe_trick(self)
    cdef void describe_secrets(self, int seats)
    cdef void describe_move(self, unsigned int verb, int card)
    cdef void _describe_play(self, unsigned int verb, int card)
    cdef void _describe_meld(self, unsigned int verb, int card)
    cdef void describe_call(self, unsigned int verb, int printed_suit)
    cdef int _of_rank(self, unsigned long long* cards, int card) noexcept
