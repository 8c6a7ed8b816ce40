#include "reservoir/curves.h"

#include <math.h>

enum {
    FEWEST_BUCKETS = 16,
    MOST_BUCKETS = 4096
};

typedef struct builder {
    arn_arena *arena;
    const arn_model *model;
    arn_saturation_table *const *tables;
    double unit[ARN_PHASES]; /* of surface volume */
    double *segments;
    int *buckets;
    int used, buckets_used;
    double spare[SEGMENT_SIZE]; /* written to once memory has run out */
} builder;

/* Returns the new segment's terms. A curve's last segment ends in NAN, which no x reaches. */
static double *add_segment(builder *b, double origin, double end)
{
    double *grown = arn_arena_grow(b->arena, b->segments, b->used + SEGMENT_SIZE, sizeof(double));
    if (!grown)
        return b->spare;
    b->segments = grown;
    double *segment = b->segments + b->used;
    b->used += SEGMENT_SIZE;
    segment[SEGMENT_END] = end;
    segment[SEGMENT_ORIGIN] = origin;
    return segment + SEGMENT_TERMS;
}

/* scale (1 + X + X^2 / 2) with X = rate (p - p_ref): Eclipse's stand-in for the exponential */
static void set_expansion(double *terms, double scale, double rate)
{
    terms[0] = scale;
    terms[1] = scale * rate;
    terms[2] = scale * rate * rate / 2;
}

static void set_line(double *terms, double first, double second, double width)
{
    terms[0] = first;
    terms[1] = (second - first) / width;
}

/* A table is linear in 1 / B and in 1 / (B viscosity), and goes on so beyond its ends. */
static void add_dead_phase(builder *b, const arn_phase_pvt *pvt, double unit)
{
    if (pvt->row_count == 0) {
        double *terms = add_segment(b, pvt->reference_pressure, NAN);
        const double shrinkage = 1 / (unit * pvt->reference_volume_factor);
        set_expansion(terms + TERM_SHRINKAGE, shrinkage, pvt->compressibility);
        set_expansion(terms + TERM_FLUIDITY, shrinkage / pvt->reference_viscosity,
                      pvt->compressibility - pvt->viscosibility);
        terms[TERM_DENSITY] = unit * pvt->surface_density;
    }
    for (int row = 0; row + 1 < pvt->row_count; row++) {
        const double *p = pvt->pressure + row, *viscosity = pvt->viscosity + row;
        const double shrinkage[2] = {1 / (unit * pvt->volume_factor[row]),
                                     1 / (unit * pvt->volume_factor[row + 1])};
        double *terms = add_segment(b, p[0], row + 2 < pvt->row_count ? p[1] : NAN);
        set_line(terms + TERM_SHRINKAGE, shrinkage[0], shrinkage[1], p[1] - p[0]);
        set_line(terms + TERM_FLUIDITY, shrinkage[0] / viscosity[0], shrinkage[1] / viscosity[1],
                 p[1] - p[0]);
        terms[TERM_DENSITY] = unit * pvt->surface_density;
    }
}

/* ---- Live phases ---- */

/* A branch's saturated point, in the simulator's units. */
typedef struct saturated_point {
    double pressure, solute;
} saturated_point;

static saturated_point saturated_at(const builder *b, int phase, const arn_pvt_branch *branch)
{
    const double solute_unit = b->unit[ARN_SOLUTE(phase)] / b->unit[phase];
    return phase == ARN_OIL ? (saturated_point){branch->inner[0], branch->outer / solute_unit}
                            : (saturated_point){branch->outer, branch->inner[0] / solute_unit};
}

/* The coordinate of the strips, and what a strip gives as saturated. */
static double along(int phase, saturated_point point)
{
    return phase == ARN_OIL ? point.solute : point.pressure;
}

static double saturated_value(int phase, saturated_point point)
{
    return phase == ARN_OIL ? point.pressure : point.solute;
}

/* Returns the number of the strip after the last. */
static int add_strips(builder *b, const arn_pvt_region *region, int phase, int strip)
{
    const arn_phase_pvt *pvt = &region->phase[phase];
    for (int k = 0; k + 1 < pvt->branch_count; k++) {
        const saturated_point from = saturated_at(b, phase, &pvt->branches[k]);
        const saturated_point to = saturated_at(b, phase, &pvt->branches[k + 1]);
        double *terms =
            add_segment(b, along(phase, from), k + 2 < pvt->branch_count ? along(phase, to) : NAN);
        set_line(terms + TERM_SATURATED, saturated_value(phase, from), saturated_value(phase, to),
                 along(phase, to) - along(phase, from));
        terms[TERM_STRIP] = strip++;
        terms[TERM_DENSITY] = b->unit[phase] * pvt->surface_density;
        terms[TERM_SOLUTE_DENSITY] =
            b->unit[ARN_SOLUTE(phase)] * region->phase[ARN_SOLUTE(phase)].surface_density;
    }
    return strip;
}

