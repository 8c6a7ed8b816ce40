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
#define LANE_NUMBER(lane) (lane)

#if defined(ARN_PRECISE)
#define REALS DOUBLES
#define EACH_REAL EACH_DOUBLE
#elif defined(__AVX2__)
#define REALS 8
#define EACH_REAL EACH_OF_8
#else
#define REALS 4
#define EACH_REAL EACH_OF_4
#endif

#define VECTOR_OF(type, count) type __attribute__((vector_size((count) * sizeof(type))))
typedef VECTOR_OF(double, DOUBLES) vdouble;
typedef VECTOR_OF(real, REALS) vreal;
typedef VECTOR_OF(int, DOUBLES) vint;
typedef __typeof__((vdouble){0} < 0) vmask;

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

INLINE vdouble raised(vdouble a, double exponent)
{
    for (int lane = 0; lane < DOUBLES; lane++)
        a[lane] = a[lane] == 1 ? 1 : pow(a[lane], exponent);
    return a;
}

INLINE vint truncated(vdouble a)
{
    return __builtin_convertvector(a, vint);
}

INLINE double lane_of(vdouble a, int lane)
{
    return a[lane];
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

INLINE vdouble load_widened(const real *from)
{
    return (vdouble){EACH_DOUBLE(IN_ORDER)};
}

INLINE void store(double *to, vdouble a)
{
    memcpy(to, &a, sizeof a);
}

INLINE void store_narrowed(real *to, vdouble a)
{
    typedef VECTOR_OF(real, DOUBLES) narrow;
    const narrow narrowed = __builtin_convertvector(a, narrow);
    memcpy(to, &narrowed, sizeof narrowed);
}

INLINE vdouble gather(const double *from, const int *at)
{
    return (vdouble){EACH_DOUBLE(INDEXED)};
}

INLINE vdouble gather_widened(const real *from, const int *at)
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

INLINE vreal splat_real(real value)
{
    return (vreal){EACH_REAL(SAME)};
}

INLINE vreal load_real(const real *from)
{
    vreal a;
    memcpy(&a, from, sizeof a);
    return a;
}

INLINE vreal load_narrowed(const double *from)
{
    VECTOR_OF(double, REALS) wide;
    memcpy(&wide, from, sizeof wide);
    return __builtin_convertvector(wide, vreal);
}

INLINE void store_real(real *to, vreal a)
{
    memcpy(to, &a, sizeof a);
}

INLINE void store_widened(double *to, vreal a)
{
    for (int lane = 0; lane < REALS; lane++)
        to[lane] = a[lane];
}

INLINE vreal gather_real(const real *from, const int *at)
{
    return (vreal){EACH_REAL(INDEXED)};
}

#endif
