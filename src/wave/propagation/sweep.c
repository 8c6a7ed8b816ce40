/* On the host, several steps are taken on a box while it is in the cache. Each step's box lies a
 * skew behind the last one's along x and y, so that it needs only what is already known.
 *
 * A pass takes one block of steps along one strip of rows, box after box. It stays behind the strip
 * before it, and behind the strips of the last block that it reads. So threads never meet at a
 * barrier, and in 2D, where there is one strip, they follow each other through time. */
#include "wave/propagation/sweep.h"

#include "backend/memory.h"
#include "wave/propagation/update.h"

#include <limits.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

enum {
    BOX_PLANES = 4,
    BOX_ROWS = 32,
    BOX_STEPS = 8,
    LEAST_BOX = 1 << 14,   /* nodes, beside which a launch costs little */
    CACHE_BYTES = 8 << 20, /* of the last level, for one thread */
    INTERIOR_PIECES = 4    /* between which the halos are helped along */
};

/* A receiver's nodes must be known, and not yet overwritten, when its anchor's box comes. */
static int skew_of(const arn_wave_field *field)
{
    const int radius = field->grid.stencil.radius;
    return radius > ARN_SINC_IN_SPACE ? radius : ARN_SINC_IN_SPACE;
}

/* Each step of a block keeps a skew of planes in the cache, of all three arrays. */
arn_wave_blocking arn_wave_choose_blocking(const arn_wave_field *field)
{
    const long skew = skew_of(field), depth = field->slab.high[ARN_Z];
    const long rows = field->grid.is_flat ? 1 : BOX_ROWS + 2 * skew;
    arn_wave_blocking size = {BOX_STEPS, BOX_PLANES, BOX_ROWS};
    while (size.steps > 2 && size.steps * skew * rows * depth * 3 * sizeof(float) > CACHE_BYTES)
        size.steps /= 2;
    while (size.planes * rows * depth < LEAST_BOX)
        size.planes *= 2;
    return size;
}

static int strips_for(const arn_wave_field *field, int rows, int steps)
{
    const arn_wave_blocking *blocking = &field->blocking;
    const int lag = ((steps < blocking->steps ? steps : blocking->steps) - 1) * skew_of(field);
    return field->grid.is_flat ? 1 : (rows + lag + blocking->rows - 1) / blocking->rows;
}

long arn_wave_most_passes(const arn_wave_field *field)
{
    return (long)ARN_MOST_STEPS_AT_ONCE *
           strips_for(field, field->grid.size[ARN_Y], ARN_MOST_STEPS_AT_ONCE);
}

/* ---- Threads ---- */

typedef struct sweep {
    const arn_shot *shot;
    arn_index_box region;
    arn_span steps; /* ahead of the shot's */
    int strips, blocks;
    int lead; /* strips by which a block must be ahead of the next */
    atomic_int *taken;
} sweep;

/* By diagonals, whose passes do not wait for each other. The strips of the absorbing layers are
 * slow, and would hold up a thread that followed them closely. */
static void order_passes(const sweep *work)
{
    const int slope = work->lead + 1;
    int *next = work->shot->pass_order;
    for (int diagonal = 0; diagonal < work->strips + slope * (work->blocks - 1); diagonal++)
        for (int block = 0, strip = diagonal; block < work->blocks && strip >= 0;
             block++, strip -= slope)
            if (strip < work->strips) {
                *next = block * work->strips + strip;
                atomic_init(&work->shot->progress[*next++], 0);
            }
}

static void wait_for_chunk(const sweep *work, int block, int strip, int chunk)
{
    if (block < 0 || strip < 0)
        return;
    const int pass = block * work->strips + arn_clamped(strip, 0, work->strips - 1);
    for (long looks = 0; atomic_load(&work->shot->progress[pass]) <= chunk; looks++)
        arn_relax(looks);
}

/* A wave's foot is full of subnormal numbers, which some processors take a hundred times as long
 * over. Returns the mode to go back to. */
static unsigned set_subnormals(bool flushes, unsigned otherwise)
{
#ifdef __x86_64__
    const unsigned before = _mm_getcsr(), both_ways = 0x8040;
    _mm_setcsr(flushes ? before | both_ways : otherwise);
    return before;
#else
    (void)flushes;
    return otherwise;
#endif
}

static void take_pass(const sweep *work, int pass)
{
    const arn_wave_field *field = work->shot->field;
    const arn_wave_blocking *size = &field->blocking;
    atomic_int *progress = work->shot->progress;
    const int block = pass / work->strips, strip = pass % work->strips;
    const int skew = skew_of(field), first = block * size->steps;
    const int end = arn_clamped(first + size->steps, 0, work->steps.end - work->steps.begin);
    const int length = arn_box_length(&work->region, ARN_X) + (end - 1) * skew;
    for (int chunk = first * skew / size->planes; chunk * size->planes < length; chunk++) {
        wait_for_chunk(work, block, strip - 1, chunk);
        wait_for_chunk(work, block - 1, strip + work->lead, chunk);
        for (int step = first; step < end; step++) {
            arn_index_box box = work->region;
            box.low[ARN_X] += chunk * size->planes - step * skew;
            box.high[ARN_X] = box.low[ARN_X] + size->planes;
            if (!field->grid.is_flat) {
                box.low[ARN_Y] += strip * size->rows - (step - first) * skew;
                box.high[ARN_Y] = box.low[ARN_Y] + size->rows;
            }
            arn_wave_update(work->shot, (int)work->steps.begin + step,
                            arn_box_common(box, &work->region));
        }
        atomic_store(&progress[pass], chunk + 1);
    }
    atomic_store(&progress[pass], INT_MAX);
}

