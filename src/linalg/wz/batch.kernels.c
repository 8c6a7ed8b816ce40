#include "linalg/wz/batch.kernels.h"
#include "backend/kernel.h"
#include "linalg/wz/inward.h"

KERNEL(solve_batch)
{
    CHUNK_SLICES (slice, slices)
        LANES (lane) {
            const long at = slice * order * ARN_SLICE + lane;
            inward_sweep sweep =
                start_inward(order, ARN_SLICE, a + at, b + at, c + at, factors + at, x + at);
            for (int ring = 0; ring < order / 2; ring++)
                step_inward(&sweep);
            finish_inward(sweep);
        }
}