static void add_solubility(builder *b, const arn_phase_pvt *oil)
{
    for (int k = 0; k + 1 < oil->branch_count; k++) {
        const saturated_point from = saturated_at(b, ARN_OIL, &oil->branches[k]);
        const saturated_point to = saturated_at(b, ARN_OIL, &oil->branches[k + 1]);
        set_line(add_segment(b, from.pressure, k + 2 < oil->branch_count ? to.pressure : NAN),
                 from.solute, to.solute, to.pressure - from.pressure);
    }
}

/* A branch's rows, in rising order of the coordinate across the strips. */
typedef struct branch_view {
    const arn_pvt_branch *branch;
    int phase;
    int rows; /* one for a gas that holds no oil */
} branch_view;

static int row_of(branch_view view, int index)
{
    return view.phase == ARN_OIL ? index : view.rows - 1 - index;
}

static double across(branch_view view, int index)
{
    const double *inner = view.branch->inner;
    if (view.phase == ARN_OIL)
        return inner[index] - inner[0];
    return view.rows == 1 ? 1 : inner[row_of(view, index)] / inner[0];
}

/* Where the branch next bends after x, or INFINITY. Sets the index at which that segment begins. */
static double next_bend(branch_view view, double x, int *index)
{
    for (*index = 0; *index + 2 < view.rows; ++*index)
        if (across(view, *index + 1) > x)
            return across(view, *index + 1);
    return INFINITY;
}

/* The value at x and the slope, of b or of b / viscosity, on the segment from `index` on. */
static void find_line(branch_view view, int index, double x, double unit, bool is_fluidity,
                      double line[2])
{
    const int next = view.rows > 1 ? index + 1 : index;
    double ends[2];
    for (int end = 0; end < 2; end++) {
        const int row = row_of(view, end ? next : index);
        ends[end] = 1 / (unit * view.branch->volume_factor[row] *
                         (is_fluidity ? view.branch->viscosity[row] : 1));
    }
    set_line(line, ends[0], ends[1], next > index ? across(view, next) - across(view, index) : 1);
    line[0] += line[1] * (x - across(view, index));
}

/* Between two branches, a patch begins wherever either bends. */
static void add_patches(builder *b, int phase, const arn_pvt_branch branches[2])
{
    branch_view views[2];
    for (int side = 0; side < 2; side++) {
        const bool is_dry = phase == ARN_GAS && branches[side].inner[0] == 0;
        views[side] = (branch_view){&branches[side], phase, is_dry ? 1 : branches[side].row_count};
    }
    const double width = along(phase, saturated_at(b, phase, &branches[1])) -
                         along(phase, saturated_at(b, phase, &branches[0]));
    for (double x = 0; x < INFINITY;) {
        int index[2];
        const double end =
            fmin(next_bend(views[0], x, &index[0]), next_bend(views[1], x, &index[1]));
        double *terms = add_segment(b, x, end < INFINITY ? end : NAN);
        for (int is_fluidity = 0; is_fluidity < 2; is_fluidity++, terms += 4) {
            double far[2];
            find_line(views[0], index[0], x, b->unit[phase], is_fluidity, terms);
            find_line(views[1], index[1], x, b->unit[phase], is_fluidity, far);
            terms[2] = (far[0] - terms[0]) / width;
            terms[3] = (far[1] - terms[1]) / width;
        }
        x = end;
    }
}

/* ---- Saturation ---- */

/* The functions are constant beyond the table's ends. The ends themselves have the slopes from
 * inside, which Newton's method needs in order to leave them. */
static void add_saturation(builder *b, const arn_saturation_table *table)
{
    const double *saturation = table->saturation;
    const double *columns[] = {table->oil_permeability, table->own_permeability,
                               table->capillary_pressure};
    const int last = table->row_count - 1;
    for (int row = -1; row <= last; row++) {
        const int from = row < 0 ? 0 : row, to = row < last ? row + 1 : last;
        const double width = from < to ? saturation[to] - saturation[from] : 1;
        const double end = row + 1 < last ? saturation[to] : nextafter(saturation[to], INFINITY);
        double *terms = add_segment(b, saturation[from], row < last ? end : NAN);
        for (int k = 0; k < ARN_COUNT_OF(columns); k++)
            set_line(terms + 2 * k, columns[k][from], columns[k][to], width);
        terms[TERM_CONNATE] = saturation[0];
    }
}