static void take_passes(const void *arguments, int begin, int end)
{
    (void)begin;
    (void)end;
    const sweep *work = arguments;
    const unsigned mode = set_subnormals(true, 0);
    for (int turn; (turn = atomic_fetch_add(work->taken, 1)) < work->strips * work->blocks;)
        take_pass(work, work->shot->pass_order[turn]);
    set_subnormals(false, mode);
}

/* Several steps need the whole slab, without neighbours. */
static void sweep_planes(const arn_shot *shot, arn_span steps, arn_span planes)
{
    const arn_wave_field *field = shot->field;
    arn_index_box region = field->slab;
    region.low[ARN_X] = (int)planes.begin;
    region.high[ARN_X] = (int)planes.end;
    region = arn_box_common(region, &shot->active[steps.end - 1]);
    if (arn_box_nodes(&region) == 0)
        return;
    if (field->backend->device) {
        for (long ahead = steps.begin; ahead < steps.end; ahead++)
            arn_wave_update(shot, (int)ahead, region);
        return;
    }
    const int count = (int)(steps.end - steps.begin);
    const int strips = strips_for(field, arn_box_length(&region, ARN_Y), count);
    const arn_wave_blocking *size = &field->blocking;
    const int blocks = (count + size->steps - 1) / size->steps;
    const int lead = (size->steps * skew_of(field) + size->rows - 1) / size->rows;
    atomic_int taken = 0;
    const sweep work = {shot, region, steps, strips, blocks, lead, &taken};
    order_passes(&work);
    arn_team_run(field->backend->team, take_passes, strips * blocks, &work);
}

/* ---- Ranks ---- */

/* A slab's borders with the neighbours that the wave has come near. Each is a radius of planes. */
typedef struct borders {
    int rank[2], start[3];
    long sent[2], received[2]; /* first planes */
    arn_routes routes;
    arn_span interior;
} borders;

static void find_borders(const arn_shot *shot, int ahead, borders *found)
{
    const arn_wave_field *field = shot->field;
    const arn_index_box *active = &shot->active[ahead];
    const int radius = field->grid.stencil.radius;
    const long edges[2] = {field->slab.low[ARN_X], field->slab.high[ARN_X]};
    *found = (borders){.interior = {edges[0], edges[1]}};
    int count = 0;
    for (int side = 0; side < 2; side++) {
        const long edge = edges[side];
        if (edge == 0 || edge == field->grid.size[ARN_X] || edge + radius <= active->low[ARN_X] ||
            edge - radius >= active->high[ARN_X])
            continue;
        found->rank[count] = arn_split_rank(field->backend->split) + 2 * side - 1;
        found->sent[count] = side ? edge - radius : edge;
        found->received[count++] = side ? edge : edge - radius;
        found->start[count] = count;
        if (side)
            found->interior.end = arn_clamped(edge - radius, found->interior.begin, edge);
        else
            found->interior.begin += radius;
    }
    found->routes = (arn_routes){count, found->rank, found->start, found->start};
}

/* The borders go first, and travel while the interior is worked out. */
static void step_with_neighbours(const arn_shot *shot, int ahead)
{
    const arn_wave_field *field = shot->field;
    const arn_backend *backend = field->backend;
    const arn_wave_array *next = &field->pressure[(shot->step + ahead + 1) % 2];
    const size_t bytes = field->grid.stencil.radius * next->plane * sizeof(float);
    const arn_span step = {ahead, ahead + 1};
    borders sides;
    find_borders(shot, ahead, &sides);
    sweep_planes(shot, step, (arn_span){field->slab.low[ARN_X], sides.interior.begin});
    sweep_planes(shot, step, (arn_span){sides.interior.end, field->slab.high[ARN_X]});

    char *outbox = arn_split_outbox(backend->split, &sides.routes, bytes);
    for (int n = 0; outbox && n < sides.routes.count; n++)
        arn_backend_download(backend, outbox + n * bytes, arn_wave_plane(next, sides.sent[n]),
                             bytes);
    arn_split_post(backend->split);
    for (int piece = 0; piece < INTERIOR_PIECES; piece++) {
        sweep_planes(shot, step, arn_span_part(sides.interior, piece, INTERIOR_PIECES));
        arn_split_nudge(backend->split);
    }
    const char *inbox = arn_split_collect(backend->split);
    for (int n = 0; inbox && n < sides.routes.count; n++)
        arn_backend_upload(backend, arn_wave_plane(next, sides.received[n]), inbox + n * bytes,
                           bytes);
}

void arn_wave_take_steps(const arn_shot *shot, int steps)
{
    const arn_wave_field *field = shot->field;
    if (!field->backend->split)
        sweep_planes(shot, (arn_span){0, steps}, (arn_span){0, field->grid.size[ARN_X]});
    for (int ahead = 0; field->backend->split && ahead < steps; ahead++)
        step_with_neighbours(shot, ahead);
}
