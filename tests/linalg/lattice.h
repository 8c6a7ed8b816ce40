/* Model problems on a box of vertices, in which each hub is joined to vertices far apart. */
#ifndef TESTS_LINALG_LATTICE_H
#define TESTS_LINALG_LATTICE_H

#define ARN_BLOCK 2 /* of the block matrices here */

#include "linalg/formats/sliced.h"
#include "support/scratch.h"

typedef struct lattice {
    int shape[3];
    int hubs;
    double storage;    /* on the diagonal; without it the matrix is singular */
    double anisotropy; /* decades by which the last axis conducts better */
    double jump;       /* decades between the squares of a coarse chequerboard */
} lattice;

typedef struct edge_list {
    int vertices, count;
    int (*ends)[2];
    double *conductance;
} edge_list;

/* Everything here lives in the fixture's arena. */
edge_list lattice_edges(scratch *work, lattice box);
arn_csr lattice_graph(scratch *work, const edge_list *edges);

/* A problem runs on the calling thread, in the best instruction set. */
typedef struct problem {
    edge_list edges;
    arn_backend backend;
    arn_pattern pattern;
    arn_space space;
    arn_sliced matrix;
    double *weights; /* of CPR */
} problem;

/* The matrix is like the Jacobian of a flood: elliptic in the first unknown, upwinded in the
 * second, and with each equation on a scale of its own. */
problem *flood_problem(scratch *work, lattice box);

static inline long block_place(int place, int a, int b)
{
    return arn_place_in_block(ARN_BLOCK, place, a, b);
}

/* Room for a preconditioner's work on one column. */
void *work_for(scratch *work, arn_preconditioner preconditioner);

double *zero_vector(scratch *work, const problem *p);

/* Zero in the spare lanes. */
double *random_vector(scratch *work, const problem *p, uint64_t seed);

typedef struct plain_block {
    int column;
    const double *first; /* element (a, b) is block_place(0, a, b) further on */
} plain_block;

/* The blocks of a node's row, and their number. */
int list_blocks(const problem *p, int node, plain_block *blocks);

/* A x, or A' x, entry by entry and without a kernel. */
double *plain_product(scratch *work, const problem *p, bool transposed, const double *x);

double plain_dot(const problem *p, const double *x, const double *y);

/* |x - y| / |y| */
double relative_distance(const problem *p, const double *x, const double *y);

#endif