/* The saturation at which the non-wetting phase has a relative permeability. Of a level stretch it
 * is the end from which the curve rises. */
static void add_inverse(builder *b, const arn_saturation_table *table, int phase)
{
    const double *level = phase == ARN_GAS ? table->own_permeability : table->oil_permeability;
    const int step = phase == ARN_GAS ? 1 : -1, last = phase == ARN_GAS ? table->row_count - 1 : 0;
    int top = table->row_count - 1 - last;
    for (int row = top; row != last; row += step) {
        if (level[row + step] == level[row])
            continue;
        top = row + step;
        set_line(add_segment(b, level[row], level[top]), table->saturation[row],
                 table->saturation[top], level[top] - level[row]);
    }
    set_line(add_segment(b, level[top], NAN), table->saturation[top], table->saturation[top], 1);
}

/* ---- Kinds. Each function adds a kind's curves, and returns their number. ---- */

static int add_phase(builder *b, int phase)
{
    const arn_model *model = b->model;
    for (int region = 0, strip = 0; region < model->pvt_region_count; region++) {
        const arn_pvt_region *own = &model->pvt_regions[region];
        if (model->is_live[phase])
            strip = add_strips(b, own, phase, strip);
        else
            add_dead_phase(b, &own->phase[phase], b->unit[phase]);
    }
    return model->pvt_region_count;
}

static int add_all_patches(builder *b, int phase)
{
    int strips = 0;
    for (int region = 0; region < b->model->pvt_region_count; region++) {
        const arn_phase_pvt *pvt = &b->model->pvt_regions[region].phase[phase];
        for (int k = 0; k + 1 < pvt->branch_count; k++, strips++)
            add_patches(b, phase, pvt->branches + k);
    }
    return strips;
}

static int add_tables(builder *b, int phase, bool are_inverse)
{
    if (!ARN_HAS_PHASE(b->model->phases, phase) || (are_inverse && !b->model->hysteresis.is_on))
        return 0;
    for (int region = 0; region < b->model->saturation_table_count; region++)
        if (are_inverse)
            add_inverse(b, &b->tables[phase][region], phase);
        else
            add_saturation(b, &b->tables[phase][region]);
    return b->model->saturation_table_count;
}

static int add_curves(builder *b, int kind)
{
    const arn_model *model = b->model;
    if (kind < CURVE_PATCHES)
        return ARN_HAS_PHASE(model->phases, kind - CURVE_PVT) ? add_phase(b, kind - CURVE_PVT) : 0;
    if (kind < CURVE_SOLUBILITY)
        return model->is_live[kind - CURVE_PATCHES] ? add_all_patches(b, kind - CURVE_PATCHES) : 0;
    if (kind >= CURVE_WATER_TABLE)
        return add_tables(
            b, kind == CURVE_WATER_TABLE || kind == CURVE_WATER_INVERSE ? ARN_WATER : ARN_GAS,
            kind >= CURVE_WATER_INVERSE);
    if (kind == CURVE_SOLUBILITY && !model->is_live[ARN_OIL])
        return 0;
    for (int region = 0; region < model->pvt_region_count; region++) {
        const arn_pvt_region *own = &model->pvt_regions[region];
        if (kind == CURVE_SOLUBILITY)
            add_solubility(b, &own->phase[ARN_OIL]);
        else
            set_expansion(add_segment(b, own->rock_reference_pressure, NAN), 1,
                          own->rock_compressibility);
    }
    return model->pvt_region_count;
}

/* Points each bucket of each region at its first segment. Returns the most ends in one bucket. */
static int fill_buckets(const builder *b, const double *header, int segment, int regions)
{
    const int count = (int)header[HEADER_BUCKET_COUNT];
    int most = 0;
    for (int region = 0; region < regions; region++, segment += SEGMENT_SIZE)
        for (int bucket = 0; bucket < count; bucket++) {
            b->buckets[b->buckets_used + region * count + bucket] = segment;
            int ends = 0;
            for (; !isnan(b->segments[segment + SEGMENT_END]) &&
                   curve_bucket(header, b->segments[segment + SEGMENT_END]) <= bucket;
                 segment += SEGMENT_SIZE)
                ends++;
            most = ends > most ? ends : most;
        }
    return most;
}

