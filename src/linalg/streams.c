#include "linalg/streams.h"

#include <stdint.h>
#include <string.h>

enum {
    SMALLEST_SPLIT = 1000, /* vertices; for fewer, threads cost more than they save */
    LARGE_PART = 12000,    /* more parts weaken a factorization, so they must pay their way */
    LOOK_AHEAD = 128,      /* vertices that are tried for a free lane */
    BOX_NEIGHBOURS = 3,
    ROW_SHAPES = 4,
    MAX_STREAMS = 32,
    MAX_PARTS = 2 * MAX_STREAMS + 1
};

/* A sweep takes the parts stage by stage. */
typedef enum stage {
    STAGE_SOURCE, /* a border from which sweeps set out to both sides */
    STAGE_BODY,
    STAGE_SINK, /* a border at which sweeps meet */
    STAGE_HUBS,
    STAGE_COUNT
} stage;

/* A run of the queue. Those of its vertices that touch an earlier stream are its border, and the
 * rest its body. So no two bodies touch. */
typedef struct stream {
    int begin, end;
    int border_slices, slices;
    int first_slice;
    uint64_t touched; /* a bit for each earlier stream that the border touches */
} stream;

typedef struct builder {
    const arn_csr *graph;
    arn_ordering *ordering;
    arn_ordering_kind kind;
    int *queue;               /* the vertices in the order wanted; -1 once placed */
    int *spare;               /* room for a second queue */
    int *blocked_in;          /* by vertex: its stream's last slice, from 1, with a neighbour */
    unsigned char *stream_of; /* by vertex */
    int hub_stream;           /* the last one, which may be empty */
    stream *streams;
} builder;

/* Bit 0 tells that a row has more neighbours before it than a cell of a box, and bit 1 after it. */
static int shape_of_row(const arn_csr *graph, int v)
{
    int before = 0, after = 0;
    for (int k = graph->start[v]; k < graph->start[v + 1]; k++) {
        before += graph->column[k] < v;
        after += graph->column[k] > v;
    }
    return (before > BOX_NEIGHBOURS) | (after > BOX_NEIGHBOURS) << 1;
}

/* A vertex's front is the length of the longest rising path to it: i + j + k in a box. Within a
 * front, order does not matter to a sweep. So the long rows, as at faults, go together at its end,
 * where they pad no others. */
static arn_status sort_by_front(arn_arena *scratch, const arn_csr *graph, int count, int *queue)
{
    int *key = ARN_NEW(scratch, int, count), last_key = 0;
    ARN_TRY(arn_arena_status(scratch));
    for (int v = 0; v < count; v++) {
        int front = 0;
        for (int k = graph->start[v]; k < graph->start[v + 1]; k++) {
            const int neighbour = graph->column[k];
            if (neighbour < v && key[neighbour] / ROW_SHAPES >= front)
                front = key[neighbour] / ROW_SHAPES + 1;
        }
        const int shape = shape_of_row(graph, v);
        key[v] = front * ROW_SHAPES + (shape ^ shape >> 1); /* next to the most alike */
        last_key = key[v] > last_key ? key[v] : last_key;
    }

    int *cursor = ARN_NEW(scratch, int, last_key + 2L);
    ARN_TRY(arn_arena_status(scratch));
    for (int v = 0; v < count; v++)
        cursor[key[v] + 1]++;
    for (int k = 0; k < last_key; k++)
        cursor[k + 1] += cursor[k];
    for (int v = 0; v < count; v++)
        queue[cursor[key[v]]++] = v;
    return ARN_OK;
}

/* The number of threads that a sweep can occupy. */
static int count_streams(int vertices)
{
    if (vertices < SMALLEST_SPLIT)
        return 1;
    int streams = 2;
    while (streams < MAX_STREAMS && vertices / (4 * streams) >= LARGE_PART)
        streams *= 2;
    return streams;
}

/* Fills one slice from the head of the queue. Until all streams are done, nodes count from the
 * start of their own. */
static void fill_slice(const builder *b, int own, int slice, int head, int end)
{
    const int *start = b->graph->start, *column = b->graph->column;
    const bool may_overtake = b->kind == ARN_ORDER_PACKED || own == b->hub_stream;
    int lane = 0;
    for (int q = head; q < end && q < head + LOOK_AHEAD && lane < ARN_SLICE; q++) {
        const int v = b->queue[q];
        if (v < 0)
            continue;
        if (b->blocked_in[v] == slice + 1 && b->kind != ARN_ORDER_GIVEN) {
            if (may_overtake)
                continue;
            return;
        }
        b->queue[q] = -1;
        b->ordering->node_of_vertex[v] = slice * ARN_SLICE + lane++;
        for (int k = start[v], row_end = start[v + 1]; k < row_end; k++)
            if (b->stream_of[column[k]] == own)
                b->blocked_in[column[k]] = slice + 1;
    }
}

/* Returns the slice after the last. */
static int fill_slices(const builder *b, int own, int slice, int begin, int end)
{
    for (int head = begin; head < end; head++)
        if (b->queue[head] >= 0)
            fill_slice(b, own, slice++, head, end);
    return slice;
}

