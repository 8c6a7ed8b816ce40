#include "backend/mpi_ranks.h"

#include "backend/team.h"
#include "core/timer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* A wait overshoots by at most this share of its length, or by the longest nap. */
static const double NAP_SHARE = 0.05, LONGEST_NAP_SECONDS = 2e-3;

void arn_nap(double start)
{
    const double nap = fmin(NAP_SHARE * (arn_seconds() - start), LONGEST_NAP_SECONDS);
    nanosleep(&(struct timespec){0, (long)(1e9 * nap)}, NULL);
}

int arn_place_on_machine(const arn_context *context)
{
    return context->ranks ? context->ranks->place_on_machine : 0;
}

int arn_context_rank(const arn_context *context)
{
    return context->ranks ? context->ranks->rank : 0;
}

int arn_context_rank_count(const arn_context *context)
{
    return context->ranks ? context->ranks->count : 1;
}

int arn_default_threads(const arn_context *context)
{
    return arn_team_default_size(context->ranks ? context->ranks->on_this_machine : 1);
}

double arn_machine_memory(void)
{
    const double whole = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    char line[64] = "";
    FILE *file = fopen("/sys/fs/cgroup/memory.max", "r");
    const double limit = file && fgets(line, sizeof line, file) ? strtod(line, NULL) : 0;
    if (file)
        fclose(file);
    return limit > 0 && limit < whole ? limit : whole;
}

double arn_rank_memory(const arn_context *context)
{
    return arn_machine_memory() / (context->ranks ? context->ranks->on_this_machine : 1);
}

/* Starting MPI takes up to half a second, so a lone process does not. */
static bool is_one_of_several(void)
{
    const char *size = getenv("OMPI_COMM_WORLD_SIZE");
    size = size ? size : getenv("PMI_SIZE");
    if (getenv("ARENITE_ALONE"))
        return false;
    return size ? strtol(size, NULL, 10) > 1 : getenv("PMIX_RANK") != NULL;
}

#ifndef ARN_HAVE_MPI

arn_status arn_context_join_ranks(arn_context *context)
{
    if (is_one_of_several())
        return ARN_FAIL(context, ARN_UNAVAILABLE,
                        "this build cannot work across ranks, since MPI was not found; install "
                        "libopenmpi-dev and build again");
    return ARN_OK;
}

arn_status arn_context_agree(arn_context *context, arn_status status)
{
    (void)context;
    return status;
}

void arn_ranks_send(arn_ranks *ranks, int to, const void *bytes, size_t size)
{
    (void)ranks, (void)to, (void)bytes, (void)size;
}

void arn_ranks_receive(arn_ranks *ranks, int from, void *bytes, size_t size)
{
    (void)ranks, (void)from, (void)bytes, (void)size;
}

void arn_ranks_spread(arn_ranks *ranks, void *bytes, int size)
{
    (void)ranks, (void)bytes, (void)size;
}

#else

enum {
    LARGEST_MESSAGE = 1 << 30 /* MPI counts in an int */
};

static void leave(void *joined)
{
    arn_ranks *ranks = joined;
    int has_ended = 0;
    MPI_Finalized(&has_ended);
    if (!has_ended)
        MPI_Comm_free(&ranks->all);
    if (!has_ended && ranks->ends_mpi)
        MPI_Finalize();
    pthread_mutex_destroy(&ranks->lock);
    arn_arena_release(&ranks->leftovers);
    free(ranks);
}

arn_status arn_context_join_ranks(arn_context *context)
{
    int has_started = 0, has_ended = 0, threading = 0;
    MPI_Initialized(&has_started);
    MPI_Finalized(&has_ended);
    if (context->ranks || (!has_started && !is_one_of_several()))
        return ARN_OK;
    if (has_ended)
        return ARN_FAIL(context, ARN_UNAVAILABLE, "MPI has ended, and cannot start again");
    arn_ranks *ranks = calloc(1, sizeof *ranks);
    if (!ranks)
        return ARN_FAIL(context, ARN_NO_MEMORY, "out of memory");

    if (!has_started)
        MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &threading);
    MPI_Query_thread(&threading);
    MPI_Comm machine;
    MPI_Comm_dup(MPI_COMM_WORLD, &ranks->all);
    MPI_Comm_set_errhandler(ranks->all, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(ranks->all, &ranks->rank);
    MPI_Comm_size(ranks->all, &ranks->count);
    MPI_Comm_split_type(ranks->all, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks->on_this_machine);
    MPI_Comm_rank(machine, &ranks->place_on_machine);
    MPI_Comm_free(&machine);
    ranks->leftovers.context = context;
    ranks->ends_mpi = !has_started;
    pthread_mutex_init(&ranks->lock, NULL);
    context->ranks = ranks;
    context->leave_ranks = leave;
    if (threading < MPI_THREAD_SERIALIZED)
        return ARN_FAIL(context, ARN_UNAVAILABLE, "MPI runs without MPI_THREAD_SERIALIZED");
    return ARN_OK;
}

/* The caller holds the lock, which others may take in the meantime. */
static void wait_for(arn_ranks *ranks, MPI_Request *request)
{
    const double start = arn_seconds();
    int is_done = 0;
    for (MPI_Request_get_status(*request, &is_done, MPI_STATUS_IGNORE); !is_done;
         MPI_Request_get_status(*request, &is_done, MPI_STATUS_IGNORE)) {
        pthread_mutex_unlock(&ranks->lock);
        arn_nap(start);
        pthread_mutex_lock(&ranks->lock);
    }
}

/* Makes a call that starts `request`, and sees it through. */
#define COMPLETE(ranks, call)                  \
    do {                                       \
        MPI_Request request;                   \
        pthread_mutex_lock(&(ranks)->lock);    \
        call;                                  \
        wait_for(ranks, &request);             \
        MPI_Wait(&request, MPI_STATUS_IGNORE); \
        pthread_mutex_unlock(&(ranks)->lock);  \
    } while (0)

static int next_part(size_t size, size_t done)
{
    return size - done < LARGEST_MESSAGE ? (int)(size - done) : LARGEST_MESSAGE;
}

void arn_ranks_send(arn_ranks *ranks, int to, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += LARGEST_MESSAGE)
        COMPLETE(ranks, MPI_Isend((const char *)bytes + done, next_part(size, done), MPI_BYTE, to,
                                  0, ranks->all, &request));
}

void arn_ranks_receive(arn_ranks *ranks, int from, void *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += LARGEST_MESSAGE)
        COMPLETE(ranks, MPI_Irecv((char *)bytes + done, next_part(size, done), MPI_BYTE, from, 0,
                                  ranks->all, &request));
}

static void spread_from(arn_ranks *ranks, int root, void *bytes, int size)
{
    COMPLETE(ranks, MPI_Ibcast(bytes, size, MPI_BYTE, root, ranks->all, &request));
}

void arn_ranks_spread(arn_ranks *ranks, void *bytes, int size)
{
    if (ranks)
        spread_from(ranks, 0, bytes, size);
}

arn_status arn_context_agree(arn_context *context, arn_status status)
{
    arn_ranks *ranks = context->ranks;
    if (!ranks)
        return status;
    int first = status == ARN_OK ? ranks->count : ranks->rank;
    COMPLETE(ranks,
             MPI_Iallreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, ranks->all, &request));
    if (first == ranks->count)
        return ARN_OK;
    spread_from(ranks, first, &status, sizeof status);
    spread_from(ranks, first, context->message, sizeof context->message);
    if (first > 0)
        arn_add_message(context, "This was on rank %d.", first);
    return status;
}

#endif
