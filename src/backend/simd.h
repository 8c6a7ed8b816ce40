/* What a *.simd.c file includes first: the vectors of lanes.h, and work on runs of doubles. */
#ifndef ARN_BACKEND_SIMD_H
#define ARN_BACKEND_SIMD_H

#define ARN_VARIANT 0
#include "backend/lanes.h"
#include "backend/vote.h"

#include <stdint.h>
#if DOUBLES >= 4
#include <immintrin.h>
#endif

#ifdef __clang__
#define SHUFFLED(a, b, source) __builtin_shufflevector(a, b, EACH_DOUBLE(source))
#else
typedef VECTOR_OF(long long, DOUBLES) vindex;
#define SHUFFLED(a, b, source) __builtin_shuffle(a, b, (vindex){EACH_DOUBLE(source)})
#endif

#define FROM_LOW(lane) ((lane)&SPAN ? DOUBLES + ((lane) ^ SPAN) : (lane))
#define FROM_HIGH(lane) ((lane)&SPAN ? DOUBLES + (lane) : (lane) | SPAN)

/* Swaps the off-diagonal quarters of each square of twice that span. */
#define SWAP_QUARTERS(rows, span)                                  \
    do {                                                           \
        enum {                                                     \
            SPAN = (span)                                          \
        };                                                         \
        UNROLLED for (int low = 0; low < DOUBLES; low++)           \
        {                                                          \
            if (low & SPAN)                                        \
                continue;                                          \
            const vdouble a = (rows)[low], b = (rows)[low | SPAN]; \
            (rows)[low] = SHUFFLED(a, b, FROM_LOW);                \
            (rows)[low | SPAN] = SHUFFLED(a, b, FROM_HIGH);        \
        }                                                          \
    } while (0)

INLINE void transpose(vdouble rows[DOUBLES])
{
    SWAP_QUARTERS(rows, 1);
#if DOUBLES > 2
    SWAP_QUARTERS(rows, 2);
#endif
#if DOUBLES > 4
    SWAP_QUARTERS(rows, 4);
#endif
}

/* Of a square with a register for each row. */
INLINE void load_transposed(const double *from, long pitch, vdouble rows[DOUBLES])
{
    UNROLLED
    for (int k = 0; k < DOUBLES; k++)
        rows[k] = load(from + k * pitch);
    transpose(rows);
}

INLINE void copy_transposed(const double *from, long from_pitch, double *to, long to_pitch)
{
    vdouble rows[DOUBLES];
    load_transposed(from, from_pitch, rows);
    UNROLLED
    for (int k = 0; k < DOUBLES; k++)
        store(to + k * to_pitch, rows[k]);
}

/* Unlike magnitude(), it takes one instruction. */
INLINE vdouble absolute(vdouble a)
{
    return (vdouble)((vmask)a & ~(vmask)splat(-0.0));
}

/* Zero in place of what is smaller than `floor`. A NaN stays. */
INLINE vdouble flushed(vdouble a, double floor)
{
    return (vdouble)((vmask)a & ~(absolute(a) < floor));
}

INLINE double sum_of_lanes(vdouble a)
{
    UNROLLED
    for (int span = DOUBLES / 2; span > 0; span /= 2) {
        UNROLLED
        for (int lane = 0; lane < span; lane++)
            a[lane] += a[lane + span];
    }
    return a[0];
}

INLINE double dot(long count, const double *x, const double *y)
{
    long k = 0;
    double rest = 0;
    vdouble sum = splat(0);
    for (; k + DOUBLES <= count; k += DOUBLES)
        sum += load(x + k) * load(y + k);
    for (; k < count; k++)
        rest += x[k] * y[k];
    return count < DOUBLES ? rest : sum_of_lanes(sum) + rest;
}

/* A copy that passes the cache by, and so does not first read the lines that it overwrites. Other
 * threads see it only after end_streaming(). */
INLINE void copy_streaming(long count, const double *from, double *to)
{
    long k = 0;
#if DOUBLES >= 4
    for (; k < count && (uintptr_t)(to + k) % 64 != 0; k++)
        to[k] = from[k];
    for (const long end = k + (count - k) / 8 * 8; k < end; k += DOUBLES)
#if DOUBLES == 8
        _mm512_stream_pd(to + k, load(from + k));
#else
        _mm256_stream_pd(to + k, load(from + k));
#endif
#endif
    memcpy(to + k, from + k, (count - k) * sizeof *to);
}

INLINE void end_streaming(void)
{
#if DOUBLES >= 4
    _mm_sfence();
#endif
}

INLINE double sum_of_magnitudes(long count, const double *x)
{
    long k = 0;
    double rest = 0;
    vdouble sum = splat(0);
    for (; k + DOUBLES <= count; k += DOUBLES)
        sum += absolute(load(x + k));
    for (; k < count; k++)
        rest += fabs(x[k]);
    return count < DOUBLES ? rest : sum_of_lanes(sum) + rest;
}

INLINE long lesser(long a, long b)
{
    return a < b ? a : b;
}

INLINE long greater(long a, long b)
{
    return a > b ? a : b;
}

#endif