/* Moves a stream's border to its front, and returns where that ends. */
static int gather_border(const builder *b, int own)
{
    const arn_csr *graph = b->graph;
    const int begin = b->streams[own].begin, end = b->streams[own].end;
    const uint64_t earlier = ((uint64_t)1 << own) - 1;
    uint64_t all_touched = 0;
    int border_end = begin, others = begin;
    for (int q = begin; q < end; q++) {
        const int v = b->queue[q];
        uint64_t touched = 0;
        for (int k = graph->start[v]; k < graph->start[v + 1]; k++)
            touched |= (uint64_t)1 << b->stream_of[graph->column[k]];
        *(touched & earlier ? &b->queue[border_end++] : &b->spare[others++]) = v;
        all_touched |= touched & earlier;
    }
    memcpy(b->queue + border_end, b->spare + begin, (end - border_end) * sizeof(int));
    b->streams[own].touched = all_touched;
    return border_end;
}

static void reverse(int *items, int count)
{
    for (int low = 0, high = count - 1; low < high; low++, high--) {
        const int kept = items[low];
        items[low] = items[high];
        items[high] = kept;
    }
}

/* Bodies are swept in opposite directions in turn. Where two sweeps meet, no fill is lost: a chain
 * is still factored exactly, from both ends. */
static void slice_stream(const builder *b, int own)
{
    stream *s = &b->streams[own];
    const bool is_twisted = own > 0 && own < b->hub_stream;
    const int body = is_twisted ? gather_border(b, own) : s->begin;
    if (is_twisted && own % 2)
        reverse(b->queue + body, s->end - body);
    s->border_slices = fill_slices(b, own, 0, s->begin, body);
    s->slices = fill_slices(b, own, s->border_slices, body, s->end);
}

static void slice_streams(const void *arguments, int begin, int end)
{
    for (int own = begin; own < end; own++)
        slice_stream(arguments, own);
}

/* The slices that a stream has in a stage, as the first and the one after the last. */
static void slices_in(const builder *b, int own, stage when, int range[2])
{
    const stream *s = &b->streams[own];
    const int body = s->first_slice + s->border_slices;
    const bool has_border = when == (own % 2 ? STAGE_SINK : STAGE_SOURCE);
    const bool has_body = when == (own == b->hub_stream ? STAGE_HUBS : STAGE_BODY);
    range[0] = has_border ? s->first_slice : body;
    range[1] = has_body ? s->first_slice + s->slices : body;
}

/* Lists the parts of a stage by colours. Each takes all those left that do not touch. */
static void list_stage(const builder *b, stage when)
{
    arn_ordering *ordering = b->ordering;
    for (uint64_t listed = 0;;) {
        uint64_t taken = 0;
        int count = ordering->colour_start[ordering->colour_count];
        for (int own = 0; own <= b->hub_stream; own++) {
            int range[2];
            slices_in(b, own, when, range);
            const bool touches = when != STAGE_BODY && (b->streams[own].touched & taken);
            if (range[0] == range[1] || (listed >> own & 1) || touches)
                continue;
            taken |= (uint64_t)1 << own;
            memcpy(ordering->parts[count++], range, sizeof range);
        }
        if (!taken)
            return;
        listed |= taken;
        ordering->colour_start[++ordering->colour_count] = count;
    }
}

static arn_status queue_up(arn_arena *scratch, builder *b, int ordinary)
{
    const int vertices = b->graph->rows;
    b->queue = ARN_NEW(scratch, int, vertices);
    b->spare = ARN_NEW(scratch, int, vertices);
    b->blocked_in = ARN_NEW(scratch, int, vertices);
    b->stream_of = ARN_NEW(scratch, unsigned char, vertices);
    b->hub_stream = count_streams(ordinary);
    b->streams = ARN_NEW(scratch, stream, b->hub_stream + 1);
    ARN_TRY(arn_arena_status(scratch));

    for (int v = 0; v < vertices; v++)
        b->queue[v] = v;
    memset(b->stream_of, b->hub_stream + 1, vertices); /* stays for the ghosts */
    if (b->kind == ARN_ORDER_WAVEFRONTS)
        ARN_TRY(sort_by_front(scratch, b->graph, ordinary, b->queue));
    for (long own = 0; own <= b->hub_stream; own++) {
        const int begin = (int)(ordinary * own / b->hub_stream);
        const int end = own < b->hub_stream ? (int)(ordinary * (own + 1) / b->hub_stream)
                                            : ordinary + b->ordering->hubs;
        b->streams[own] = (stream){.begin = begin, .end = end};
        for (int q = begin; q < end; q++)
            b->stream_of[b->queue[q]] = (unsigned char)own;
    }
    return ARN_OK;
}

static void join_streams(const builder *b)
{
    arn_ordering *ordering = b->ordering;
    stream *hubs = &b->streams[b->hub_stream];
    for (stream *s = b->streams; s < hubs; s++)
        s[1].first_slice = s->first_slice + s->slices;
    ordering->first_hub = hubs->first_slice * ARN_SLICE;
    for (int v = 0; v < hubs->end; v++)
        ordering->node_of_vertex[v] += b->streams[b->stream_of[v]].first_slice * ARN_SLICE;
}

arn_status arn_lay_out_streams(arn_arena *arena, arn_arena *scratch, arn_team *team,
                               const arn_csr *graph, arn_ordering *ordering)
{
    builder b = {.graph = graph, .ordering = ordering, .kind = ordering->kind};
    ARN_TRY(arn_ordering_make_room(arena, MAX_PARTS, ordering));
    ARN_TRY(queue_up(scratch, &b, arn_own_vertices(ordering) - ordering->hubs));
    arn_team_run(team, slice_streams, b.hub_stream, &b);
    slice_stream(&b, b.hub_stream);
    join_streams(&b);
    for (stage when = 0; when < STAGE_COUNT; when++)
        list_stage(&b, when);
    return ARN_OK;
}
