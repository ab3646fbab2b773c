# The comments are in vectors.h.

cdef extern from "emptyseat/bots/learned/vectors.h" nogil:
    void sum_rows(float*, float*, float*, unsigned short*, int) noexcept
    void add_to_rows(float*, float*, unsigned short*, int) noexcept
    void layer(float*, float*, float*, float*, int, int) noexcept
    void layer_back(float*, float*, float*, float*, float*, int, int) noexcept
    float output(float*, float*) noexcept
    void output_back(float*, float*, float, float*, float*) noexcept
    void add_where_lit(float*, float*, float*, int) noexcept
    void add(float*, float*, int) noexcept
    void adam(float*, float*, float*, float*, float, int) noexcept