static arn_status add_kind(builder *b, int kind)
{
    const int first = b->used, regions = add_curves(b, kind);
    ARN_TRY(arn_arena_status(b->arena));
    if (regions == 0)
        return ARN_OK;

    double lowest = NAN, highest = NAN; /* fmin and fmax pass over NAN */
    for (int segment = first; segment < b->used; segment += SEGMENT_SIZE) {
        lowest = fmin(lowest, b->segments[segment + SEGMENT_END]);
        highest = fmax(highest, b->segments[segment + SEGMENT_END]);
    }

    double *header = b->segments + kind * HEADER_SIZE;
    header[HEADER_ONLY_SEGMENT] = b->used == first + SEGMENT_SIZE ? first : 0;
    header[HEADER_LOWEST] = isnan(lowest) ? 0 : lowest;
    header[HEADER_FIRST_BUCKET] = b->buckets_used;
    for (int count = FEWEST_BUCKETS; count <= MOST_BUCKETS; count *= 2) {
        b->buckets = arn_arena_grow(b->arena, b->buckets, b->buckets_used + (size_t)regions * count,
                                    sizeof(int));
        ARN_TRY(arn_arena_status(b->arena));
        header[HEADER_BUCKET_COUNT] = count;
        header[HEADER_BUCKETS_PER_UNIT] = highest > lowest ? count / (highest - lowest) : 0;
        header[HEADER_COMPARISONS] = fill_buckets(b, header, first, regions);
        if (header[HEADER_COMPARISONS] <= 1)
            break;
    }
    b->buckets_used += regions * (int)header[HEADER_BUCKET_COUNT];
    return ARN_OK;
}

static double first_pressure(const arn_model *model)
{
    if (model->equil_region_count > 0)
        return model->equil_regions[0].datum_pressure;
    return model->first_pressure;
}

/* Any number near 1 / B will do, so this takes the nearest row. */
double arn_gas_unit(const arn_model *model)
{
    if (!ARN_HAS_PHASE(model->phases, ARN_GAS))
        return 1;
    const arn_phase_pvt *gas = &model->pvt_regions[0].phase[ARN_GAS];
    const double pressure = first_pressure(model);
    double distance = INFINITY, unit = 1;
    for (int k = 0; k < gas->row_count + gas->branch_count; k++) {
        const double at = gas->branch_count > 0 ? gas->branches[k].outer : gas->pressure[k];
        const double factor =
            gas->branch_count > 0 ? gas->branches[k].volume_factor[0] : gas->volume_factor[k];
        if (fabs(at - pressure) < distance) {
            distance = fabs(at - pressure);
            unit = 1 / factor;
        }
    }
    return unit;
}

int arn_effects_of(const arn_model *model)
{
    const arn_hysteresis *hysteresis = &model->hysteresis;
    int effects =
        (model->scaling.is_on ? EFFECT_STRETCHED : 0) | (model->thresholds ? EFFECT_THRESHOLDS : 0);
    if (hysteresis->is_on)
        effects |= EFFECT_STRETCHED | EFFECT_REMEMBERS |
                   (hysteresis->follows_killough ? EFFECT_KILLOUGH : EFFECT_CARLSON);
    for (int point = ARN_KRW; point < ARN_PCW; point++)
        if (model->scaling.given[ARN_DRAINAGE][point] ||
            model->scaling.given[ARN_IMBIBITION][point])
            effects |= EFFECT_RAISED;
    for (int step = 0; step < model->report_step_count; step++)
        FOR_PHASES (a, model->phases)
            if (model->is_live[a] && model->report_steps[step].reluctance[a] > 0)
                effects |= EFFECT_REMEMBERS;
    return effects;
}

arn_status arn_curves_create(arn_arena *arena, const arn_backend *backend, const arn_model *model,
                             arn_saturation_table *const tables[ARN_PHASES],
                             arn_curve_copies *curves)
{
    builder b = {
        arena, model, tables, {1, 1, arn_gas_unit(model)}, .used = CURVE_KINDS * HEADER_SIZE};
    b.segments = ARN_NEW(arena, double, b.used);
    ARN_TRY(arn_arena_status(arena));
    for (int kind = 0; kind < CURVE_KINDS; kind++)
        ARN_TRY(add_kind(&b, kind));
    curves->on_host =
        (arn_curves){b.segments, b.buckets, model->phases, .effects = arn_effects_of(model)};
    curves->on_backend = (arn_curves){ARN_MIRROR(arena, backend, b.segments, b.used),
                                      ARN_MIRROR(arena, backend, b.buckets, b.buckets_used),
                                      model->phases, .effects = curves->on_host.effects};
    return arn_arena_status(arena);
}
