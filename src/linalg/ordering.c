#include "linalg/ordering.h"

#include <string.h>

enum {
    SMALLEST_SPLIT = 1000, /* vertices; for fewer, threads cost more than they save */
    LARGE_PART = 12000,    /* more parts weaken a factorization, so they must pay their way */
    LOOK_AHEAD = 128       /* vertices that are tried for a free lane */
};

/* A sweep takes the parts stage by stage. */
typedef enum stage {
    STAGE_SOURCE, /* a border from which sweeps set out to both sides */
    STAGE_BODY,
    STAGE_SINK, /* a border at which sweeps meet */
    STAGE_HUBS,
    STAGE_COUNT
} stage;

typedef struct builder {
    arn_arena *arena;
    const arn_csr *graph;
    arn_ordering *ordering;
    arn_ordering_kind kind;
    int *queue;          /* the vertices in the order wanted; -1 once placed */
    int *blocked_in;     /* by vertex: the last slice, from 1, that holds a neighbour */
    int *spare;          /* room for a second queue */
    int *part_of_vertex; /* -1 until placed */
    int part_count;
    int part_start[ARN_MAX_PARTS + 1]; /* in slices */
    stage part_stage[ARN_MAX_PARTS];
} builder;

/* A vertex's front is the length of the longest rising path to it: i + j + k in a box. */
static arn_status sort_by_front(arn_arena *scratch, const arn_csr *graph, int count, int *queue)
{
    int *front = ARN_NEW(scratch, int, count);
    int *cursor = ARN_NEW(scratch, int, count + 1);
    ARN_TRY(arn_arena_status(scratch));

    for (int v = 0; v < count; v++) {
        for (int k = graph->start[v]; k < graph->start[v + 1]; k++) {
            const int neighbour = graph->column[k];
            if (neighbour < v && front[neighbour] >= front[v])
                front[v] = front[neighbour] + 1;
        }
        cursor[front[v] + 1]++;
    }
    for (int f = 0; f < count; f++)
        cursor[f + 1] += cursor[f];
    for (int v = 0; v < count; v++)
        queue[cursor[front[v]]++] = v;
    return ARN_OK;
}

/* The number of threads that a sweep can occupy. */
static int count_streams(int vertices)
{
    if (vertices < SMALLEST_SPLIT)
        return 1;
    int streams = 2;
    while (4 * streams < ARN_MAX_PARTS && vertices / (4 * streams) >= LARGE_PART)
        streams *= 2;
    return streams;
}

/* Fills one slice from the head of the queue. */
static void fill_slice(builder *b, int head, int end, bool may_overtake)
{
    const arn_csr *graph = b->graph;
    const int slice = b->ordering->slices++;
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
        b->part_of_vertex[v] = b->part_count;
        b->ordering->node_of_vertex[v] = slice * ARN_SLICE + lane++;
        for (int k = graph->start[v]; k < graph->start[v + 1]; k++)
            b->blocked_in[graph->column[k]] = slice + 1;
    }
}

static void add_part(builder *b, int begin, int end, stage when)
{
    const bool may_overtake = b->kind == ARN_ORDER_PACKED || when == STAGE_HUBS;
    for (int head = begin; head < end; head++)
        if (b->queue[head] >= 0)
            fill_slice(b, head, end, may_overtake);
    b->part_stage[b->part_count] = when;
    b->part_start[++b->part_count] = b->ordering->slices;
}

