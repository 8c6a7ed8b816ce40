#include "wave/case/velocity.h"

#include "core/confinement.h"

#include <endian.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <sys/stat.h>

#define REFUSE(velocity, format, ...) \
    ARN_FAIL((velocity)->context, ARN_BAD_INPUT, "%s: " format, (velocity)->path, __VA_ARGS__)

/* ---- Opening ---- */

/* Whether so many columns of values make the grid, or a section of it. */
static bool take_columns(arn_velocity *velocity, const arn_wave_grid *grid, double columns)
{
    const int *shape = grid->shape;
    const bool is_whole = columns == (double)shape[ARN_X] * shape[ARN_Y];
    velocity->strides[ARN_X] = is_whole ? shape[ARN_Y] : 1;
    velocity->strides[ARN_Y] = is_whole;
    return is_whole || columns == shape[ARN_X];
}

static arn_status open_raw(arn_velocity *velocity, const arn_wave_grid *grid)
{
    const int *shape = grid->shape;
    struct stat found;
    ARN_TRY(arn_check_reach(velocity->context, velocity->path));
    if (stat(velocity->path, &found) == 0 && !S_ISREG(found.st_mode))
        return REFUSE(velocity, "cannot read: %s", "it is not a plain file");
    if (stat(velocity->path, &found) != 0 || !(velocity->raw = fopen(velocity->path, "rb")))
        return REFUSE(velocity, "cannot read: %s", strerror(errno));
    const double bytes = (double)found.st_size, column = 4.0 * shape[ARN_Z];
    if (!take_columns(velocity, grid, bytes / column))
        return REFUSE(
            velocity, "its size is %.0f bytes; expected %.0f, for %d x %d x %d floats of 4 bytes",
            bytes, column * shape[ARN_X] * shape[ARN_Y], shape[ARN_X], shape[ARN_Y], shape[ARN_Z]);
    return ARN_OK;
}

/* In a volume one of a trace's two numbers moves along each line, and the other between lines.
 * `counts` are those of the inlines and the crosslines, and stay zero for any other file. */
static arn_status find_lines(arn_velocity *velocity, int counts[2], long strides[2])
{
    const arn_segy *file = &velocity->segy;
    int *first = velocity->first_lines, next[2];
    ARN_TRY(arn_segy_read_lines(file, 0, first));
    ARN_TRY(arn_segy_read_lines(file, file->traces > 1, next));
    if ((next[0] == first[0]) == (next[1] == first[1]))
        return ARN_OK;
    const int fast = next[0] == first[0], slow = !fast;
    const long step = (long)next[fast] - first[fast];
    int length = 1;
    while (next[slow] == first[slow] && ++length < file->traces)
        ARN_TRY(arn_segy_read_lines(file, length, next));
    if (length == file->traces)
        return ARN_OK;
    if (file->traces % length != 0)
        return REFUSE(velocity, "its %d traces do not make whole lines of %d, as the first has",
                      file->traces, length);
    velocity->line_steps[fast] = step;
    velocity->line_steps[slow] = (long)next[slow] - first[slow];
    counts[fast] = length;
    counts[slow] = file->traces / length;
    strides[fast] = 1;
    strides[slow] = length;
    return ARN_OK;
}

static arn_status open_segy(arn_velocity *velocity, arn_wave_grid *grid)
{
    const arn_segy *file = &velocity->segy;
    const int x = velocity->x_is_crossline, y = !x;
    int counts[2] = {0}, *shape = grid->shape;
    long strides[2] = {0};
    ARN_TRY(arn_segy_open(&velocity->segy, velocity->context, velocity->path));
    ARN_TRY(find_lines(velocity, counts, strides));
    if (shape[ARN_X] == 0) {
        grid->is_flat = counts[x] == 0;
        shape[ARN_X] = grid->is_flat ? file->traces : counts[x];
        shape[ARN_Y] = grid->is_flat ? 1 : counts[y];
        shape[ARN_Z] = file->samples;
    }
    if (file->samples != shape[ARN_Z] || !take_columns(velocity, grid, file->traces))
        return REFUSE(velocity,
                      "its size is %d traces of %d samples; expected %d x %d traces, or %d for a "
                      "section, of %d",
                      file->traces, file->samples, shape[ARN_X], shape[ARN_Y], shape[ARN_X],
                      shape[ARN_Z]);
    if (counts[x] == 0)
        return ARN_OK;
    if (counts[x] != shape[ARN_X] || counts[y] != shape[ARN_Y])
        return REFUSE(
            velocity,
            "it has %d inlines and %d crosslines; expected %d %s, one for each x. The key "
            "x_axis says which lines those are",
            counts[0], counts[1], shape[ARN_X], x ? "crosslines" : "inlines");
    velocity->strides[ARN_X] = strides[x];
    velocity->strides[ARN_Y] = strides[y];
    return ARN_OK;
}

