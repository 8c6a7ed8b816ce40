/* The operations of lanes.h on vector registers, through the vector types of GCC and Clang. */
#ifndef ARN_BACKEND_LANES_SIMD_H
#define ARN_BACKEND_LANES_SIMD_H

#include <string.h>

#define EACH_OF_2(f) f(0), f(1)
#define EACH_OF_4(f) EACH_OF_2(f), f(2), f(3)
#define EACH_OF_8(f) EACH_OF_4(f), f(4), f(5), f(6), f(7)

#if defined(__AVX512F__)
#define DOUBLES 8
#define EACH_DOUBLE EACH_OF_8
#elif defined(__AVX2__)
#define DOUBLES 4
#define EACH_DOUBLE EACH_OF_4
#else
#define DOUBLES 2
#define EACH_DOUBLE EACH_OF_2
#endif

#if defined(__AVX2__)
#define FLOATS 8
#define EACH_FLOAT EACH_OF_8
#else
#define FLOATS 4
#define EACH_FLOAT EACH_OF_4
#endif

#define VECTOR_OF(type, count) type __attribute__((vector_size((count) * sizeof(type))))
typedef VECTOR_OF(double, DOUBLES) vdouble;
typedef VECTOR_OF(float, FLOATS) vfloat;
typedef VECTOR_OF(int, DOUBLES) vint;
typedef __typeof__((vdouble){0} < 0) vmask;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares a name */
#define LANES(lane) for (int lane = 0; (lane) < ARN_SLICE; (lane) += DOUBLES)
/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares a name */
#define FLOAT_LANES(lane) for (int lane = 0; (lane) < ARN_SLICE; (lane) += FLOATS)

/* Gathers are written as scalar loads. They measure faster than the gather instructions on AMD
 * Zen 3, which Intel's microcode updates slow down as well. */
#define SAME(lane) value
#define IN_ORDER(lane) from[lane]
#define INDEXED(lane) from[at[lane]]

INLINE vdouble splat(double value)
{
    return (vdouble){EACH_DOUBLE(SAME)};
}

INLINE vdouble choose(vmask first, vdouble a, vdouble b)
{
#if defined(__SSE2__) && DOUBLES == 2 && !defined(__clang__)
    /* GCC 12 can stop with an internal error when it has only SSE2 for the general form. */
    return __builtin_ia32_orpd(__builtin_ia32_andpd((vdouble)first, a),
                               __builtin_ia32_andnpd((vdouble)first, b));
#else
    return (vdouble)((first & (vmask)a) | (~first & (vmask)b));
#endif
}

INLINE vint truncated(vdouble a)
{
    return __builtin_convertvector(a, vint);
}

INLINE vdouble load(const double *from)
{
    vdouble a;
    memcpy(&a, from, sizeof a);
    return a;
}

INLINE vint load_int(const int *from)
{
    vint a;
    memcpy(&a, from, sizeof a);
    return a;
}

INLINE vdouble load_widened(const float *from)
{
    return (vdouble){EACH_DOUBLE(IN_ORDER)};
}

INLINE void store(double *to, vdouble a)
{
    memcpy(to, &a, sizeof a);
}

INLINE void store_narrowed(float *to, vdouble a)
{
    typedef VECTOR_OF(float, DOUBLES) narrow;
    const narrow narrowed = __builtin_convertvector(a, narrow);
    memcpy(to, &narrowed, sizeof narrowed);
}

INLINE vdouble gather(const double *from, const int *at)
{
    return (vdouble){EACH_DOUBLE(INDEXED)};
}

INLINE vdouble gather_widened(const float *from, const int *at)
{
    return (vdouble){EACH_DOUBLE(INDEXED)};
}

INLINE void scatter(double *to, const int *at, int count, const vdouble *values)
{
    UNROLLED
    for (int lane = 0; lane < DOUBLES; lane++) {
        double *first = to + at[lane];
        UNROLLED
        for (int k = 0; k < count; k++)
            first[k * ARN_SLICE] = values[k][lane];
    }
}

INLINE vdouble look_up(const double *from, vint at)
{
    return (vdouble){EACH_DOUBLE(INDEXED)};
}

INLINE vint look_up_int(const int *from, vint at)
{
    return (vint){EACH_DOUBLE(INDEXED)};
}

INLINE vfloat splat_float(float value)
{
    return (vfloat){EACH_FLOAT(SAME)};
}

INLINE vfloat load_float(const float *from)
{
    vfloat a;
    memcpy(&a, from, sizeof a);
    return a;
}

INLINE vfloat load_narrowed(const double *from)
{
    VECTOR_OF(double, FLOATS) wide;
    memcpy(&wide, from, sizeof wide);
    return __builtin_convertvector(wide, vfloat);
}

INLINE void store_float(float *to, vfloat a)
{
    memcpy(to, &a, sizeof a);
}

INLINE void store_widened(double *to, vfloat a)
{
    for (int lane = 0; lane < FLOATS; lane++)
        to[lane] = a[lane];
}

INLINE vfloat gather_float(const float *from, const int *at)
{
    return (vfloat){EACH_FLOAT(INDEXED)};
}

#endif
