#include "reservoir/curves.h"

#include <math.h>

enum {
    FEWEST_BUCKETS = 16,
    MOST_BUCKETS = 4096
};

typedef struct builder {
    arn_arena *arena;
    double *segments;
    int *buckets;
    int used, buckets_used;
} builder;

/* Returns the new segment's terms. A curve's last segment ends in NAN, which no x reaches. */
static double *add_segment(builder *b, double origin, double end)
{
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
static void add_pvt(builder *b, const arn_phase_pvt *pvt)
{
    if (pvt->row_count == 0) {
        double *terms = add_segment(b, pvt->reference_pressure, NAN);
        const double shrinkage = 1 / pvt->reference_volume_factor;
        set_expansion(terms, shrinkage, pvt->compressibility);
        set_expansion(terms + 3, shrinkage / pvt->reference_viscosity,
                      pvt->compressibility - pvt->viscosibility);
        terms[6] = pvt->surface_density;
    }
    for (int row = 0; row + 1 < pvt->row_count; row++) {
        const double *p = pvt->pressure + row, *factor = pvt->volume_factor + row;
        const double *viscosity = pvt->viscosity + row;
        double *terms = add_segment(b, p[0], row + 2 < pvt->row_count ? p[1] : NAN);
        set_line(terms, 1 / factor[0], 1 / factor[1], p[1] - p[0]);
        set_line(terms + 3, 1 / (factor[0] * viscosity[0]), 1 / (factor[1] * viscosity[1]),
                 p[1] - p[0]);
        terms[6] = pvt->surface_density;
    }
}

/* The functions are constant beyond the table's ends. The ends themselves have the slopes from
 * inside, which Newton's method needs in order to leave them. */
static void add_saturation(builder *b, const arn_saturation_table *table)
{
    const double *saturation = table->water_saturation;
    const int last = table->row_count - 1;
    for (int row = -1; row <= last; row++) {
        const int from = row < 0 ? 0 : row, to = row < last ? row + 1 : last;
        const double width = from < to ? saturation[to] - saturation[from] : 1;
        const double end = row + 1 < last ? saturation[to] : nextafter(saturation[to], INFINITY);
        double *terms = add_segment(b, saturation[from], row < last ? end : NAN);
        for (int column = 0; column <= ARN_PHASES; column++) {
            const double *values = column < ARN_PHASES ? table->relative_permeability[column]
                                                       : table->capillary_pressure;
            set_line(terms + 2 * column, values[from], values[to], width);
        }
    }
}

static void add_curve(builder *b, const arn_model *model, int kind, int region)
{
    if (kind == CURVE_SATURATION) {
        add_saturation(b, &model->saturation_tables[region]);
    } else if (kind == CURVE_ROCK) {
        const arn_pvt_region *pvt = &model->pvt_regions[region];
        set_expansion(add_segment(b, pvt->rock_reference_pressure, NAN), 1,
                      pvt->rock_compressibility);
    } else {
        add_pvt(b, &model->pvt_regions[region].phase[kind - CURVE_PVT]);
    }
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

static arn_status add_kind(builder *b, const arn_model *model, int kind, int regions)
{
    const int first = b->used;
    for (int region = 0; region < regions; region++)
        add_curve(b, model, kind, region);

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

static size_t count_segments(const arn_model *model)
{
    size_t count = 0;
    for (int region = 0; region < model->pvt_region_count; region++) {
        count++;
        for (int phase = 0; phase < ARN_PHASES; phase++)
            count += model->pvt_regions[region].phase[phase].row_count + 1;
    }
    for (int region = 0; region < model->saturation_table_count; region++)
        count += model->saturation_tables[region].row_count + 1;
    return count;
}

arn_status arn_curves_create(arn_arena *arena, const arn_model *model, arn_curves *curves)
{
    builder b = {.arena = arena, .used = CURVE_KINDS * HEADER_SIZE};
    b.segments = ARN_NEW(arena, double, b.used + count_segments(model) * SEGMENT_SIZE);
    ARN_TRY(arn_arena_status(arena));
    for (int kind = 0; kind < CURVE_KINDS; kind++)
        ARN_TRY(add_kind(&b, model, kind,
                         kind == CURVE_SATURATION ? model->saturation_table_count
                                                  : model->pvt_region_count));
    *curves = (arn_curves){b.segments, b.buckets};
    return ARN_OK;
}
