/* The phases. Their count is fixed at compile time: it is also the number of unknowns of a cell
 * and the size of the Jacobian's blocks. Kernels include this file too. */
#ifndef ARN_CORE_PHASES_H
#define ARN_CORE_PHASES_H

#define ARN_OIL 0
#define ARN_WATER 1
#define ARN_PHASES 2
#define ARN_BLOCK ARN_PHASES

#endif
