#include "dns/poisson/section.h"

#include "backend/shares.h"

#include <math.h>
#include <stdlib.h>

/* ---- Symmetry and rectangles ---- */

static bool is_solid(const arn_dns_section *section, const int cell[3])
{
    return arn_dns_obstacle_at(&section->problem, ARN_DNS_PRESSURE, cell) >= 0;
}

static bool has_mirror(const arn_dns_section *section, int axis)
{
    const arn_dns_problem *problem = &section->problem;
    const int count = problem->axes[axis].count;
    if (count % 2 != 0 || count < 2 * ARN_DNS_HALO || section->regions.count > 1 ||
        !arn_dns_is_symmetric(&problem->axes[axis]))
        return false;
    for (int n = 0; n < problem->obstacle_count; n++) {
        arn_index_box face = problem->obstacles[n].cells;
        face.high[section->axis] = 1;
        FOR_BOX (cell, face) {
            int image[3] = {cell[0], cell[1], cell[2]};
            image[axis] = count - 1 - cell[axis];
            if (!is_solid(section, image))
                return false;
        }
    }
    return true;
}

static arn_span span_of(const arn_dns_section *section, int side, int part)
{
    return arn_span_part((arn_span){0, section->kept[side]}, part, section->parts[side]);
}

static arn_index_box rectangle_of(const arn_dns_section *section, int rank)
{
    arn_index_box box = arn_dns_all_cells(&section->problem);
    for (int side = 0; side < 2; side++) {
        const arn_span span =
            span_of(section, side, side ? rank / section->parts[0] : rank % section->parts[0]);
        box.low[section->across[side]] = (int)span.begin;
        box.high[section->across[side]] = (int)span.end;
    }
    return box;
}

/* For the shortest cuts. */
static void choose_parts(arn_dns_section *section, int ranks)
{
    double shortest = INFINITY;
    for (int first = 1; first <= ranks; first++) {
        const int second = ranks / first;
        const double cuts = (first - 1.0) * section->kept[1] + (second - 1.0) * section->kept[0];
        if (first * second == ranks && cuts < shortest) {
            shortest = cuts;
            section->parts[0] = first;
            section->parts[1] = second;
        }
    }
}

arn_status arn_dns_cut_section(arn_arena *arena, const arn_backend *backend,
                               const arn_dns_problem *problem, int axis, bool uses_symmetry,
                               arn_dns_section *section)
{
    const int modes = problem->axes[axis].count;
    *section = (arn_dns_section){
        backend,        *problem,
        .axis = axis,   .across = {arn_dns_across(axis, 0), arn_dns_across(axis, 1)},
        .modes = modes, .width = modes > 1 ? arn_rounded_up(modes, ARN_SLICE) : 1,
        .parities = 1};
    arn_dns_problem *extruded = &section->problem;
    extruded->obstacles = ARN_NEW(arena, arn_dns_obstacle, problem->obstacle_count);
    extruded->obstacle_count = 0;
    ARN_TRY(arn_arena_status(arena));
    for (int n = 0; n < problem->obstacle_count; n++)
        if (arn_dns_is_extruded(problem, &problem->obstacles[n], axis))
            extruded->obstacles[extruded->obstacle_count++] = problem->obstacles[n];
    ARN_TRY(arn_dns_find_regions(arena, extruded, &section->regions));

    for (int side = 0; side < 2; side++) {
        section->is_mirrored[side] = uses_symmetry && has_mirror(section, section->across[side]);
        section->kept[side] =
            problem->axes[section->across[side]].count >> section->is_mirrored[side];
        section->parities <<= section->is_mirrored[side];
    }
    choose_parts(section, arn_split_size(backend->split));
    section->own = rectangle_of(section, arn_split_rank(backend->split));
    section->nodes = (int)(arn_box_nodes(&section->own) / modes);
    return ARN_OK;
}

/* The bit of a parity, or of an image, that belongs to a side. */
static int bit_of(const arn_dns_section *section, int side)
{
    return section->is_mirrored[side] << (side && section->is_mirrored[0]);
}