arn_status arn_velocity_open(arn_context *context, arn_velocity *velocity, arn_wave_grid *grid)
{
    velocity->context = context;
    if (!velocity->path)
        return ARN_OK;
    return arn_is_segy_name(velocity->path) ? open_segy(velocity, grid) : open_raw(velocity, grid);
}

void arn_velocity_close(arn_velocity *velocity)
{
    if (velocity->raw)
        fclose(velocity->raw);
    velocity->raw = NULL;
    arn_segy_close(&velocity->segy);
}

/* ---- Columns ---- */

/* A node takes the mean of 1 / v^2 around it, so that an interface reflects from its true depth. */
static void average_layers(const arn_velocity *velocity, const arn_wave_grid *grid, float *column)
{
    const double h = grid->spacing[ARN_Z];
    for (int k = 0; k < grid->shape[ARN_Z]; k++) {
        const double z = grid->origin[ARN_Z] + k * h;
        double sum = 0;
        for (int n = 0; n < velocity->layer_count; n++) {
            const arn_velocity_layer *layer = &velocity->layers[n];
            const double top = n > 0 ? fmax(z - h / 2, layer->top) : z - h / 2;
            const double bottom =
                n + 1 < velocity->layer_count ? fmin(z + h / 2, layer[1].top) : z + h / 2;
            const double own =
                layer->velocity + layer->gradient * ((top + bottom) / 2 - layer->top);
            if (bottom > top)
                sum += (bottom - top) / (own * own);
        }
        column[k] = (float)sqrt(h / sum);
    }
}

static arn_status read_raw(const arn_velocity *velocity, long number, int count, float *column)
{
    if (fseeko(velocity->raw, 4 * number * count, SEEK_SET) != 0 ||
        fread(column, sizeof *column, count, velocity->raw) != (size_t)count)
        return REFUSE(velocity, "cannot read column %ld", number + 1);
    for (int k = 0; k < count; k++) {
        uint32_t word;
        memcpy(&word, column + k, sizeof word);
        word = velocity->is_big_endian ? be32toh(word) : le32toh(word);
        memcpy(column + k, &word, sizeof word);
    }
    return ARN_OK;
}

static arn_status check_lines(const arn_velocity *velocity, int trace, int i, int j)
{
    const long *steps = velocity->line_steps;
    const long in = velocity->first_lines[0] + steps[0] * (velocity->x_is_crossline ? j : i);
    const long cross = velocity->first_lines[1] + steps[1] * (velocity->x_is_crossline ? i : j);
    int found[2];
    ARN_TRY(arn_segy_read_lines(&velocity->segy, trace, found));
    if (found[0] != in || found[1] != cross)
        return REFUSE(
            velocity,
            "trace %d is at inline %d and crossline %d; expected %ld and %ld, in a regular "
            "volume",
            trace + 1, found[0], found[1], in, cross);
    return ARN_OK;
}

static arn_status read_column(const arn_velocity *velocity, const arn_wave_grid *grid, int i, int j,
                              float *column)
{
    const long number = i * velocity->strides[ARN_X] + j * velocity->strides[ARN_Y];
    if (!velocity->path) {
        average_layers(velocity, grid, column);
        return ARN_OK;
    }
    if (velocity->raw)
        return read_raw(velocity, number, grid->shape[ARN_Z], column);
    if (velocity->line_steps[0] != 0)
        ARN_TRY(check_lines(velocity, (int)number, i, j));
    return arn_segy_read(&velocity->segy, (int)number, column);
}

arn_status arn_velocity_read(const arn_velocity *velocity, const arn_wave_grid *grid, int i,
                             float *values)
{
    const long depth = grid->shape[ARN_Z];
    for (int j = 0; j < grid->shape[ARN_Y]; j++) {
        float *column = values + j * depth;
        if (j > 0 && velocity->strides[ARN_Y] == 0) {
            memcpy(column, values, depth * sizeof *values);
            continue;
        }
        ARN_TRY(read_column(velocity, grid, i, j, column));
        for (int k = 0; k < depth; k++) {
            const double value = column[k] * velocity->unit;
            if (!(value >= FLT_MIN && value <= FLT_MAX))
                return ARN_FAIL(velocity->context, ARN_BAD_INPUT,
                                "%s: the velocity is %g at node (%d, %d, %d), counting from 0; "
                                "expected a number above zero, and not NaN%s",
                                velocity->path ? velocity->path : "model", column[k], i, j, k,
                                velocity->raw ? ". Is byte_order right?" : "");
            column[k] = (float)value;
        }
    }
    return ARN_OK;
}
