/* The inside of a joined context, for the files that call MPI. */
#ifndef ARN_BACKEND_MPI_RANKS_H
#define ARN_BACKEND_MPI_RANKS_H

#include "backend/ranks.h"

#include <pthread.h>

#ifdef ARN_HAVE_MPI
#include <mpi.h>
#endif

struct arn_ranks {
    int rank, count;
    int on_this_machine, place_on_machine;
    arn_arena leftovers; /* of splits that failed, whose messages MPI may still be moving */
#ifdef ARN_HAVE_MPI
    MPI_Comm all;
    bool ends_mpi;
    pthread_mutex_t lock; /* on every call of MPI that another thread could meet */
#endif
};

/* Sleeps for a small share of the time since `start`. */
void arn_nap(double start);

#endif
