/* Looking up two neighbouring numbers for each lane, in half the loads of two look_up()s. */
#ifndef ARN_BACKEND_PAIRS_H
#define ARN_BACKEND_PAIRS_H

#include "backend/lanes.h"

#if defined(DOUBLES) && DOUBLES >= 4 && (defined(__clang__) || __GNUC__ >= 12)
typedef VECTOR_OF(double, 2) two_doubles;
typedef VECTOR_OF(double, 4) four_doubles;

INLINE four_doubles join_pairs(const double *low, const double *high)
{
    two_doubles a, b;
    __builtin_memcpy(&a, low, sizeof a);
    __builtin_memcpy(&b, high, sizeof b);
    return __builtin_shufflevector(a, b, 0, 1, 2, 3);
}

/* The pairs of every second lane, end to end. */
INLINE vdouble pairs_from(const double *table, vint at, int lane)
{
    const four_doubles low = join_pairs(table + at[lane], table + at[lane + 2]);
#if DOUBLES == 8
    return __builtin_shufflevector(low, join_pairs(table + at[lane + 4], table + at[lane + 6]), 0,
                                   1, 2, 3, 4, 5, 6, 7);
#else
    return low;
#endif
}

#define FIRST_OF_PAIR(lane) ((lane) % 2 ? DOUBLES + (lane)-1 : (lane))
#define SECOND_OF_PAIR(lane) (FIRST_OF_PAIR(lane) + 1)

INLINE void look_up_pair(const double *table, vint at, vdouble *pair)
{
    const vdouble even = pairs_from(table, at, 0), odd = pairs_from(table, at, 1);
    pair[0] = __builtin_shufflevector(even, odd, EACH_DOUBLE(FIRST_OF_PAIR));
    pair[1] = __builtin_shufflevector(even, odd, EACH_DOUBLE(SECOND_OF_PAIR));
}
#else
INLINE void look_up_pair(GLOBAL const double *table, vint at, vdouble *pair)
{
    pair[0] = look_up(table, at);
    pair[1] = look_up(table + 1, at);
}
#endif

#endif