int arn_dns_list_images(const void *user, int rank, arn_dns_piece *pieces)
{
    const arn_dns_section *section = user;
    for (int image = 0; image < section->parities; image++) {
        arn_dns_piece *piece = &pieces[image];
        *piece = (arn_dns_piece){rectangle_of(section, rank),
                                 {.offset = (long)image * section->width},
                                 ARN_DNS_PRESSURE};
        piece->view.strides[section->axis] = 1;
        long stride = (long)section->parities * section->width;
        for (int side = 0; side < 2; side++) {
            const int axis = section->across[side], length = arn_box_length(&piece->box, axis);
            piece->view.strides[axis] = image & bit_of(section, side) ? -stride : stride;
            if (image & bit_of(section, side)) {
                piece->box.high[axis] = 2 * section->kept[side] - piece->box.low[axis];
                piece->box.low[axis] = piece->box.high[axis] - length;
                piece->view.offset += (length - 1) * stride;
            }
            stride *= length;
        }
    }
    return section->parities;
}

/* ---- The matrix ---- */

typedef struct entry {
    long name;
    int rank;
    double values[4];
} entry;

static long name_of(const arn_dns_section *section, const int cell[3])
{
    return (long)cell[section->across[1]] * section->kept[0] + cell[section->across[0]];
}

static int rank_of(const arn_dns_section *section, const int cell[3])
{
    int parts[2];
    for (int side = 0; side < 2; side++)
        parts[side] = (int)(((cell[section->across[side]] + 1L) * section->parts[side] - 1) /
                            section->kept[side]);
    return parts[0] + parts[1] * section->parts[0];
}

static int by_place(const void *a, const void *b)
{
    const entry *first = a, *second = b;
    if (first->rank != second->rank)
        return first->rank - second->rank;
    return (first->name > second->name) - (first->name < second->name);
}

/* An odd part changes its sign where a neighbour lies in the image. */
static int add_entry(const arn_dns_section *section, const int cell[3], int side, int offset,
                     double value, entry *entries, int count)
{
    const int axis = section->across[side], cells = section->problem.axes[axis].count;
    int other[3] = {cell[0], cell[1], cell[2]};
    other[axis] = arn_dns_wrapped(cell[axis] + offset, cells);
    const bool is_image = other[axis] >= section->kept[side];
    other[axis] = is_image ? cells - 1 - other[axis] : other[axis];

    int place = 0;
    while (place < count && entries[place].name != name_of(section, other))
        place++;
    if (place == count) {
        const int rank = rank_of(section, other);
        entries[count++] = (entry){name_of(section, other),
                                   rank == arn_split_rank(section->backend->split) ? -1 : rank,
                                   {0}};
    }
    for (int parity = 0; parity < section->parities; parity++)
        entries[place].values[parity] +=
            is_image && parity & bit_of(section, side) ? -value : value;
    return count;
}

/* The rank's own columns have a rank of -1, so that they sort first. */
static int find_row(const arn_dns_section *section, const int cell[3], double area, entry *entries)
{
    int count = add_entry(section, cell, 0, 0, area == 0, entries, 0);
    for (int side = 0; area > 0 && side < 2; side++) {
        const int axis = section->across[side];
        const arn_dns_line run =
            arn_dns_run_through(&section->problem, ARN_DNS_PRESSURE, cell, axis);
        const arn_dns_row row = arn_dns_second_difference(&run, ARN_DNS_PRESSURE, cell[axis]);
        for (int k = 0; k < ARN_DNS_STENCIL; k++)
            if (row.weights[k] != 0)
                count = add_entry(section, cell, side, k - ARN_DNS_HALO, -area * row.weights[k],
                                  entries, count);
    }
    qsort(entries, count, sizeof *entries, by_place);
    return count;
}

/* Returns all entries, row by row. */
static entry *find_rows(arn_arena *scratch, arn_dns_section *section, entry *nodes)
{
    entry *entries = ARN_NEW(scratch, entry, (size_t)section->nodes * ARN_DNS_ROW_MOST);
    arn_index_box face = section->own;
    face.high[section->axis] = 1;
    int node = 0;
    FOR_BOX (cell, face) {
        if (!entries)
            return NULL;
        nodes[node] = (entry){name_of(section, cell), -1, {0}};
        const double area =
            is_solid(section, cell)
                ? 0
                : arn_dns_area(&section->problem, ARN_DNS_PRESSURE, cell, section->axis);
        section->start[node + 1] =
            section->start[node] + find_row(section, cell, area, entries + section->start[node]);
        section->areas[node++] = area;
    }
    return entries;
}

