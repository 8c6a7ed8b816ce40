/* A question to all lanes of a register, for a kernel that has a shorter way where they agree. */
#ifndef ARN_BACKEND_VOTE_H
#define ARN_BACKEND_VOTE_H

#include "backend/lanes.h"

#if DOUBLES > 1
INLINE bool any_lane(vmask holds)
{
#if DOUBLES == 8
    typedef VECTOR_OF(long long, 8) words;
    return __builtin_ia32_cvtq2mask512((words)holds) != 0;
#elif DOUBLES == 4
    return __builtin_ia32_movmskpd256((vdouble)holds) != 0;
#else
    return (holds[0] | holds[1]) != 0;
#endif
}
#endif

#endif
