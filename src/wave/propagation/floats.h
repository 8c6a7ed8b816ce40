/* What the stencils' kernels share: a register of nodes along z, which is one node on a device. */
#ifndef ARN_WAVE_PROPAGATION_FLOATS_H
#define ARN_WAVE_PROPAGATION_FLOATS_H

#include "backend/kernel.h"

#define RADIUS ARN_VARIANT_RADIUS
/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares a name */
#define FOR_RINGS(r) UNROLLED for (int r = 1; (r) <= RADIUS; (r)++)

#ifdef ARN_ON_DEVICE
typedef float vfloat;
#define load_floats(from) (*(from))
#define store_floats(to, a) (*(to) = (a))
#define splat_float(value) (value)
#else
#define FLOATS (2 * DOUBLES)
typedef VECTOR_OF(float, FLOATS) vfloat;

INLINE vfloat load_floats(const float *from)
{
    vfloat a;
    memcpy(&a, from, sizeof a);
    return a;
}

INLINE void store_floats(float *to, vfloat a)
{
    memcpy(to, &a, sizeof a);
}

#define splat_float(value) ((value) - (vfloat){0})
#endif

/* The nodes `shift` deeper than a register's, for a constant shift of up to 8 either way. */
#if defined(__AVX512F__) && !defined(ARN_ON_DEVICE)
#include <immintrin.h>

/* Such a load would span two cache lines. A shift of two whole ones costs less. */
#define SHIFT_CASE(by) \
    case by:           \
        return (vfloat)_mm512_alignr_epi32(high, low, by);
#define FOUR_SHIFT_CASES(by) \
    SHIFT_CASE(by) SHIFT_CASE((by) + 1) SHIFT_CASE((by) + 2) SHIFT_CASE((by) + 3)

INLINE vfloat load_shifted(const float *from, int shift)
{
    const float *first = shift < 0 ? from - FLOATS : from;
    const __m512i low = (__m512i)load_floats(first), high = (__m512i)load_floats(first + FLOATS);
    switch (shift & (FLOATS - 1)) {
        FOUR_SHIFT_CASES(0)
        FOUR_SHIFT_CASES(4)
        FOUR_SHIFT_CASES(8)
    default:
        FOUR_SHIFT_CASES(12)
    }
}
#else
#define load_shifted(from, shift) load_floats((from) + (shift))
#endif

#endif
