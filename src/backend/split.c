#include "backend/split.h"

#include "backend/mpi_ranks.h"
#include "core/timer.h"

#include <limits.h>
#include <sched.h>
#include <string.h>

enum {
    PIECE = 1 << 20, /* bytes of a reduction that travel at once */
    TAG_EXCHANGE = 1,
    TAG_ALARM
};

/* A wait spins at first, then lets others use its processor, and at last sleeps. */
static const double SPIN_SECONDS = 2e-5, YIELD_SECONDS = 2e-2;

/* MPI sees only the split's own buffers, since after an alarm it may go on using them. */
struct arn_split {
    arn_context *context;
    const arn_device *device;
    int rank, size;
    arn_status status;
    bool has_heard_alarm;
    bool has_ended; /* all ranks know of the failure */
    arn_traffic traffic;

    char *piece, *outbox, *inbox;
    const arn_routes *routes;
    size_t item_size;
#ifdef ARN_HAVE_MPI
    MPI_Comm own, lent;
    MPI_Request alarm, *requests;
#endif
    int request_count;
};

int arn_split_rank(const arn_split *split)
{
    return split ? split->rank : 0;
}

int arn_split_size(const arn_split *split)
{
    return split ? split->size : 1;
}

arn_status arn_split_status(const arn_split *split)
{
    return split ? split->status : ARN_OK;
}

arn_traffic arn_split_traffic(const arn_split *split)
{
    return split ? split->traffic : (arn_traffic){0};
}

static arn_arena *arena_of(const arn_split *split)
{
    return &split->context->ranks->leftovers;
}

/* ---- The calls of MPI ---- */

typedef enum reduction {
    SUM,
    LARGEST,
    MERGE,
    SPREAD
} reduction;

#ifdef ARN_HAVE_MPI

static arn_status connect_ranks(arn_split *split)
{
    split->requests = ARN_NEW(arena_of(split), MPI_Request, 2L * split->size);
    ARN_TRY(arn_context_agree(split->context, arn_arena_status(arena_of(split))));
    MPI_Comm_dup(split->context->ranks->all, &split->own);
    MPI_Comm_dup(split->context->ranks->all, &split->lent);
    MPI_Irecv(NULL, 0, MPI_BYTE, MPI_ANY_SOURCE, TAG_ALARM, split->own, &split->alarm);
    return ARN_OK;
}

static void disconnect_ranks(arn_split *split)
{
    if (split->alarm != MPI_REQUEST_NULL) {
        MPI_Cancel(&split->alarm);
        MPI_Request_free(&split->alarm);
    }
    if (split->status != ARN_OK)
        return;
    MPI_Comm_free(&split->own);
    MPI_Comm_free(&split->lent);
    arn_arena_free(arena_of(split), split->requests);
}

static void send_alarm(arn_split *split, int rank)
{
    MPI_Isend(NULL, 0, MPI_BYTE, rank, TAG_ALARM, split->own, split->requests);
    MPI_Request_free(split->requests);
}

static void start_reduction(arn_split *split, reduction kind, char *bytes, size_t size)
{
    MPI_Request *request = &split->requests[split->request_count++];
    if (kind == SPREAD)
        MPI_Ibcast(bytes, (int)size, MPI_BYTE, 0, split->own, request);
    else if (kind == MERGE)
        MPI_Iallreduce(MPI_IN_PLACE, bytes, (int)size, MPI_BYTE, MPI_BOR, split->own, request);
    else
        MPI_Iallreduce(MPI_IN_PLACE, bytes, (int)(size / sizeof(double)), MPI_DOUBLE,
                       kind == SUM ? MPI_SUM : MPI_MAX, split->own, request);
}

static void start_message(arn_split *split, bool sends, int rank, char *bytes, size_t size)
{
    MPI_Request *request = &split->requests[split->request_count++];
    if (sends)
        MPI_Isend(bytes, (int)size, MPI_BYTE, rank, TAG_EXCHANGE, split->own, request);
    else
        MPI_Irecv(bytes, (int)size, MPI_BYTE, rank, TAG_EXCHANGE, split->own, request);
}

static bool has_finished(arn_split *split)
{
    int is_done = 0, is_alarmed = 0;
    MPI_Testall(split->request_count, split->requests, &is_done, MPI_STATUSES_IGNORE);
    if (!is_done)
        MPI_Test(&split->alarm, &is_alarmed, MPI_STATUS_IGNORE);
    split->has_heard_alarm = is_alarmed;
    return is_done || is_alarmed;
}

const void *arn_split_communicator(const arn_split *split)
{
    return &split->lent;
}

#else /* no context has several ranks, so no split is ever opened */

#define connect_ranks(split) ARN_UNAVAILABLE
#define disconnect_ranks(split) ((void)0)
#define send_alarm(split, rank) ((void)0)
#define start_reduction(split, kind, bytes, size) ((void)(kind))
#define start_message(split, sends, rank, bytes, size) ((void)(bytes))
#define has_finished(split) true

#endif

/* ---- Beginning and ending ---- */

arn_status arn_split_open(arn_context *context, const arn_device *device, arn_split **split)
{
    *split = NULL;
    if (arn_context_rank_count(context) == 1)
        return ARN_OK;
    arn_arena *arena = &context->ranks->leftovers;
    arena->failed = false;
    arn_split *opened = ARN_NEW(arena, arn_split, 1);
    char *piece = ARN_NEW(arena, char, PIECE);
    if (!opened)
        return arn_context_agree(context, ARN_NO_MEMORY);
    *opened = (arn_split){context, device, arn_context_rank(context),
                          arn_context_rank_count(context), .piece = piece};
    ARN_TRY(connect_ranks(opened));
    *split = opened;
    /* NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): the alarm is tested, and cancelled */
    return ARN_OK;
}

