/* The direct solver for a section's lowest modes, on the host.
 *
 * The interface s has the nodes that are coupled to a lower rank, so the interiors i decouple. With
 * S = A_ss - sum A_si A_ii^-1 A_is:
 *
 *     g = b_s - sum A_si A_ii^-1 b_i,    x_s = S^-1 g,    x_i = A_ii^-1 (b_i - A_is x_s)
 *
 * A rank keeps the rows of S^-1 that are near it, and one reduction carries g for all problems. */
#ifndef ARN_DNS_POISSON_SCHUR_H
#define ARN_DNS_POISSON_SCHUR_H

#include "dns/poisson/cholesky.h"
#include "dns/poisson/section.h"

typedef struct arn_dns_direct_problem {
    int mode, parity;
    const double *factor, *inverse; /* which two modes of one eigenvalue share */
} arn_dns_direct_problem;

typedef struct arn_dns_schur {
    const arn_dns_section *section;
    arn_team *team;

    int interface, near; /* nodes of all ranks, and of this one's own and its ghosts */
    int *inside;         /* a node's place in the interior, or -1 */
    int *outside;        /* its place on the interface, or -1 */
    int *near_nodes;
    arn_dns_cholesky cholesky;

    int count;
    arn_dns_direct_problem *problems;
    arn_dns_moves fetch, store;
    double *values, *host_values, *interfaces, *work;
} arn_dns_schur;

/* These are for all ranks. */
arn_status arn_dns_open_schur(arn_arena *arena, const arn_dns_section *section, arn_team *team,
                              arn_dns_schur *schur);

/* What one more mode takes, and what is needed besides while it is set up. */
double arn_dns_schur_bytes(const arn_dns_schur *schur, double *passing);

/* Takes on the first so many of `modes`. It must have had a beginning of that list before. */
arn_status arn_dns_extend_schur(arn_arena *arena, arn_dns_schur *schur, const int *modes,
                                int count);

/* Between two of the section's vectors. Other modes are left alone. */
void arn_dns_solve_schur(const arn_dns_schur *schur, const double *b, double *x);

#endif