/* Moves the vertices that touch one already placed to the front, and returns where they end. */
static int gather_border(builder *b, int begin, int end)
{
    const arn_csr *graph = b->graph;
    int border_end = begin, others = 0;
    for (int q = begin; q < end; q++) {
        const int v = b->queue[q];
        bool touches = false;
        for (int k = graph->start[v]; k < graph->start[v + 1]; k++)
            touches |= b->part_of_vertex[graph->column[k]] >= 0;
        *(touches ? &b->queue[border_end++] : &b->spare[others++]) = v;
    }
    memcpy(b->queue + border_end, b->spare, others * sizeof(int));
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

/* Parts that are swept in opposite directions in turn, with thin borders between them. Where two
 * sweeps meet, no fill is lost: a chain is still factored exactly, from both ends. */
static void add_twisted_parts(builder *b, int count)
{
    const int streams = count_streams(count);
    for (long part = 0; part < streams; part++) {
        const int first = (int)(count * part / streams), end = (int)(count * (part + 1) / streams);
        const int begin = part > 0 ? gather_border(b, first, end) : first;
        const bool goes_back = part % 2;
        if (begin > first)
            add_part(b, first, begin, goes_back ? STAGE_SINK : STAGE_SOURCE);
        if (goes_back)
            reverse(b->queue + begin, end - begin);
        if (end > begin)
            add_part(b, begin, end, STAGE_BODY);
    }
}

/* Each stage has colours of its own, and a part takes the first that no earlier neighbour has. */
static void colour_parts(const builder *b, int *colour)
{
    bool touches[ARN_MAX_PARTS][ARN_MAX_PARTS] = {{false}};
    for (int v = 0; v < b->graph->rows; v++)
        for (int k = b->graph->start[v]; k < b->graph->start[v + 1]; k++)
            touches[b->part_of_vertex[v]][b->part_of_vertex[b->graph->column[k]]] = true;

    int colours = 0;
    for (stage when = 0; when < STAGE_COUNT; when++)
        for (int part = 0, first = colours; part < b->part_count; part++) {
            if (b->part_stage[part] != when)
                continue;
            bool taken[ARN_MAX_PARTS] = {false};
            for (int earlier = 0; earlier < part; earlier++)
                taken[colour[earlier]] |= b->part_stage[earlier] == when && touches[part][earlier];
            for (colour[part] = first; taken[colour[part]];)
                colour[part]++;
            colours = colour[part] < colours ? colours : colour[part] + 1;
        }
}

static void list_parts_by_colour(const builder *b, const int *colour)
{
    arn_ordering *ordering = b->ordering;
    for (int listed = 0; listed < b->part_count;) {
        for (int part = 0; part < b->part_count; part++) {
            if (colour[part] != ordering->colour_count)
                continue;
            ordering->parts[listed][0] = b->part_start[part];
            ordering->parts[listed++][1] = b->part_start[part + 1];
            for (int slice = b->part_start[part]; slice < b->part_start[part + 1]; slice++)
                ordering->colour_of_slice[slice] = colour[part];
        }
        ordering->colour_start[++ordering->colour_count] = listed;
    }
}

static arn_status build(builder *b, arn_arena *scratch, int hub_count)
{
    arn_ordering *ordering = b->ordering;
    const int vertices = b->graph->rows, ordinary = vertices - hub_count;
    ordering->node_of_vertex = ARN_NEW(b->arena, int, vertices);
    ARN_TRY(arn_arena_status(b->arena));
    b->queue = ARN_NEW(scratch, int, vertices);
    b->spare = ARN_NEW(scratch, int, vertices);
    b->blocked_in = ARN_NEW(scratch, int, vertices);
    b->part_of_vertex = ARN_NEW(scratch, int, vertices);
    ARN_TRY(arn_arena_status(scratch));

    for (int v = 0; v < vertices; v++) {
        b->queue[v] = v;
        b->part_of_vertex[v] = -1;
    }
    if (b->kind == ARN_ORDER_WAVEFRONTS)
        ARN_TRY(sort_by_front(scratch, b->graph, ordinary, b->queue));
    add_twisted_parts(b, ordinary);
    ordering->first_hub = ordering->slices * ARN_SLICE;
    if (hub_count > 0)
        add_part(b, ordinary, vertices, STAGE_HUBS);

    /* With an odd count, arrays that lie end to end fall into different cache sets. */
    ordering->slices |= 1;
    b->part_start[b->part_count] = ordering->slices;
    ordering->nodes = ordering->slices * ARN_SLICE;

    ordering->vertex_of_node = ARN_NEW(b->arena, int, ordering->nodes);
    ordering->colour_of_slice = ARN_NEW(b->arena, int, ordering->slices);
    ARN_TRY(arn_arena_status(b->arena));
    memset(ordering->vertex_of_node, -1, ordering->nodes * sizeof(int));
    for (int v = 0; v < vertices; v++)
        ordering->vertex_of_node[ordering->node_of_vertex[v]] = v;

    int colour[ARN_MAX_PARTS] = {0};
    colour_parts(b, colour);
    list_parts_by_colour(b, colour);
    return ARN_OK;
}

arn_status arn_ordering_create(arn_arena *arena, const arn_csr *graph, int hub_count,
                               arn_ordering_kind kind, arn_ordering *ordering)
{
    *ordering = (arn_ordering){.vertices = graph->rows};
    arn_arena scratch = {.context = arena->context};
    builder b = {.arena = arena, .graph = graph, .ordering = ordering, .kind = kind};
    const arn_status status = build(&b, &scratch, hub_count);
    arn_arena_release(&scratch);
    return status;
}