void arn_split_close(arn_split *split)
{
    if (!split)
        return;
    disconnect_ranks(split);
    if (split->status != ARN_OK)
        return;
    arn_arena *arena = arena_of(split);
    arn_arena_free(arena, split->piece);
    arn_arena_free(arena, split->outbox);
    arn_arena_free(arena, split->inbox);
    arn_arena_free(arena, split);
}

static void raise_alarm(arn_split *split, arn_status status)
{
    if (split->status != ARN_OK)
        return;
    split->status = status;
    for (int rank = 0; rank < split->size; rank++)
        if (rank != split->rank)
            send_alarm(split, rank);
}

/* A rank whose device has failed no longer takes the same turns as the others. */
static bool is_sound(arn_split *split)
{
    if (split && split->device && split->device->status != ARN_OK)
        raise_alarm(split, split->device->status);
    return split && split->status == ARN_OK;
}

arn_status arn_split_conclude(arn_split *split, arn_status status)
{
    if (!split)
        return status;
    if (split->has_ended)
        return split->status;
    if (is_sound(split) && status != ARN_OK && status != ARN_NO_CONVERGENCE)
        raise_alarm(split, status);
    if (split->status != ARN_OK)
        status = split->has_heard_alarm ? ARN_OK : split->status;
    status = arn_context_agree(split->context, status);
    split->has_ended = status != ARN_OK && status != ARN_NO_CONVERGENCE;
    if (split->has_ended)
        split->status = status;
    return status;
}

static void hear_alarm(arn_split *split)
{
    split->status = ARN_FAIL(split->context, ARN_STOPPED, "another rank has failed");
}

static bool wait_for_all(arn_split *split)
{
    const double start = arn_seconds();
    while (!has_finished(split)) {
        const double waited = arn_seconds() - start;
        if (waited > YIELD_SECONDS)
            arn_nap(start);
        else if (waited > SPIN_SECONDS)
            sched_yield();
    }
    split->request_count = 0;
    if (split->has_heard_alarm)
        hear_alarm(split);
    return split->status == ARN_OK;
}

/* ---- Reductions ---- */

/* The last `tail` bytes are numbers of which the largest is wanted. They travel with the rest. */
static void reduce(arn_split *split, reduction kind, char *bytes, size_t size, size_t tail)
{
    for (size_t done = 0; done < size && is_sound(split); done += PIECE) {
        const size_t part = size - done < PIECE ? size - done : PIECE;
        const size_t left = size - tail > done ? size - tail - done : 0;
        const size_t head = left < part ? left : part;
        memcpy(split->piece, bytes + done, part);
        if (head > 0)
            start_reduction(split, kind, split->piece, head);
        if (head < part)
            start_reduction(split, LARGEST, split->piece + head, part - head);
        if (wait_for_all(split))
            memcpy(bytes + done, split->piece, part);
        split->traffic.reductions++;
    }
}

void arn_split_sum(arn_split *split, double *values, size_t count, int maxima)
{
    reduce(split, SUM, (char *)values, count * sizeof *values, maxima * sizeof *values);
}

void arn_split_merge(arn_split *split, void *bytes, size_t size)
{
    reduce(split, MERGE, bytes, size, 0);
}

void arn_split_spread(arn_split *split, void *bytes, size_t size)
{
    reduce(split, SPREAD, bytes, size, 0);
}

/* ---- Exchanges ---- */

static void make_room(arn_split *split, char **box, size_t size)
{
    char *larger = size <= INT_MAX ? arn_arena_grow(arena_of(split), *box, size, 1) : NULL;
    if (size > INT_MAX)
        arn_set_message(split->context, "an exchange between ranks would be over 2 GB");
    if (larger)
        *box = larger;
    else
        raise_alarm(split, ARN_NO_MEMORY);
}

void *arn_split_outbox(arn_split *split, const arn_routes *routes, size_t item_size)
{
    if (!is_sound(split))
        return NULL;
    split->routes = routes;
    split->item_size = item_size;
    make_room(split, &split->outbox, routes->send_start[routes->count] * item_size);
    make_room(split, &split->inbox, routes->receive_start[routes->count] * item_size);
    return is_sound(split) ? split->outbox : NULL;
}

static void start_messages(arn_split *split, bool sends, const int *start, char *box)
{
    for (int n = 0; n < split->routes->count; n++) {
        const size_t size = (start[n + 1] - start[n]) * split->item_size;
        if (size == 0)
            continue;
        start_message(split, sends, split->routes->rank[n], box + start[n] * split->item_size,
                      size);
        split->traffic.messages += sends;
        split->traffic.bytes += sends ? (double)size : 0;
    }
}

void arn_split_post(arn_split *split)
{
    if (!is_sound(split))
        return;
    start_messages(split, false, split->routes->receive_start, split->inbox);
    start_messages(split, true, split->routes->send_start, split->outbox);
    split->traffic.exchanges++;
}

const void *arn_split_collect(arn_split *split)
{
    return is_sound(split) && wait_for_all(split) ? split->inbox : NULL;
}

void arn_split_nudge(arn_split *split)
{
    if (is_sound(split) && has_finished(split) && split->has_heard_alarm)
        hear_alarm(split);
}

arn_status arn_split_take_turns(arn_split *split, arn_status (*work)(void *user), void *user)
{
    for (int turn = 0; turn < arn_split_size(split); turn++)
        ARN_TRY(arn_split_conclude(split, turn == arn_split_rank(split) ? work(user) : ARN_OK));
    return ARN_OK;
}
