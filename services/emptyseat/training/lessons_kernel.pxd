# The docstrings are in lessons_kernel.py.

cdef enum:
    TAPE_LENGTH = 0
    SEATS = 1
    CHOSEN = 2
    CHANCE = 3
    ADVANTAGE = 4
    TARGETS = 5
    NO_MOVE = -1
