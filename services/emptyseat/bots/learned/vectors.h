/* The network's arithmetic, in the vectors of GCC and Clang.
 *
 * Every machine gets the same bits. Only +, -, *, / and square roots are used, which IEEE 754 fixes
 * exactly, and a vector runs across the units of a strip, so its size never reorders a sum. Every
 * width is a whole number of strips.
 */
#ifndef EMPTYSEAT_VECTORS_H
#define EMPTYSEAT_VECTORS_H

#include <math.h>
#include <stddef.h>

/* Where the loader can choose, each function is built with AVX2 and without. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(NARROW_VECTORS)
#define VECTORISED __attribute__((target_clones("avx2", "default"), unused)) static
#define LANES 8
#else
#define VECTORISED static inline
#define LANES 4
#endif

#define STRIP 32
#define MOST_INPUTS 128
typedef float vector __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int mask __attribute__((vector_size(4 * LANES)));

#define VECTORS(floats) ((vector *)(floats))
#define EACH(v, strips) _Pragma("GCC unroll 16") for (size_t v = 0; v < (strips) * STRIP / LANES; v++)
#define EACH_STRIP(at, width) for (size_t at = 0; at < (width); at += STRIP)
#define WHERE_LIT(values, gate) ((vector)((mask)(values) & ((gate) > 0)))
#define INLINE __attribute__((always_inline)) static inline

/* Lists the inputs above zero, which are all that a ReLU lets through. */
INLINE size_t list_lit(unsigned *lit, const float *input, size_t inputs) {
    size_t count = 0;
    for (size_t i = 0; i < inputs; i++) {
        lit[count] = i;
        count += input[i] > 0;
    }
    return count;
}

INLINE float sum_of_strip(vector *strip) {
    for (size_t half = STRIP / LANES / 2; half * LANES >= 8; half /= 2)
        for (size_t v = 0; v < half; v++) strip[v] += strip[v + half];
    const float *eight = (float *)strip;
    return ((eight[0] + eight[4]) + (eight[2] + eight[6]))
         + ((eight[1] + eight[5]) + (eight[3] + eight[7]));
}

INLINE void sum_strips(
    float *total, const float *start, const float *weights, const unsigned short *list, size_t strips
) {
    vector sum[2 * STRIP / LANES];
    EACH(v, strips) sum[v] = VECTORS(start)[v];
    for (size_t i = 1; i <= list[0]; i++)
        EACH(v, strips) sum[v] += VECTORS(weights + (size_t)list[i] * STRIP)[v];
    EACH(v, strips) VECTORS(total)[v] = sum[v];
}

/* total = start + the listed rows. A list is its length, and then each row's first strip. */
VECTORISED void sum_rows(
    float *total, const float *start, const float *weights, const unsigned short *list, size_t width
) {
    size_t at = 0;
    for (; at + 2 * STRIP <= width; at += 2 * STRIP)  /* Two strips fit in the registers. */
        sum_strips(total + at, start + at, weights + at, list, 2);
    if (at < width) sum_strips(total + at, start + at, weights + at, list, 1);
}

/* The way back through sum_rows: each listed row of the gradient gains the slope. */
VECTORISED void add_to_rows(
    float *gradient, const float *slope, const unsigned short *list, size_t width
) {
    for (size_t i = 1; i <= list[0]; i++) {
        float *row = gradient + (size_t)list[i] * STRIP;
        EACH_STRIP(at, width) EACH(v, 1) VECTORS(row + at)[v] += VECTORS(slope + at)[v];
    }
}

/* total = start + ReLU(input) x weights, which has a row of `width` for each input. */
VECTORISED void layer(
    float *total, const float *start, const float *input, const float *weights, size_t inputs,
    size_t width
) {
    unsigned lit[MOST_INPUTS + 1];
    size_t count = list_lit(lit, input, inputs);
    EACH_STRIP(at, width) {
        vector sum[STRIP / LANES];
        EACH(v, 1) sum[v] = VECTORS(start + at)[v];
        for (size_t i = 0; i < count; i++)
            EACH(v, 1) sum[v] += input[lit[i]] * VECTORS(weights + lit[i] * width + at)[v];
        EACH(v, 1) VECTORS(total + at)[v] = sum[v];
    }
}

/* The way back through layer: the total's slope adds to the input's, and to the gradient. */
VECTORISED void layer_back(
    float *input_slope, float *gradient, const float *slope, const float *input,
    const float *weights, size_t inputs, size_t width
) {
    unsigned lit[MOST_INPUTS + 1];
    size_t count = list_lit(lit, input, inputs);
    for (size_t i = 0; i < count; i++) {
        vector sum[STRIP / LANES] = {{0}};
        size_t row = lit[i] * width;
        float scale = input[lit[i]];
        EACH_STRIP(at, width) EACH(v, 1) {
            vector part = VECTORS(slope + at)[v];
            sum[v] += part * VECTORS(weights + row + at)[v];
            VECTORS(gradient + row + at)[v] += scale * part;
        }
        input_slope[lit[i]] += sum_of_strip(sum);
    }
}

/* One output from a strip of units. Those below zero count a little, so that they can't all die
 * and leave the network with no way back. */
#define LEAK(input) (0.125f + WHERE_LIT(0.875f + (vector){0}, input))
VECTORISED float output(const float *input, const float *weights) {
    vector products[STRIP / LANES];
    EACH(v, 1) products[v] = LEAK(VECTORS(input)[v]) * VECTORS(input)[v] * VECTORS(weights)[v];
    return sum_of_strip(products);
}

VECTORISED void output_back(
    float *input_slope, float *gradient, float slope, const float *input, const float *weights
) {
    EACH(v, 1) {
        vector scale = slope * LEAK(VECTORS(input)[v]);
        VECTORS(input_slope)[v] += scale * VECTORS(weights)[v];
        VECTORS(gradient)[v] += scale * VECTORS(input)[v];
    }
}

/* total += values, in the units where the gate is above zero. */
VECTORISED void add_where_lit(float *total, const float *values, const float *gate, size_t width) {
    EACH_STRIP(at, width) EACH(v, 1)
        VECTORS(total + at)[v] += WHERE_LIT(VECTORS(values + at)[v], VECTORS(gate + at)[v]);
}

VECTORISED void add(float *total, const float *values, size_t width) {
    EACH_STRIP(at, width) EACH(v, 1) VECTORS(total + at)[v] += VECTORS(values + at)[v];
}

/* A step of Adam (Kingma and Ba, 2015), which spends the gradient. The two floors keep its
 * averages away from subnormal numbers, on which some processors are a hundred times slower. */
VECTORISED void adam(
    float *restrict weights, float *restrict gradient, float *restrict mean, float *restrict square,
    float rate, size_t width
) {
    for (size_t unit = 0; unit < width; unit++) {
        float slope = gradient[unit];
        mean[unit] += 0.1f * (slope + 1e-20f - mean[unit]);
        square[unit] += 0.001f * (slope * slope + 1e-20f - square[unit]);
        weights[unit] -= rate * mean[unit] / sqrtf(square[unit] + 1e-6f);
        gradient[unit] = 0;
    }
}

#endif
