/* Incomplete WZ. The rows are brought into a narrow band and cut into partitions. Each interior is
 * eliminated outward, or towards its one neighbour, on a thread or a rank of its own. The rows that
 * touch another partition come last, and form a reduced system, which every rank factors.
 *
 * It runs on the host. For a device, the vectors travel there and back. */
#ifndef ARN_LINALG_PRECOND_IWZ_H
#define ARN_LINALG_PRECOND_IWZ_H

#include "arenite/solver.h"
#include "linalg/numbering.h"
#include "linalg/operator.h"
#include "linalg/precond/threshold.h"

typedef struct arn_iwz arn_iwz;

/* What `partitions` comes to. It does not depend on the threads. */
int arn_iwz_partitions(int wanted, int rows, int ranks);

/* For `scale` times the whole matrix, and for vectors in a numbering of it. It takes its drop
 * tolerance, fill and partitions from the options. For all ranks. */
arn_status arn_iwz_create(arn_arena *arena, const arn_backend *backend, const arn_csr *matrix,
                          double scale, const arn_numbering *numbering,
                          const arn_solver_options *options, arn_iwz **created);

/* For tiles of up to a panel. With CG it is symmetric. */
arn_preconditioner arn_iwz_preconditioner(const arn_iwz *iwz, bool transposed);

#endif