static entry *add_ghosts(arn_arena *scratch, arn_dns_section *section, const entry *entries,
                         entry *nodes)
{
    int count = section->nodes;
    for (int k = 0; nodes && k < section->start[section->nodes]; k++)
        if (entries[k].rank >= 0 &&
            (nodes = arn_arena_grow(scratch, nodes, count + 1, sizeof *nodes)))
            nodes[count++] = entries[k];
    if (!nodes)
        return NULL;
    entry *ghosts = nodes + section->nodes;
    qsort(ghosts, count - section->nodes, sizeof *ghosts, by_place);
    for (const entry *ghost = ghosts; ghost < nodes + count; ghost++)
        if (section->ghosts == 0 || ghost->name != ghosts[section->ghosts - 1].name)
            ghosts[section->ghosts++] = *ghost;
    return nodes;
}

static arn_status assemble(arn_arena *arena, arn_arena *scratch, arn_dns_section *section)
{
    section->start = ARN_NEW(arena, int, section->nodes + 1);
    section->areas = ARN_NEW(arena, double, section->nodes + 1);
    entry *nodes = ARN_NEW(scratch, entry, section->nodes + 1);
    const entry *entries = nodes && !arena->failed ? find_rows(scratch, section, nodes) : NULL;
    nodes = entries ? add_ghosts(scratch, section, entries, nodes) : NULL;
    if (!nodes)
        return ARN_NO_MEMORY;

    const int all = section->nodes + section->ghosts, count = section->start[section->nodes];
    section->names = ARN_NEW(arena, long, all);
    section->ranks = ARN_NEW(arena, int, all);
    section->columns = ARN_NEW(arena, int, count + 1);
    section->values = ARN_NEW(arena, double, (size_t)count * section->parities + 1);
    ARN_TRY(arn_arena_status(arena));
    for (int node = 0; node < all; node++) {
        section->names[node] = nodes[node].name;
        section->ranks[node] =
            node < section->nodes ? arn_split_rank(section->backend->split) : nodes[node].rank;
    }
    for (long k = 0; k < count; k++) {
        section->columns[k] =
            (int)((entry *)bsearch(&entries[k], nodes, all, sizeof *nodes, by_place) - nodes);
        memcpy(section->values + k * section->parities, entries[k].values,
               section->parities * sizeof(double));
    }
    return ARN_OK;
}

arn_status arn_dns_assemble_section(arn_arena *arena, arn_dns_section *section)
{
    arn_arena scratch = {.context = arena->context};
    const arn_status status = assemble(arena, &scratch, section);
    arn_arena_release(&scratch);
    return status;
}

static bool is_beside(const arn_dns_section *section, int node, int rank)
{
    for (int k = section->start[node]; k < section->start[node + 1]; k++)
        if (section->ranks[section->columns[k]] == rank)
            return true;
    return false;
}

/* The pattern is symmetric, so a rank knows what its neighbours need of it. */
void arn_dns_plan_section_ghosts(arn_arena *arena, const arn_dns_section *section,
                                 arn_dns_transfer *transfer)
{
    const arn_index_box values = {{0}, {section->parities * section->width, 1, 1}};
    arn_dns_begin_transfer(arena, section->backend, transfer);
    for (int ghost = section->nodes; ghost < section->nodes + section->ghosts; ghost++) {
        const int rank = section->ranks[ghost];
        arn_dns_add_message(arena, transfer, rank, false, &values,
                            (arn_dns_view){(long)ghost * values.high[0], {1}});
        const bool is_new_rank = ghost == section->nodes || rank != section->ranks[ghost - 1];
        for (int node = 0; is_new_rank && node < section->nodes; node++)
            if (is_beside(section, node, rank))
                arn_dns_add_message(arena, transfer, rank, true, &values,
                                    (arn_dns_view){(long)node * values.high[0], {1}});
    }
    arn_dns_seal_transfer(arena, transfer);
}

static bool is_seed(const arn_dns_section *section, int node)
{
    for (int region = 0; region < section->regions.count; region++)
        if (name_of(section, section->regions.seeds[region]) == section->names[node])
            return true;
    return false;
}

double arn_dns_section_entry(const arn_dns_section *section, int row, int entry_number, int parity,
                             double eigenvalue)
{
    const double value = section->values[(long)entry_number * section->parities + parity];
    if (section->columns[entry_number] != row)
        return value;
    return parity == 0 && eigenvalue == 0 && is_seed(section, row)
               ? 2 * value
               : value + eigenvalue * section->areas[row];
}
